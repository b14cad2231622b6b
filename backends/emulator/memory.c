/* Device and pinned memory. An allocation starts as junk and ends at a page that faults. */
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "internal.h"

enum { ALIGNMENT = 256, MAX_JUNK_BYTES = 16 << 20 };

typedef struct allocation {
  char *base;
  size_t bytes;
  hipMemoryType type;
  int device;
} allocation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations;
static size_t used[DEVICES + 1]; /* the last is pinned memory */

char *map_guarded(size_t bytes) {
  char *pages = mmap(nullptr, bytes + PAGE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  insist(mprotect(pages + bytes, PAGE, PROT_NONE) == 0, "out of memory mappings");
  return pages;
}

static int compare(const void *left, const void *right) {
  const allocation *a = left;
  const allocation *b = right;
  if ((uintptr_t)a->base + a->bytes <= (uintptr_t)b->base) return -1;
  return (uintptr_t)b->base + b->bytes <= (uintptr_t)a->base;
}

static allocation find(const void *memory) {
  allocation key = {(char *)memory, 1, hipMemoryTypeUnregistered, 0};
  pthread_mutex_lock(&lock);
  allocation *const *found = tfind(&key, &allocations, compare);
  if (found != nullptr) key = **found;
  pthread_mutex_unlock(&lock);
  return key;
}

static size_t *usage_of(hipMemoryType type, int device) {
  return &used[type == hipMemoryTypeDevice ? device : DEVICES];
}

static hipError_t allocate(hipMemoryType type, size_t bytes, void **memory) {
  RETURN_ON_ERROR(fault_of(current_device));
  *memory = nullptr;
  if (bytes == 0) return hipSuccess;
  size_t *usage = usage_of(type, current_device);
  const size_t mapped = round_up(bytes, PAGE);
  pthread_mutex_lock(&lock);
  char *pages = bytes <= DEVICE_BYTES - *usage ? map_guarded(mapped) : nullptr;
  if (pages != nullptr) {
    allocation *entry = allocate_zeros(sizeof *entry);
    *entry = (allocation){pages + mapped - round_up(bytes, ALIGNMENT), bytes, type, current_device};
    insist(tsearch(entry, &allocations, compare) != nullptr, "out of host memory");
    *usage += bytes;
    *memory = entry->base;
  }
  pthread_mutex_unlock(&lock);
  REQUIRE(pages != nullptr, hipErrorOutOfMemory);
  memset(pages, EMULATOR_JUNK, mapped < MAX_JUNK_BYTES ? mapped : MAX_JUNK_BYTES);
  live_objects++;
  return hipSuccess;
}

/* Like HIP's, a release waits for the whole device. */
static hipError_t release(const char *call, hipMemoryType type, void *memory) {
  const hipError_t error = enter(call);
  if (memory == nullptr) return remember(error);
  const allocation old = find(memory);
  REQUIRE(old.type == type && old.base == memory, hipErrorInvalidValue);
  drain_device(old.device);
  pthread_mutex_lock(&lock);
  allocation *entry = *(allocation **)tfind(&old, &allocations, compare);
  tdelete(entry, &allocations, compare);
  *usage_of(type, old.device) -= old.bytes;
  pthread_mutex_unlock(&lock);
  free(entry);
  munmap(old.base - (uintptr_t)old.base % PAGE, round_up(old.bytes, PAGE) + PAGE);
  live_objects--;
  return remember(error);
}

hipError_t hipMalloc(void **memory, size_t bytes) {
  RETURN_ON_ERROR(enter(__func__));
  return allocate(hipMemoryTypeDevice, bytes, memory);
}

hipError_t hipHostMalloc(void **memory, size_t bytes, [[maybe_unused]] unsigned flags) {
  RETURN_ON_ERROR(enter(__func__));
  return allocate(hipMemoryTypeHost, bytes, memory);
}

hipError_t hipFree(void *memory) { return release(__func__, hipMemoryTypeDevice, memory); }

hipError_t hipHostFree(void *memory) { return release(__func__, hipMemoryTypeHost, memory); }

hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  RETURN_ON_ERROR(enter(__func__));
  pthread_mutex_lock(&lock);
  *free_bytes = DEVICE_BYTES - used[current_device];
  pthread_mutex_unlock(&lock);
  *total_bytes = DEVICE_BYTES;
  return hipSuccess;
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *memory) {
  RETURN_ON_ERROR(enter(__func__));
  const allocation found = find(memory);
  *attributes = (hipPointerAttribute_t){.type = found.type, .device = found.device};
  return hipSuccess;
}

/* A copy, or with no source a fill. */
typedef struct transfer {
  void *to;
  const void *from;
  int byte;
  size_t bytes;
} transfer;

static void run_transfer(void *data, [[maybe_unused]] int device) {
  const transfer *job = data;
  if (job->from != nullptr)
    memcpy(job->to, job->from, job->bytes);
  else
    memset(job->to, job->byte, job->bytes);
}

static hipError_t check_range(const void *memory, size_t bytes, bool *is_pageable) {
  REQUIRE(memory != nullptr, hipErrorInvalidValue);
  const allocation found = find(memory);
  if (found.type == hipMemoryTypeUnregistered)
    *is_pageable = true;
  else
    REQUIRE(bytes <= found.bytes - (size_t)((const char *)memory - found.base),
            hipErrorInvalidValue);
  return hipSuccess;
}

/* As in HIP, a copy of pageable memory waits for the stream. */
hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes,
                          [[maybe_unused]] hipMemcpyKind kind, hipStream_t stream) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  if (bytes == 0) return hipSuccess;
  bool is_pageable = false;
  RETURN_ON_ERROR(check_range(to, bytes, &is_pageable));
  RETURN_ON_ERROR(check_range(from, bytes, &is_pageable));
  submit(stream, new_task(run_transfer, &(transfer){to, from, 0, bytes}, sizeof(transfer)));
  return is_pageable && stream->capture == nullptr ? drain(stream) : hipSuccess;
}

hipError_t hipMemsetAsync(void *to, int byte, size_t bytes, hipStream_t stream) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  if (bytes == 0) return hipSuccess;
  bool is_pageable = false;
  RETURN_ON_ERROR(check_range(to, bytes, &is_pageable));
  REQUIRE(!is_pageable, hipErrorInvalidValue);
  submit(stream, new_task(run_transfer, &(transfer){to, nullptr, byte, bytes}, sizeof(transfer)));
  return hipSuccess;
}
