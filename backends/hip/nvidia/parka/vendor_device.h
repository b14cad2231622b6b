/* NVIDIA's lanes do not run in lockstep, so here the device primitives are CUDA's. */
#include <hip/hip_runtime.h>

#include "../../../cuda/parka/vendor_device.h"
