/* The thread of an async host queue. */
#include <stdlib.h>
#include <string.h>

#include "host_task.h"
#include "runtime/check.h"
#include "runtime/numbers.h"
#include "runtime/placement.h"

/* Waking a thread takes tens of microseconds, so each side looks for about that long first. */
enum { SPIN_NANOSECONDS = 30000 };

/* Past this many waiting tasks a launch blocks, as it does on a GPU, and memory stays bounded. */
enum { MAX_BACKLOG = 1 << 16, BACKLOG_PERIOD = 256 /* tasks between two checks */ };

/* Each look takes a cache line from the other thread, which then has to fetch it back. */
enum { NANOSECONDS_BETWEEN_LOOKS = 500 };

typedef struct parka_worker {
  parka_queue *queue;
  pthread_t thread;
  alignas(PARKA_CACHE_LINE) pthread_mutex_t lock;
  pthread_cond_t has_work, has_progress;
  parka_task_list tasks;
  _Atomic uint64_t given;
  bool is_stopping;
  alignas(PARKA_CACHE_LINE) _Atomic uint64_t finished;
  atomic_int sleepers; /* on has_progress */
} parka_worker;

static bool spin_until(const _Atomic uint64_t *counter, uint64_t target) {
  if (*counter >= target) return true;
  const int64_t start = parka_nanoseconds();
  for (int64_t look = start; look - start < SPIN_NANOSECONDS;) {
    for (look += NANOSECONDS_BETWEEN_LOOKS; parka_nanoseconds() < look;) parka_relax();
    if (*counter >= target) return true;
  }
  return false;
}

/* All the waiting tasks; nullptr once the worker should stop. */
static parka_task *take_tasks(parka_worker *worker) {
  spin_until(&worker->given, worker->finished + 1);
  pthread_mutex_lock(&worker->lock);
  while (worker->tasks.first == nullptr && !worker->is_stopping)
    pthread_cond_wait(&worker->has_work, &worker->lock);
  parka_task *first = worker->tasks.first;
  worker->tasks.first = nullptr;
  pthread_mutex_unlock(&worker->lock);
  return first;
}

static void *work(void *context) {
  parka_worker *worker = context;
  void *block = nullptr;
  parka_unbind_thread();
  for (parka_task *task = take_tasks(worker); task != nullptr;) {
    const parka_status status = parka_run_task(worker->queue, task);
    if (status != PARKA_SUCCESS) parka_defer_failure(worker->queue, status);
    parka_task *next = task->next;
    parka_retire_task(task, &block);
    worker->finished++;
    if (worker->sleepers > 0) {
      pthread_mutex_lock(&worker->lock);
      pthread_cond_broadcast(&worker->has_progress);
      pthread_mutex_unlock(&worker->lock);
    }
    task = next != nullptr ? next : take_tasks(worker);
  }
  free(block);
  return nullptr;
}

static void destroy(parka_worker *worker) {
  pthread_mutex_destroy(&worker->lock);
  pthread_cond_destroy(&worker->has_work);
  pthread_cond_destroy(&worker->has_progress);
  free(worker);
}

parka_status parka_start_worker(parka_queue *queue, parka_worker **started) {
  parka_worker *worker = aligned_alloc(PARKA_CACHE_LINE, sizeof *worker);
  if (worker == nullptr) return PARKA_NO_HOST_MEMORY;
  memset(worker, 0, sizeof *worker);
  worker->queue = queue;
  pthread_mutex_init(&worker->lock, nullptr);
  pthread_cond_init(&worker->has_work, nullptr);
  pthread_cond_init(&worker->has_progress, nullptr);
  const int error = pthread_create(&worker->thread, nullptr, work, worker);
  if (error != 0) {
    destroy(worker);
    return parka_fail(PARKA_ERROR_SYSTEM, "cannot start the queue's thread: %s", strerror(error));
  }
  *started = worker;
  return PARKA_SUCCESS;
}

void parka_stop_worker(parka_worker *worker) {
  pthread_mutex_lock(&worker->lock);
  worker->is_stopping = true;
  pthread_cond_signal(&worker->has_work);
  pthread_mutex_unlock(&worker->lock);
  pthread_join(worker->thread, nullptr);
  destroy(worker);
}

static void wait_until_finished(parka_worker *worker, uint64_t count) {
  if (spin_until(&worker->finished, count)) return;
  pthread_mutex_lock(&worker->lock);
  worker->sleepers++;
  while (worker->finished < count) pthread_cond_wait(&worker->has_progress, &worker->lock);
  worker->sleepers--;
  pthread_mutex_unlock(&worker->lock);
}

parka_status parka_give_to_worker(parka_worker *worker, const parka_task *task) {
  pthread_mutex_lock(&worker->lock);
  const parka_status status = parka_append_task(&worker->tasks, task);
  const uint64_t given = worker->given + (status == PARKA_SUCCESS);
  atomic_store_explicit(&worker->given, given, memory_order_release);
  pthread_cond_signal(&worker->has_work);
  pthread_mutex_unlock(&worker->lock);
  if (given >= MAX_BACKLOG && given % BACKLOG_PERIOD == 0)
    wait_until_finished(worker, given - MAX_BACKLOG + BACKLOG_PERIOD);
  return status;
}

void parka_wait_for_worker(parka_worker *worker) { wait_until_finished(worker, worker->given); }

bool parka_worker_is_idle(const parka_worker *worker) {
  const uint64_t given = worker->given;
  return worker->finished >= given;
}
