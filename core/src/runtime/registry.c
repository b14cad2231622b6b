#include "runtime/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime/check.h"
#include "runtime/pool.h"
#include "runtime/queue.h"
#include "runtime/tools.h"

/* A visit may wait for long, so it runs without the lock; its queue stays listed until it ends. */
static pthread_mutex_t links = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t visit_ended = PTHREAD_COND_INITIALIZER;
static parka_queue *queues;
static pid_t owner;

parka_status parka_visit_queues(parka_status (*visit)(parka_queue *, void *), void *context) {
  parka_status status = PARKA_SUCCESS;
  pthread_mutex_lock(&links);
  for (parka_queue *queue = queues; queue != nullptr && status == PARKA_SUCCESS;
       queue = queue->next) {
    queue->visitors++;
    pthread_mutex_unlock(&links);
    status = visit(queue, context);
    pthread_mutex_lock(&links);
    queue->visitors--;
    pthread_cond_broadcast(&visit_ended);
  }
  pthread_mutex_unlock(&links);
  return status;
}

/* One queue's failure must not cut the wait for the others short, so it waits for a second visit.
 */
static parka_status drain_and_defer(parka_queue *queue, void *) {
  const parka_status status = parka_drain(queue);
  if (status != PARKA_SUCCESS) parka_defer_failure(queue, status);
  return PARKA_SUCCESS;
}

static parka_status drain_at_exit(parka_queue *queue, void *context) {
  /* A kernel or callback that calls exit would wait for itself. */
  return queue->is_async && parka_running.queue == nullptr ? drain_and_defer(queue, context)
                                                           : PARKA_SUCCESS;
}

static parka_status take_failure(parka_queue *queue, void *) { return parka_take_failure(queue); }

static void at_exit(void) {
  static atomic_flag done = ATOMIC_FLAG_INIT;
  if (getpid() != owner || parka_is_exiting_on_error() || atomic_flag_test_and_set(&done)) return;
  parka_visit_queues(drain_at_exit, nullptr);
  const bool has_failed = parka_visit_queues(take_failure, nullptr) != PARKA_SUCCESS;
  /* No caller is left to take a status, whatever the handler. */
  if (has_failed) (void)fprintf(stderr, "parka: at exit: %s\n", parka_last_error());
  if (parka_tools_on() && parka_running.queue == nullptr) parka_tools_finish();
  if (!has_failed) return;
  (void)fflush(nullptr);
  _Exit(EXIT_FAILURE);
}

void parka_register_queue(parka_queue *queue) {
  static bool has_exit_handler[PARKA_SPACE_COUNT];
  pthread_mutex_lock(&links);
  queue->next = queues;
  queues = queue;
  /* Handlers run last to first, and ours must run before that of a vendor that started later. */
  if (!has_exit_handler[queue->place.space]) {
    owner = getpid();
    has_exit_handler[queue->place.space] = atexit(at_exit) == 0;
  }
  pthread_mutex_unlock(&links);
}

void parka_unregister_queue(parka_queue *queue) {
  pthread_mutex_lock(&links);
  while (queue->visitors > 0) pthread_cond_wait(&visit_ended, &links);
  parka_queue **link = &queues;
  while (*link != queue) link = &(*link)->next;
  *link = queue->next;
  pthread_mutex_unlock(&links);
}

static parka_status finish(parka_queue *queue, void *) {
  PARKA_TRY(parka_check_not_recording(queue, "shut down"));
  PARKA_TRY(parka_wait(queue));
  /* The lock keeps new launches off the work memory until it is gone. */
  pthread_mutex_lock(&queue->lock);
  const parka_status status = queue->is_async ? parka_drain(queue) : PARKA_SUCCESS;
  if (status == PARKA_SUCCESS) {
    parka_pool_give(nullptr, queue->work.memory);
    queue->work = (parka_work_buffer){nullptr, 0};
  }
  pthread_mutex_unlock(&queue->lock);
  return status;
}

parka_status parka_shutdown(void) {
  if (parka_running.queue == nullptr) parka_visit_queues(drain_and_defer, nullptr);
  const parka_status status = parka_visit_queues(finish, nullptr);
  parka_memory_trim();
  return parka_report(__func__, nullptr, status);
}
