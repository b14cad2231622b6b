/* The part of HIP's runtime API that the emulator has, with the names and values of ROCm 6. */
#ifndef EMULATOR_HIP_RUNTIME_API_H
#define EMULATOR_HIP_RUNTIME_API_H

#include <stddef.h>

#define HIP_VERSION_MAJOR 6

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define EMULATOR_EACH_ERROR(X)                                                                     \
  X(hipSuccess, 0, "no error")                                                                     \
  X(hipErrorInvalidValue, 1, "invalid argument")                                                   \
  X(hipErrorOutOfMemory, 2, "out of memory")                                                       \
  X(hipErrorInvalidConfiguration, 9, "invalid configuration argument")                             \
  X(hipErrorInsufficientDriver, 35, "the driver is too old")                                       \
  X(hipErrorInvalidDeviceFunction, 98, "invalid device function")                                  \
  X(hipErrorNoDevice, 100, "no device")                                                            \
  X(hipErrorInvalidDevice, 101, "invalid device ordinal")                                          \
  X(hipErrorInvalidImage, 200, "the kernel image is invalid")                                      \
  X(hipErrorNoBinaryForGpu, 209, "no kernel image for the device")                                 \
  X(hipErrorSharedObjectInitFailed, 303, "a shared object failed to start")                        \
  X(hipErrorInvalidHandle, 400, "invalid resource handle")                                         \
  X(hipErrorIllegalState, 401, "not allowed in this state")                                        \
  X(hipErrorNotReady, 600, "not ready")                                                            \
  X(hipErrorIllegalAddress, 700, "an illegal memory access")                                       \
  X(hipErrorLaunchFailure, 719, "a launch failure")                                                \
  X(hipErrorNotSupported, 801, "not allowed in a host callback")                                   \
  X(hipErrorStreamCaptureUnsupported, 900, "not allowed while the stream is captured")             \
  X(hipErrorUnknown, 999, "unknown error")

#define EMULATOR_ENUMERATOR(name, value, text) name = value,
typedef enum hipError_t {
  EMULATOR_EACH_ERROR(EMULATOR_ENUMERATOR) hipErrorMemoryAllocation = hipErrorOutOfMemory
} hipError_t;

hipError_t hipGetLastError(void);
hipError_t hipPeekAtLastError(void);
const char *hipGetErrorName(hipError_t error);
const char *hipGetErrorString(hipError_t error);

typedef enum hipDeviceAttribute_t {
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeWarpSize
} hipDeviceAttribute_t;

typedef struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem;
  int maxThreadsPerBlock;
} hipDeviceProp_t;

hipError_t hipGetDeviceCount(int *count);
hipError_t hipGetDevice(int *device);
hipError_t hipSetDevice(int device);
hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device);
hipError_t hipDeviceSynchronize(void);

typedef struct emulator_stream *hipStream_t;
typedef struct emulator_event *hipEvent_t;
enum { hipStreamNonBlocking = 1, hipEventDisableTiming = 2 };

hipError_t hipStreamCreateWithFlags(hipStream_t *created, unsigned flags);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamQuery(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags);
hipError_t hipLaunchHostFunc(hipStream_t stream, void (*function)(void *), void *context);

#define hipEventReleaseToSystem 0x80000000U
#define hipErrorInvalidResourceHandle hipErrorInvalidHandle
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream);
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop);

typedef struct emulator_graph *hipGraph_t, *hipGraphExec_t;
typedef enum hipStreamCaptureMode { hipStreamCaptureModeRelaxed = 2 } hipStreamCaptureMode;

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode);
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph);
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        unsigned long long flags);
hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream);
hipError_t hipGraphDestroy(hipGraph_t graph);
hipError_t hipGraphExecDestroy(hipGraphExec_t executable);

enum { hipHostMallocPortable = 1, hipHostMallocMapped = 2, hipHostMallocCoherent = 0x40000000 };
typedef enum hipMemcpyKind { hipMemcpyDefault = 4 } hipMemcpyKind;
typedef enum hipMemoryType {
  hipMemoryTypeUnregistered,
  hipMemoryTypeHost,
  hipMemoryTypeDevice
} hipMemoryType;

typedef struct hipPointerAttribute_t {
  hipMemoryType type;
  int device, isManaged;
} hipPointerAttribute_t;

hipError_t hipMalloc(void **memory, size_t bytes);
hipError_t hipFree(void *memory);
hipError_t hipHostMalloc(void **memory, size_t bytes, unsigned flags);
hipError_t hipHostFree(void *memory);
hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *memory);
hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream);
hipError_t hipMemsetAsync(void *to, int byte, size_t bytes, hipStream_t stream);

typedef struct dim3 {
  unsigned x, y, z;
} dim3;

typedef struct hipFuncAttributes {
  size_t sharedSizeBytes;
  int maxThreadsPerBlock;
} hipFuncAttributes;

typedef enum hipFuncAttribute { hipFuncAttributeMaxDynamicSharedMemorySize = 8 } hipFuncAttribute;

hipError_t hipLaunchKernel(const void *entry, dim3 grid_size, dim3 block_size, void **parameters,
                           size_t shared_bytes, hipStream_t stream);
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *entry);
hipError_t hipFuncSetAttribute(const void *entry, hipFuncAttribute attribute, int value);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *entry, int threads,
                                                        size_t shared_bytes);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
