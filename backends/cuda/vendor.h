/* What the GPU back end's host side needs to know of CUDA, beyond the names it shares with HIP. */
#ifndef PARKA_CUDA_VENDOR_H
#define PARKA_CUDA_VENDOR_H

#include <parka/memory.h>
#include <parka/vendor_host.h>
#include <stdio.h>

#define VENDOR_SYMBOL(name) parka_cuda_##name
#define VENDOR_SPACE PARKA_CUDA
#define VENDOR_ARCHITECTURE_OPTION "CMAKE_CUDA_ARCHITECTURES"

/* The most blocks in a launch of this many threads each. */
#define VENDOR_MAX_BLOCKS(threads) INT32_MAX

#define VENDOR_PROCESSORS cudaDevAttrMultiProcessorCount
#define VENDOR_WAVE cudaDevAttrWarpSize
#define VENDOR_THREADS_PER_PROCESSOR cudaDevAttrMaxThreadsPerMultiProcessor
#define VENDOR_SHARED_PER_BLOCK cudaDevAttrMaxSharedMemoryPerBlockOptin
#define VENDOR_SHARED_PER_PROCESSOR cudaDevAttrMaxSharedMemoryPerMultiprocessor

/* Past this much shared memory, a kernel must opt in. */
#define VENDOR_DEFAULT_SHARED (48 << 10)

typedef struct cudaDeviceProp vendor_properties;

static inline void vendor_architecture(const vendor_properties *properties, char *name,
                                       size_t bytes) {
  (void)snprintf(name, bytes, "sm_%d%d", properties->major, properties->minor);
}

static inline bool vendor_lacks_code(cudaError_t error) {
  return error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction ||
         error == cudaErrorUnsupportedPtxVersion || error == cudaErrorJitCompilerNotFound;
}

static inline bool vendor_is_unavailable(cudaError_t error) {
  return error == cudaErrorDevicesUnavailable || error == cudaErrorNoDevice;
}

static inline cudaError_t vendor_allocate_pinned(void **memory, size_t bytes) {
  return cudaHostAlloc(memory, bytes, cudaHostAllocMapped | cudaHostAllocPortable);
}

static inline cudaError_t vendor_release_pinned(void *memory) { return cudaFreeHost(memory); }

static inline cudaError_t vendor_memory_kind(const void *memory, parka_memory_kind *kind) {
  struct cudaPointerAttributes attributes;
  const cudaError_t error = cudaPointerGetAttributes(&attributes, memory);
  if (error == cudaSuccess && attributes.type != cudaMemoryTypeUnregistered)
    *kind = attributes.type == cudaMemoryTypeDevice ? PARKA_MEMORY_DEVICE : PARKA_MEMORY_PINNED;
  return error;
}

static inline cudaError_t vendor_call_host(cudaStream_t stream, void (*function)(void *),
                                           void *context) {
  return cudaLaunchHostFunc(stream, function, context);
}

#endif
