/* A queue, as the runtime and the back ends see it. */
#ifndef PARKA_RUNTIME_QUEUE_H
#define PARKA_RUNTIME_QUEUE_H

#include <parka/graph.h>
#include <parka/impl/failure.h>
#include <pthread.h>

#include "runtime/error.h"
#include "runtime/numbers.h"
#include "runtime/space.h"

/* Work memory. It only grows, and its owner's launches use it one after another. */
typedef struct parka_work_buffer {
  void *memory;
  size_t bytes;
} parka_work_buffer;

struct parka_queue {
  parka_place place;
  uint64_t id; /* unique in the process */
  char *name;
  bool is_async;
  int threads;  /* as the user asked; 0 is automatic */
  void *state;  /* the back end's own */
  void *native; /* a GPU queue's stream */

  atomic_bool is_exposed; /* the user has the stream, and may add work unseen */

  /* An async queue's thread reads the above while its caller writes these. */
  alignas(PARKA_CACHE_LINE) pthread_mutex_t lock; /* held while work is added */
  parka_work_buffer work;
  parka_graph *_Atomic recording;
  atomic_int graphs;
  struct parka_gate *gate;
  struct parka_queue *stager; /* the host threads of a GPU queue's pageable copies */

  /* Failures that wait to be reported. */
  pthread_mutex_t failure_lock;
  parka_impl_failure *failure;
  _Atomic parka_status deferred;
  char deferred_message[PARKA_MESSAGE_BYTES];

  /* Stamps number points in an async queue's work. All work before `settled_stamp` is done. */
  _Atomic uint64_t stamp, settled_stamp;
  _Atomic uint64_t free_stamp; /* of the last free */
  uint64_t host_work_stamp;    /* after the last work that may write pageable memory */
  struct parka_queue *next;
  int visitors;
};

/* Makes a queue that is not in the user's list, and has no tools attached. */
parka_status parka_open_queue(const parka_place *place, const parka_queue_options *options,
                              void *const *stream, parka_queue **opened);
void parka_close_queue(parka_queue *queue);

/* Fails for nullptr, and inside a kernel or callback. */
parka_status parka_check_queue(const parka_queue *queue);

/* The same, and fails while a graph is recorded. `action` completes "cannot ...". */
parka_status parka_check_not_recording(const parka_queue *queue, const char *action);

/* Asking a vendor takes over a microsecond, and it may not know yet what a flag has shown. */
bool parka_is_known_idle(const parka_queue *queue);

/* Waits for the queue, and leaves any failed check for a later call to report. */
parka_status parka_drain(parka_queue *queue);

/* Waits for the queue, and fails if its work did. */
parka_status parka_wait(parka_queue *queue);

/* The same, before freeing what the work may use. */
parka_status parka_wait_to_destroy(parka_queue *queue);

/* Passes on the status of adding a callback, a graph or a wait for an event, after any of which
 * pageable memory may have changed. The caller holds the queue's lock. */
static inline parka_status parka_added_host_work(parka_queue *queue, parka_status status) {
  queue->host_work_stamp = ++queue->stamp;
  return status;
}

/* Records that the work before `stamp` is done. */
void parka_settle(parka_queue *queue, uint64_t stamp);

/* At least `bytes` of the device's memory for one launch. Called by whoever is adding or running
 * the queue's work. */
parka_status parka_work_memory(parka_queue *queue, size_t bytes, void **memory);

/* Gives the graph a block from malloc, to free when it is destroyed. The block starts with this. */
typedef struct parka_kept {
  struct parka_kept *next;
} parka_kept;
void parka_graph_keep(parka_graph *graph, parka_kept *block);

/* Work memory for a launch that a GPU graph records; the graph keeps it. */
parka_status parka_graph_work_memory(parka_graph *graph, size_t bytes, void **memory);

#endif
