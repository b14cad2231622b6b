#include "runtime/memory.h"

#include <inttypes.h>
#include <string.h>

#include "runtime/pageable.h"
#include "runtime/pool.h"
#include "runtime/tools.h"

static parka_memory_kind kind_of(parka_queue *queue, const void *memory,
                                 const parka_allocation *found) {
  if (found->allocator != nullptr) return found->allocator->kind;
  const parka_backend *backend = queue->place.backend;
  return backend->memory_kind != nullptr ? backend->memory_kind(queue, memory) : PARKA_MEMORY_HOST;
}

parka_memory_kind parka_kind_of(parka_queue *queue, const void *memory) {
  parka_allocation found;
  parka_pool_find(memory, &found);
  return kind_of(queue, memory, &found);
}

/* Who is to use a range. Each needs more of it than the one before. */
typedef enum user { PLAIN_COPY, THIS_DEVICE, KERNEL } user;

static parka_status check_range(parka_queue *queue, const char *what, const void *memory,
                                size_t bytes, user by) {
  if (memory == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "%s is NULL", what);
  parka_allocation found;
  parka_pool_find(memory, &found);
  if (by == KERNEL && parka_space_is_gpu(queue->place.space) &&
      kind_of(queue, memory, &found) == PARKA_MEMORY_HOST)
    return parka_fail(PARKA_ERROR_ARGUMENT,
                      "%s is host memory, which %s kernels cannot reach: use parka_alloc", what,
                      parka_space_name(queue->place.space));
  if (found.allocator == nullptr) return PARKA_SUCCESS;
  if (!found.is_live)
    return parka_fail(PARKA_ERROR_ARGUMENT, "%s is in '%s', which is freed", what, found.label);
  if (found.offset > found.bytes || bytes > found.bytes - found.offset)
    return parka_fail(PARKA_ERROR_ARGUMENT, "%s is %zu bytes from byte %zu of '%s', which has %zu",
                      what, bytes, found.offset, found.label, found.bytes);
  if (found.allocator->kind == PARKA_MEMORY_DEVICE &&
      found.allocator != queue->place.backend->memory)
    return parka_fail(PARKA_ERROR_ARGUMENT,
                      "%s is in '%s', GPU memory that %s cannot reach: use that GPU's queue", what,
                      found.label, parka_space_name(queue->place.space));
  if (by != PLAIN_COPY && found.allocator->kind == PARKA_MEMORY_DEVICE &&
      found.device != queue->place.device)
    return parka_fail(
        PARKA_ERROR_ARGUMENT,
        "%s is in '%s' on device %d, and the queue is on device %d: copy it over first", what,
        found.label, found.device, queue->place.device);
  return PARKA_SUCCESS;
}

parka_status parka_check_range(parka_queue *queue, const char *what, const void *memory,
                               size_t bytes) {
  return check_range(queue, what, memory, bytes, PLAIN_COPY);
}

parka_status parka_check_local_range(parka_queue *queue, const char *what, const void *memory,
                                     size_t bytes) {
  return check_range(queue, what, memory, bytes, THIS_DEVICE);
}

parka_status parka_check_kernel_range(parka_queue *queue, const char *what, const void *memory,
                                      size_t bytes) {
  return check_range(queue, what, memory, bytes, KERNEL);
}

static parka_status submit_memset(parka_queue *queue, void *to, int byte, size_t bytes) {
  PARKA_SUBMIT(status, queue, queue->place.backend->memset(queue, to, byte, bytes),
               .kind = PARKA_ACTIVITY_MEMSET, .name = "memset", .to = to, .bytes = bytes);
  return status;
}

typedef enum flavour { ZEROED, UNINITIALIZED, PINNED } flavour;

static parka_status allocate(parka_queue *queue, const char *label, int64_t count, size_t size,
                             flavour how, void **allocated) {
  PARKA_TRY(parka_check_not_recording(queue, "allocate"));
  if (count < 0) return parka_fail(PARKA_ERROR_ARGUMENT, "the count %" PRId64 " is below 0", count);
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes))
    return parka_fail(PARKA_ERROR_ARGUMENT, "%" PRId64 " elements of %zu bytes overflow %zu bytes",
                      count, size, SIZE_MAX);
  const parka_backend *backend = queue->place.backend;
  const parka_allocator *allocator = how == PINNED ? backend->pinned_memory : backend->memory;
  void *memory = nullptr;
  PARKA_TRY(parka_pool_take(queue, allocator, label, bytes, &memory));
  if (how != UNINITIALIZED && bytes > 0) {
    /* Zeros that came later, in queue order, would overwrite what the host writes meanwhile. */
    if (queue->is_async && allocator->kind != PARKA_MEMORY_DEVICE) {
      memset(memory, 0, bytes);
    } else {
      const parka_status status = submit_memset(queue, memory, 0, bytes);
      if (status != PARKA_SUCCESS) {
        parka_pool_give(queue, memory);
        return status;
      }
    }
  }
  if (parka_tools_on()) parka_tools_allocated(queue, memory);
  *allocated = memory;
  return PARKA_SUCCESS;
}

