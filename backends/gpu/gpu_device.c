/* GPU devices: finding and describing them, and their memory. */
#include "gpu_backend.h"

parka_status gpu_explain(const char *call, gpu_error error) {
  (void)PARKA_GPU(GetLastError)();
  parka_set_message("%s failed: %s (%s)", call, PARKA_GPU(GetErrorString)(error),
                    PARKA_GPU(GetErrorName)(error));
  if (error == PARKA_GPU(ErrorMemoryAllocation)) return PARKA_ERROR_MEMORY;
  if (error == PARKA_GPU(ErrorIllegalAddress))
    parka_set_message("%s: a kernel used a host pointer or an index out of bounds, which a build "
                      "with PARKA_CHECKED may find",
                      parka_last_error());
  return vendor_is_unavailable(error) ? PARKA_ERROR_NO_DEVICE : PARKA_ERROR_SYSTEM;
}

parka_status gpu_count_devices(int *count) {
  const char *space = parka_space_name(VENDOR_SPACE);
  const gpu_error error = PARKA_GPU(GetDeviceCount)(count);
  if (error == PARKA_GPU(Success) && *count > 0) return PARKA_SUCCESS;
  (void)PARKA_GPU(GetLastError)();
  *count = 0;
  if (error == PARKA_GPU(Success) || error == PARKA_GPU(ErrorNoDevice))
    return parka_fail(PARKA_ERROR_NO_DEVICE, "%s is not usable: no device is visible", space);
  return parka_fail(PARKA_ERROR_NO_DEVICE, "%s is not usable: %s (%s)", space,
                    error == PARKA_GPU(ErrorInsufficientDriver)
                        ? "there is no driver, or it is too old for this build"
                        : PARKA_GPU(GetErrorString)(error),
                    PARKA_GPU(GetErrorName)(error));
}

/* Reading all of a device's properties can take milliseconds, so launches use only these. */
parka_status gpu_read_device(int device, gpu_device *limits) {
  PARKA_TRY(GPU_CALL(DeviceGetAttribute, &limits->processors, VENDOR_PROCESSORS, device));
  PARKA_TRY(GPU_CALL(DeviceGetAttribute, &limits->wave, VENDOR_WAVE, device));
  PARKA_TRY(GPU_CALL(DeviceGetAttribute, &limits->threads_per_processor,
                     VENDOR_THREADS_PER_PROCESSOR, device));
  PARKA_TRY(
      GPU_CALL(DeviceGetAttribute, &limits->shared_per_block, VENDOR_SHARED_PER_BLOCK, device));
  return GPU_CALL(DeviceGetAttribute, &limits->shared_per_processor, VENDOR_SHARED_PER_PROCESSOR,
                  device);
}

parka_status gpu_describe(int device, parka_device_info *info) {
  vendor_properties properties;
  gpu_device limits;
  PARKA_TRY(GPU_CALL(GetDeviceProperties, &properties, device));
  PARKA_TRY(gpu_read_device(device, &limits));
  (void)snprintf(info->name, sizeof info->name, "%s", properties.name);
  vendor_architecture(&properties, info->architecture, sizeof info->architecture);
  info->memory_bytes = properties.totalGlobalMem;
  info->processors = limits.processors;
  info->wave = limits.wave;
  info->max_team_threads = properties.maxThreadsPerBlock;
  info->max_scratch = (size_t)limits.shared_per_block;
  return PARKA_SUCCESS;
}

static parka_status allocate_here(size_t bytes, void **memory) {
  const parka_status status = GPU_CALL(Malloc, memory, bytes);
  size_t free_bytes = 0;
  size_t total_bytes = 0;
  if (status == PARKA_ERROR_MEMORY &&
      PARKA_GPU(MemGetInfo)(&free_bytes, &total_bytes) == PARKA_GPU(Success))
    parka_set_message("the device has %zu of its %zu bytes free", free_bytes, total_bytes);
  return status;
}

static parka_status allocate_device(int device, size_t bytes, void **memory) {
  GPU_ON_DEVICE(status, device, allocate_here(bytes, memory));
  if (status != PARKA_SUCCESS) *memory = nullptr;
  return status;
}

static parka_status allocate_pinned(int device, size_t bytes, void **memory) {
  GPU_ON_DEVICE(status, device,
                gpu_status("a pinned allocation", vendor_allocate_pinned(memory, bytes)));
  if (status != PARKA_SUCCESS) *memory = nullptr;
  return status;
}

/* A release fails only after a fault, which the next wait reports. */
static void release_device(int device, void *memory) {
  GPU_TIDY_ON_DEVICE(device, GPU_CALL(Free, memory));
}

static void release_pinned(int device, void *memory) {
  GPU_TIDY_ON_DEVICE(device, gpu_status("a pinned release", vendor_release_pinned(memory)));
}

const parka_allocator gpu_device_memory = {PARKA_MEMORY_DEVICE, allocate_device, release_device};
const parka_allocator gpu_pinned_memory = {PARKA_MEMORY_PINNED, allocate_pinned, release_pinned};

static parka_status read_kind(const void *memory, parka_memory_kind *kind) {
  if (vendor_memory_kind(memory, kind) != PARKA_GPU(Success)) (void)PARKA_GPU(GetLastError)();
  return PARKA_SUCCESS;
}

parka_memory_kind gpu_memory_kind(parka_queue *queue, const void *memory) {
  parka_memory_kind kind = PARKA_MEMORY_HOST;
  GPU_ON_DEVICE(status, queue->place.device, read_kind(memory, &kind));
  return kind;
}
