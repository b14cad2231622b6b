/* Memory: allocation, release and copies, all ordered on a queue. */
#ifndef PARKA_MEMORY_H
#define PARKA_MEMORY_H

#include <parka/queue.h>

PARKA_BEGIN_C

/* Every allocation starts on a multiple of this. */
enum { PARKA_ALIGNMENT = 256 };

/* `count` zeroed elements of `size` bytes, in the memory of the queue's device. The label is
 * copied. A count of zero gives a pointer that can be freed. May block on a cache miss. */
PARKA_API void *parka_alloc(parka_queue *queue, const char *label, int64_t count, size_t size);

/* The same without the zeroing. */
PARKA_API void *parka_alloc_uninitialized(parka_queue *queue, const char *label, int64_t count,
                                          size_t size);

/* Zeroed host memory that the queue's kernels can use too, and that the device copies without
 * blocking. The host may write to it as soon as this returns. */
PARKA_API void *parka_alloc_pinned(parka_queue *queue, const char *label, int64_t count,
                                   size_t size);

/* Releases an allocation once the queue's work so far is done. Never blocks. NULL is allowed. */
PARKA_API parka_status parka_free(parka_queue *queue, void *memory);

/* Copies between any two ranges that the host or the queue's device can reach, then waits for
 * the queue. The ranges must not overlap. */
PARKA_API parka_status parka_copy(parka_queue *queue, void *to, const void *from, size_t bytes);

/* The same without the wait. On a GPU queue it may still block if either range is pageable. */
PARKA_API parka_status parka_copy_async(parka_queue *queue, void *to, const void *from,
                                        size_t bytes);

/* Sets bytes of the device's memory, or of pinned memory, in queue order. */
PARKA_API parka_status parka_memset_async(parka_queue *queue, void *to, int byte, size_t bytes);

typedef enum parka_memory_kind {
  PARKA_MEMORY_HOST,   /* pageable: not for GPU kernels */
  PARKA_MEMORY_PINNED, /* pinned or managed: for the host and the GPU */
  PARKA_MEMORY_DEVICE  /* not for the host */
} parka_memory_kind;

/* What `memory` points into. It knows Parka's allocations, and those of the queue's vendor. */
PARKA_API parka_memory_kind parka_memory_kind_of(parka_queue *queue, const void *memory);

/* Sizes are those of the blocks, which are up to an eighth larger than requested. */
typedef struct parka_memory_usage {
  size_t live_bytes;   /* in allocations, queues' work buffers included */
  size_t peak_bytes;   /* the highest that live_bytes has been */
  size_t cached_bytes; /* freed, and kept for reuse */
  int64_t hits;        /* allocations served from the cache */
  int64_t misses;
} parka_memory_usage;

/* The use of the memory that parka_alloc draws on for this queue, by all queues. */
PARKA_API parka_status parka_memory_usage_of(parka_queue *queue, parka_memory_usage *usage);

/* Returns to the system every cached block that no queue is still using. On a GPU the vendor's
 * call may wait for the whole device. */
PARKA_API void parka_memory_trim(void);

PARKA_END_C

#endif
