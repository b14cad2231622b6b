/* Lets the NVIDIA half of HIP 5.2's headers compile with CUDA 13, for Parka's tests. It comes
 * before the real header on the include path, and wraps it. */
#ifndef PARKA_HIP_ON_NVIDIA_H
#define PARKA_HIP_ON_NVIDIA_H

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>
#ifdef __CUDACC__
#include <cuda_runtime.h>
template <class T, int rank, enum cudaTextureReadMode mode> struct texture;
#endif
struct textureReference;

/* Calls that CUDA has since dropped or changed. Parka makes none of them. */
#define cudaBindTexture(...) cudaErrorNotSupported
#define cudaBindTexture2D(...) cudaErrorNotSupported
#define cudaBindTextureToArray(...) cudaErrorNotSupported
#define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#define cudaGraphAddDependencies(...) cudaErrorNotSupported
#define cudaGraphGetEdges(...) cudaErrorNotSupported
#define cudaGraphNodeGetDependencies(...) cudaErrorNotSupported
#define cudaGraphNodeGetDependentNodes(...) cudaErrorNotSupported
#define cudaGraphRemoveDependencies(...) cudaErrorNotSupported
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported
#define cudaMemAdvise(...) cudaErrorNotSupported
#define cudaMemPrefetchAsync(...) cudaErrorNotSupported
#define cudaStreamGetCaptureInfo_v2(...) cudaErrorNotSupported
#define cudaStreamUpdateCaptureDependencies(...) cudaErrorNotSupported
#define cudaUnbindTexture(...) cudaErrorNotSupported
#undef cuCtxCreate
#define cuCtxCreate(...) CUDA_ERROR_NOT_SUPPORTED

/* Properties that it has dropped, and that Parka never reads, take the names of others. */
#define clockRate asyncEngineCount
#define computeMode unifiedAddressing
#define cooperativeMultiDeviceLaunch streamPrioritiesSupported
#define kernelExecTimeoutEnabled globalL1CacheSupported
#define memoryClockRate localL1CacheSupported
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrCooperativeLaunch

#include_next <hip/hip_runtime_api.h>

/* On AMD's platform these two are also tags. */
#define hipFuncAttribute cudaFuncAttribute
#define hipFuncAttributes cudaFuncAttributes

/* HIP 5.2 lacks the first of these, and shows the others to nvcc alone. */
#define PARKA_HIP_FORWARD(name, ...) hipCUDAErrorTohipError(cuda##name(__VA_ARGS__))
#define hipLaunchHostFunc(...) PARKA_HIP_FORWARD(LaunchHostFunc, __VA_ARGS__)
#define hipGraphDestroy(...) PARKA_HIP_FORWARD(GraphDestroy, __VA_ARGS__)
#define hipGraphExecDestroy(...) PARKA_HIP_FORWARD(GraphExecDestroy, __VA_ARGS__)
#define hipGraphInstantiateWithFlags(...) PARKA_HIP_FORWARD(GraphInstantiateWithFlags, __VA_ARGS__)
#define hipGraphLaunch(...) PARKA_HIP_FORWARD(GraphLaunch, __VA_ARGS__)
#define hipStreamBeginCapture(...) PARKA_HIP_FORWARD(StreamBeginCapture, __VA_ARGS__)
#define hipStreamEndCapture(...) PARKA_HIP_FORWARD(StreamEndCapture, __VA_ARGS__)

#endif