static void *allocate_and_report(const char *call, parka_queue *queue, const char *label,
                                 int64_t count, size_t size, flavour how) {
  void *memory = nullptr;
  if (label == nullptr) label = "unlabelled";
  parka_report(call, label, allocate(queue, label, count, size, how, &memory));
  return memory;
}

void *parka_alloc(parka_queue *queue, const char *label, int64_t count, size_t size) {
  return allocate_and_report(__func__, queue, label, count, size, ZEROED);
}

void *parka_alloc_uninitialized(parka_queue *queue, const char *label, int64_t count, size_t size) {
  return allocate_and_report(__func__, queue, label, count, size, UNINITIALIZED);
}

void *parka_alloc_pinned(parka_queue *queue, const char *label, int64_t count, size_t size) {
  return allocate_and_report(__func__, queue, label, count, size, PINNED);
}

parka_status parka_free(parka_queue *queue, void *memory) {
  if (memory == nullptr) return PARKA_SUCCESS;
  parka_status status = parka_check_not_recording(queue, "free");
  if (status == PARKA_SUCCESS) {
    /* Tools hear first: once it is given back, another thread may allocate this address. */
    if (parka_tools_on()) parka_tools_freed(queue, memory);
    status = parka_pool_give(queue, memory);
  }
  return parka_report(__func__, nullptr, status);
}

static parka_status copy(parka_queue *queue, void *to, const void *from, size_t bytes) {
  PARKA_TRY(parka_check_queue(queue));
  if (bytes == 0) return PARKA_SUCCESS;
  PARKA_TRY(parka_check_range(queue, "the destination", to, bytes));
  PARKA_TRY(parka_check_range(queue, "the source", from, bytes));
  if (to == from) return PARKA_SUCCESS;
  const uintptr_t a = (uintptr_t)to;
  const uintptr_t b = (uintptr_t)from;
  const size_t distance = a > b ? a - b : b - a;
  if (distance < bytes)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the ranges overlap: %zu bytes, only %zu apart", bytes,
                      distance);
  PARKA_SUBMIT(status, queue,
               parka_space_is_gpu(queue->place.space)
                   ? parka_copy_on_gpu(queue, to, from, bytes)
                   : queue->place.backend->copy(queue, to, from, bytes),
               .kind = PARKA_ACTIVITY_COPY, .name = "copy", .to = to, .from = from, .bytes = bytes);
  return status;
}

parka_status parka_copy_async(parka_queue *queue, void *to, const void *from, size_t bytes) {
  return parka_report(__func__, nullptr, copy(queue, to, from, bytes));
}

parka_status parka_copy(parka_queue *queue, void *to, const void *from, size_t bytes) {
  parka_status status = parka_check_not_recording(queue, "wait");
  if (status == PARKA_SUCCESS) status = copy(queue, to, from, bytes);
  if (status == PARKA_SUCCESS) status = parka_wait(queue);
  return parka_report(__func__, nullptr, status);
}

parka_status parka_memset_async(parka_queue *queue, void *to, int byte, size_t bytes) {
  parka_status status = parka_check_queue(queue);
  if (status == PARKA_SUCCESS && bytes > 0) {
    status = parka_check_kernel_range(queue, "the destination", to, bytes);
    if (status == PARKA_SUCCESS) status = submit_memset(queue, to, byte, bytes);
  }
  return parka_report(__func__, nullptr, status);
}

parka_memory_kind parka_memory_kind_of(parka_queue *queue, const void *memory) {
  if (parka_report(__func__, nullptr, parka_check_queue(queue)) != PARKA_SUCCESS)
    return PARKA_MEMORY_HOST;
  return parka_kind_of(queue, memory);
}

parka_status parka_memory_usage_of(parka_queue *queue, parka_memory_usage *usage) {
  const parka_status status = usage == nullptr ? parka_fail(PARKA_ERROR_ARGUMENT, "usage is NULL")
                                               : parka_check_queue(queue);
  if (status == PARKA_SUCCESS)
    parka_pool_usage(queue->place.backend->memory, queue->place.device, usage);
  return parka_report(__func__, nullptr, status);
}
