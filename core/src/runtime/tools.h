/* The hooks through which profiling tools see the runtime's work. Off, each costs one load. */
#ifndef PARKA_RUNTIME_TOOLS_H
#define PARKA_RUNTIME_TOOLS_H

#include "runtime/queue.h"

typedef enum parka_activity_kind {
  PARKA_ACTIVITY_KERNEL,
  PARKA_ACTIVITY_COPY,
  PARKA_ACTIVITY_MEMSET,
  PARKA_ACTIVITY_CALLBACK,
  PARKA_ACTIVITY_GRAPH,
  /* These take place on the calling thread, not on a queue. */
  PARKA_ACTIVITY_WAIT,
  PARKA_ACTIVITY_REGION
} parka_activity_kind;

typedef struct parka_activity {
  parka_activity_kind kind;
  const char *name;
  const parka_impl_code *code; /* of a kernel; nullptr for a sort or compaction */
  const void *to, *from;       /* of a copy or memset */
  size_t bytes;
} parka_activity;

typedef struct parka_span parka_span;

extern atomic_bool parka_tools_active;

static inline bool parka_tools_on(void) {
  return __builtin_expect(atomic_load_explicit(&parka_tools_active, memory_order_relaxed), 0);
}

/* Fails if $PARKA_PROFILE is mistyped. Starts nothing. */
parka_status parka_tools_check(void);

/* Called before each queue is made. */
parka_status parka_tools_start(void);

/* The queue is new, and no other thread has it yet. */
void parka_tools_attach(parka_queue *queue);

/* Around an activity. For a wait, `queue` may be null; for the others its lock is held. */
parka_span *parka_tools_begin(parka_queue *queue, const parka_activity *activity);
void parka_tools_end(parka_span *span);

/* For the user's allocations, not for work memory. */
void parka_tools_allocated(parka_queue *queue, const void *memory);
void parka_tools_freed(parka_queue *queue, const void *memory);

/* The queue is idle, and about to be destroyed. */
void parka_tools_retire(parka_queue *queue);

/* The program is ending, and every queue is idle. */
void parka_tools_finish(void);

/* Declares `status` as the value of `expression`, which tools see as the activity `...`. */
#define PARKA_TRACED(status, queue, expression, ...)                                               \
  parka_span *const status##_span =                                                                \
      parka_tools_on() ? parka_tools_begin(queue, &(parka_activity){__VA_ARGS__}) : nullptr;       \
  const parka_status status = (expression);                                                        \
  if (status##_span != nullptr) parka_tools_end(status##_span)

/* The same for adding work, under the queue's lock. It also declares the stamp after that work. */
#define PARKA_SUBMIT(status, queue, expression, ...)                                               \
  pthread_mutex_lock(&(queue)->lock);                                                              \
  PARKA_TRACED(status, queue, expression, __VA_ARGS__);                                            \
  [[maybe_unused]] const uint64_t status##_stamp = (queue)->is_async ? ++(queue)->stamp : 0;       \
  pthread_mutex_unlock(&(queue)->lock)

#endif
