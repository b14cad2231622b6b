/* Copies on a GPU queue, where either side may be pageable host memory. */
#ifndef PARKA_RUNTIME_PAGEABLE_H
#define PARKA_RUNTIME_PAGEABLE_H

#include "runtime/queue.h"

/* Makes sure that `queue->stager` is there. For both calls, the caller holds the queue's lock. */
parka_status parka_open_stager(parka_queue *queue);

parka_status parka_copy_on_gpu(parka_queue *queue, void *to, const void *from, size_t bytes);

#endif
