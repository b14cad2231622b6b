/* What the GPU back end's host side needs to know of CUDA, beyond the names it shares with HIP. */
#ifndef PARKA_CUDA_VENDOR_H
#define PARKA_CUDA_VENDOR_H

#include <cuda.h>
#include <dlfcn.h>
#include <parka/impl/preprocessor.h>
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

/* Whether a wait must end in a synchronisation before the host sees all that kernels wrote. */
#define VENDOR_MUST_SYNCHRONIZE false

static inline cudaError_t vendor_create_event(cudaEvent_t *event) { return cudaEventCreate(event); }

/* A function of the driver, which the runtime has loaded and Parka must not link. */
#define VENDOR_DRIVER_FUNCTION(variable, name)                                                     \
  static typeof(name) *variable##_found;                                                           \
  typeof(name) *variable = __atomic_load_n(&variable##_found, __ATOMIC_RELAXED);                   \
  if (variable == nullptr) {                                                                       \
    variable = __extension__(typeof(name) *)                                                       \
        dlsym(dlopen("libcuda.so.1", RTLD_NOW), PARKA_IMPL_STRING(name));                          \
    __atomic_store_n(&variable##_found, variable, __ATOMIC_RELAXED);                               \
  }

/* Whether the calling thread has used a device. Until then, cudaGetDevice says 0, and going back to
 * that would give every rank of a node a context there. */
static inline bool vendor_thread_has_device(void) {
  VENDOR_DRIVER_FUNCTION(get_context, cuCtxGetCurrent);
  CUcontext context = nullptr;
  return get_context(&context) == CUDA_SUCCESS && context != nullptr;
}

/* Has the stream write to pinned memory after its work so far. False if the device cannot. */
static inline bool vendor_write_word(cudaStream_t stream, uint32_t *word, uint32_t value) {
  VENDOR_DRIVER_FUNCTION(write_value, cuStreamWriteValue32);
  return write_value(stream, (CUdeviceptr)word, value, CU_STREAM_WRITE_VALUE_DEFAULT) ==
         CUDA_SUCCESS;
}

static inline cudaError_t vendor_call_host(cudaStream_t stream, void (*function)(void *),
                                           void *context) {
  return cudaLaunchHostFunc(stream, function, context);
}

#endif
