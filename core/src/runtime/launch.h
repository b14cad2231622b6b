/* Launching from inside the runtime. */
#ifndef PARKA_RUNTIME_LAUNCH_H
#define PARKA_RUNTIME_LAUNCH_H

#include "runtime/queue.h"

/* Adds a kernel over [0, count) to a queue whose lock is held, and reports no error. `result` is
 * for a reduction or scan. */
parka_status parka_add_step(parka_queue *queue, const parka_impl_kernel *kernel, int64_t count,
                            const void *arguments, void *result);
#define PARKA_ADD_STEP(queue, count, kernel, result, ...)                                          \
  parka_add_step(queue, &parka_kernel_##kernel, count,                                             \
                 &(parka_arguments_##kernel){__VA_ARGS__, 0}, result)

#endif
