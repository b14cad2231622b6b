/* The host's sort and compaction, and how they and the front end add their kernels. */
#ifndef PARKA_DATA_SORT_H
#define PARKA_DATA_SORT_H

#include "data/sort_jobs.h"
#include "runtime/launch.h"

parka_status parka_host_sort(parka_queue *queue, parka_sort_job *job);
parka_status parka_host_compact(parka_queue *queue, parka_compact_job *job);

/* Adds a kernel over [0, count) to a queue whose lock is held, and reports no error. `result` is
 * for a reduction or scan. */
parka_status parka_add_step(parka_queue *queue, const parka_impl_kernel *kernel, int64_t count,
                            const void *arguments, void *result);
#define PARKA_ADD_STEP(queue, count, kernel, result, ...)                                          \
  parka_add_step(queue, &parka_kernel_##kernel, count,                                             \
                 &(parka_arguments_##kernel){__VA_ARGS__, 0}, result)

#endif
