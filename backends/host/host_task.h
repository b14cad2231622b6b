/* A host queue's units of work, which run at once, on the queue's thread, or in a graph. */
#ifndef PARKA_HOST_TASK_H
#define PARKA_HOST_TASK_H

#include "host_backend.h"

typedef struct parka_task {
  enum {
    PARKA_TASK_LAUNCH,
    PARKA_TASK_COPY, /* or a memset, if there is no source */
    PARKA_TASK_CALL,
    PARKA_TASK_MARK,
    PARKA_TASK_AWAIT,
    PARKA_TASK_REPLAY
  } kind;
  bool starts_block; /* of memory, in which later tasks lie too */
  union {
    const parka_launch *launch;
    struct parka_copy_task {
      char *to;
      const char *from;
      int byte;
      size_t bytes;
    } copy;
    struct {
      void (*function)(void *);
      void *context;
    } call;
    parka_marker *marker;
    const struct parka_task *graph;
  };
  struct parka_task *next;
} parka_task;

parka_status parka_run_task(parka_queue *queue, const parka_task *task);

/* Appends a copy that owns everything it refers to. */
parka_status parka_append_task(parka_task_list *list, const parka_task *task);

/* Call this for each task of a list in turn, once done with it. `*block` starts as nullptr, and is
 * the caller's to free at the end. */
void parka_retire_task(parka_task *task, void **block);

/* The thread of an async queue. Stopping it runs its remaining tasks first. */
parka_status parka_start_worker(parka_queue *queue, struct parka_worker **started);
void parka_stop_worker(struct parka_worker *worker);
parka_status parka_give_to_worker(struct parka_worker *worker, const parka_task *task);
void parka_wait_for_worker(struct parka_worker *worker);
bool parka_worker_is_idle(const struct parka_worker *worker);

#endif
