/* rocPRIM is for AMD's cards, so here CUB sorts. */
#ifndef PARKA_HIP_VENDOR_SORT_H
#define PARKA_HIP_VENDOR_SORT_H

#include <hip/hip_runtime.h>

/* Included first, so that they stay out of the namespace. */
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

namespace on_cuda {
#include "../../cuda/vendor_sort.h"
}

#define vendor_sort_keys(...) hipCUDAErrorTohipError(on_cuda::vendor_sort_keys(__VA_ARGS__))
#define vendor_sort_pairs(...) hipCUDAErrorTohipError(on_cuda::vendor_sort_pairs(__VA_ARGS__))
#define vendor_compact(...) hipCUDAErrorTohipError(on_cuda::vendor_compact(__VA_ARGS__))

#endif
