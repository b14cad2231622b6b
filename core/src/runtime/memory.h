/* What the runtime can tell about a user's pointers. */
#ifndef PARKA_RUNTIME_MEMORY_H
#define PARKA_RUNTIME_MEMORY_H

#include "runtime/queue.h"

parka_memory_kind parka_kind_of(parka_queue *queue, const void *memory);

/* Fails if the range is null, freed, runs past its allocation, or is memory of a GPU that the queue
 * cannot reach. `what` names it in the message. */
parka_status parka_check_range(parka_queue *queue, const char *what, const void *memory,
                               size_t bytes);

/* The same, and fails if it is memory of another GPU, which only a plain copy can reach. */
parka_status parka_check_local_range(parka_queue *queue, const char *what, const void *memory,
                                     size_t bytes);

/* The same, and fails unless the queue's kernels can use the range. */
parka_status parka_check_kernel_range(parka_queue *queue, const char *what, const void *memory,
                                      size_t bytes);

#endif
