/* What the GPU back end's host side needs to know of HIP. CUDA's header describes each name. */
#ifndef PARKA_HIP_VENDOR_H
#define PARKA_HIP_VENDOR_H

#include <parka/memory.h>
#include <parka/vendor_host.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VENDOR_SYMBOL(name) parka_hip_##name
#define VENDOR_SPACE PARKA_HIP
#define VENDOR_ARCHITECTURE_OPTION "CMAKE_HIP_ARCHITECTURES"

/* A launch's threads are counted in 32 bits. */
#define VENDOR_MAX_BLOCKS(threads) ((threads) > 2 ? UINT32_MAX / (unsigned)(threads) : INT32_MAX)

#define VENDOR_PROCESSORS hipDeviceAttributeMultiprocessorCount
#define VENDOR_WAVE hipDeviceAttributeWarpSize
#define VENDOR_THREADS_PER_PROCESSOR hipDeviceAttributeMaxThreadsPerMultiProcessor
#define VENDOR_SHARED_PER_BLOCK hipDeviceAttributeMaxSharedMemoryPerBlock
#define VENDOR_SHARED_PER_PROCESSOR hipDeviceAttributeMaxSharedMemoryPerMultiprocessor
#define VENDOR_DEFAULT_SHARED INT32_MAX

typedef hipDeviceProp_t vendor_properties;

/* Without the features, as in "gfx90a:xnack-". */
static inline void vendor_architecture(const vendor_properties *properties, char *name,
                                       size_t bytes) {
#ifdef __HIP_PLATFORM_NVIDIA__
  (void)snprintf(name, bytes, "sm_%d%d", properties->major, properties->minor);
#else
  (void)snprintf(name, bytes, "%.*s", (int)strcspn(properties->gcnArchName, ":"),
                 properties->gcnArchName);
#endif
}

static inline bool vendor_lacks_code(hipError_t error) {
  return error == hipErrorNoBinaryForGpu || error == hipErrorInvalidDeviceFunction ||
         error == hipErrorInvalidImage || error == hipErrorSharedObjectInitFailed;
}

static inline bool vendor_is_unavailable(hipError_t error) { return error == hipErrorNoDevice; }

/* The host spins on flags in this memory, and HIP's default is not always coherent. */
static inline hipError_t vendor_allocate_pinned(void **memory, size_t bytes) {
  return hipHostMalloc(memory, bytes,
                       hipHostMallocMapped | hipHostMallocPortable | hipHostMallocCoherent);
}

static inline hipError_t vendor_release_pinned(void *memory) { return hipHostFree(memory); }

/* Coarse-grained memory is released to the host only by a synchronisation, or by such an event. */
#define VENDOR_MUST_SYNCHRONIZE true

static inline hipError_t vendor_create_event(hipEvent_t *event) {
  return hipEventCreateWithFlags(event, hipEventReleaseToSystem);
}

/* Making a device current costs nothing here. */
static inline bool vendor_thread_has_device(void) { return true; }

/* hipStreamWriteValue32 is marked as beta. */
static inline bool vendor_write_word(hipStream_t, uint32_t *, uint32_t) { return false; }

/* Before ROCm 6, an address that HIP does not know is an error. */
static inline hipError_t vendor_memory_kind(const void *memory, parka_memory_kind *kind) {
  hipPointerAttribute_t attributes;
  const hipError_t error = hipPointerGetAttributes(&attributes, memory);
  if (error != hipSuccess) return error;
#if HIP_VERSION_MAJOR >= 6
  if (attributes.type == hipMemoryTypeUnregistered) return error;
  const bool is_device = attributes.type == hipMemoryTypeDevice;
#else
  const bool is_device = attributes.memoryType == hipMemoryTypeDevice;
#endif
  *kind = is_device && !attributes.isManaged ? PARKA_MEMORY_DEVICE : PARKA_MEMORY_PINNED;
  return error;
}

#if HIP_VERSION_MAJOR >= 6 || defined(__HIP_PLATFORM_NVIDIA__)
static inline hipError_t vendor_call_host(hipStream_t stream, void (*function)(void *),
                                          void *context) {
  return hipLaunchHostFunc(stream, function, context);
}
#else
/* ROCm 5.2 declares hipLaunchHostFunc but lacks it, and this older call cannot be recorded. */
typedef struct vendor_callback {
  void (*function)(void *);
  void *context;
} vendor_callback;

static inline void vendor_run_callback(hipStream_t, hipError_t error, void *data) {
  const vendor_callback callback = *(vendor_callback *)data;
  free(data);
  if (error == hipSuccess) callback.function(callback.context);
}

static inline hipError_t vendor_call_host(hipStream_t stream, void (*function)(void *),
                                          void *context) {
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  hipError_t error = hipStreamIsCapturing(stream, &capture);
  if (error != hipSuccess) return error;
  if (capture != hipStreamCaptureStatusNone) return hipErrorStreamCaptureUnsupported;
  vendor_callback *callback = (vendor_callback *)malloc(sizeof *callback);
  if (callback == nullptr) return hipErrorOutOfMemory;
  callback->function = function;
  callback->context = context;
  error = hipStreamAddCallback(stream, vendor_run_callback, callback, 0);
  if (error != hipSuccess) free(callback);
  return error;
}
#endif

#endif
