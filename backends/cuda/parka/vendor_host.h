/* CUDA's spelling of its runtime API. */
#ifndef PARKA_VENDOR_HOST_H
#define PARKA_VENDOR_HOST_H

#include <cuda_runtime_api.h>

/* A name that CUDA and HIP share but for the prefix: PARKA_GPU(Malloc) is cudaMalloc. */
#define PARKA_GPU(name) cuda##name

#endif
