/* Queues: ordered streams of work on one device. Any thread may use any queue at any time. */
#ifndef PARKA_QUEUE_H
#define PARKA_QUEUE_H

#include <parka/space.h>

PARKA_BEGIN_C

typedef struct parka_queue parka_queue;

/* Zero means the default for every member. */
typedef struct parka_queue_options {
  const char *name; /* for messages and traces; copied */
  /* Gives a host queue its own thread, so that launches return early. GPU queues always do. */
  bool async;
  /* The threads of an OpenMP queue. By default a plain queue has all that OpenMP offers the
   * calling thread, and the async queues share them equally. */
  int threads;
} parka_queue_options;

/* The process's queue on the default space and device. It is never destroyed. */
PARKA_API parka_queue *parka_default_queue(void);

/* A new queue. `space` and `device` may be PARKA_DEFAULT_SPACE and PARKA_DEFAULT_DEVICE, and
 * `options` may be NULL. */
PARKA_API parka_queue *parka_queue_create(parka_space space, int device,
                                          const parka_queue_options *options);

/* A new queue on the space and device of `other`. */
PARKA_API parka_queue *parka_queue_create_beside(const parka_queue *other,
                                                 const parka_queue_options *options);

/* A queue around a cudaStream_t or hipStream_t of that device. The stream stays the caller's, and
 * must outlive the queue. */
PARKA_API parka_queue *parka_queue_wrap(parka_space space, int device, void *stream);

/* Waits for the queue's work, then destroys it. Its allocations stay valid. NULL is allowed. */
PARKA_API parka_status parka_queue_destroy(parka_queue *queue);

/* Where the queue runs, and its name, which lasts as long as the queue. */
PARKA_API parka_space parka_queue_space(const parka_queue *queue);
PARKA_API int parka_queue_device(const parka_queue *queue);
PARKA_API const char *parka_queue_name(const parka_queue *queue);

/* How many iterations can run at once: host threads, or resident GPU threads. */
PARKA_API int parka_queue_concurrency(const parka_queue *queue);

/* The cudaStream_t or hipStream_t of a GPU queue; NULL on the host. Work given to it takes its
 * place in the queue's order, or in the graph being recorded. */
PARKA_API void *parka_queue_native(parka_queue *queue);

/* Waits for the work given to this queue so far, and reports any failure in it. */
PARKA_API parka_status parka_fence(parka_queue *queue);

/* Sets `*idle` to whether that work is done. Never blocks. */
PARKA_API parka_status parka_queue_query(parka_queue *queue, bool *idle);

/* Runs `function(context)` on a host thread, in queue order. The function must not call Parka or
 * the GPU runtime. */
PARKA_API parka_status parka_queue_call(parka_queue *queue, void (*function)(void *),
                                        void *context);

/* Waits for every queue and returns cached memory to the system. Optional; queues and allocations
 * stay valid, and the program may go on using them. */
PARKA_API parka_status parka_shutdown(void);

PARKA_END_C

#endif
