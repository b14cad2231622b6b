/* Launching from inside the runtime. */
#ifndef PARKA_RUNTIME_LAUNCH_H
#define PARKA_RUNTIME_LAUNCH_H

#include "runtime/queue.h"

/* Checks a launch and fills it in, ready for the queue's back end. */
parka_status parka_prepare_launch(parka_queue *queue, const parka_impl_kernel *kernel,
                                  const void *policy, const void *arguments,
                                  const parka_impl_output *output, parka_launch *launch);

#endif
