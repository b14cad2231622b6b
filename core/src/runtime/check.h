/* Failures that happen in a queue's work, and are reported at its next wait. */
#ifndef PARKA_RUNTIME_CHECK_H
#define PARKA_RUNTIME_CHECK_H

#include "runtime/queue.h"

/* The kernel or callback that this host thread is running, if any. */
typedef struct parka_running_work {
  parka_queue *queue;
  const char *kernel;
} parka_running_work;

extern thread_local parka_running_work parka_running;

/* Fails inside a kernel or callback. */
static inline parka_status parka_check_caller(void) {
  if (parka_running.queue == nullptr) return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_STATE, "Parka cannot be called from a kernel or a callback");
}

/* Keeps this thread's message for the queue's next wait, unless a failure is waiting already. */
void parka_defer_failure(parka_queue *queue, parka_status status);

/* Fails with the queue's waiting failure, if there is one, and clears it. */
parka_status parka_take_failure(parka_queue *queue);

#endif
