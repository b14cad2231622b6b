/* The cache of memory blocks behind every allocation. */
#ifndef PARKA_RUNTIME_POOL_H
#define PARKA_RUNTIME_POOL_H

#include "runtime/queue.h"

/* A block that is safe to use in the queue's order and, if the host can reach it, at once. */
parka_status parka_pool_take(parka_queue *queue, const parka_allocator *allocator,
                             const char *label, size_t bytes, void **memory);

/* The same for the queue's own use. It leaves room to grow. */
parka_status parka_pool_take_work(parka_queue *queue, size_t bytes, parka_work_buffer *work);

/* Takes back a block that the work of `user` so far may still touch. `user` is null if none can,
 * and `memory` may be null. */
parka_status parka_pool_give(parka_queue *user, void *memory);

/* The queue is idle, and about to be destroyed. */
void parka_pool_disown(const parka_queue *queue);

/* What the cache knows of an address. */
typedef struct parka_allocation {
  const parka_allocator *allocator; /* nullptr if the address is not Parka's */
  int device;
  bool is_live;
  size_t offset, bytes;
  char label[128];
} parka_allocation;

void parka_pool_find(const void *memory, parka_allocation *allocation);

void parka_pool_usage(const parka_allocator *allocator, int device, parka_memory_usage *usage);

#endif
