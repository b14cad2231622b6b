/* Host queues: each call becomes a task. */
#include <stdlib.h>

#include "host_job.h"
#include "host_task.h"

parka_status parka_host_open(parka_queue *queue, const parka_host_threads *threads, int limit) {
  parka_host_queue *host = calloc(1, sizeof *host);
  if (host == nullptr) return PARKA_NO_HOST_MEMORY;
  host->threads = threads;
  host->thread_limit = limit;
  queue->state = host;
  queue->failure = &host->failure;
  PARKA_TRY(parka_make_fork_states(host));
  return queue->is_async ? parka_start_worker(queue, &host->worker) : PARKA_SUCCESS;
}

void parka_host_close(parka_queue *queue) {
  parka_host_queue *host = parka_host_of(queue);
  if (host->worker != nullptr) parka_stop_worker(host->worker);
  free(host->forks);
  free(host);
}

int parka_host_concurrency(const parka_queue *queue) {
  return parka_host_of(queue)->threads->available(queue);
}

static parka_status submit(parka_queue *queue, const parka_task *task) {
  parka_host_queue *host = parka_host_of(queue);
  /* A marker cannot be part of a graph, even if another thread has just begun one. */
  const bool records = queue->recording != nullptr && task->kind < PARKA_TASK_MARK;
  if (records) return parka_append_task(&host->recorded, task);
  return host->worker != nullptr ? parka_give_to_worker(host->worker, task)
                                 : parka_run_task(queue, task);
}

parka_status parka_host_launch(parka_queue *queue, parka_launch *launch) {
  return submit(queue, &(parka_task){PARKA_TASK_LAUNCH, .launch = launch});
}

parka_status parka_host_copy(parka_queue *queue, void *to, const void *from, size_t bytes) {
  return submit(queue, &(parka_task){PARKA_TASK_COPY, .copy = {to, from, 0, bytes}});
}

parka_status parka_host_memset(parka_queue *queue, void *to, int byte, size_t bytes) {
  return submit(queue, &(parka_task){PARKA_TASK_COPY, .copy = {to, nullptr, byte, bytes}});
}

parka_status parka_host_call(parka_queue *queue, void (*function)(void *), void *context) {
  return submit(queue, &(parka_task){PARKA_TASK_CALL, .call = {function, context}});
}

parka_status parka_host_mark(parka_queue *queue, parka_marker *marker) {
  return submit(queue, &(parka_task){PARKA_TASK_MARK, .marker = marker});
}

parka_status parka_host_await(parka_queue *queue, parka_marker *marker) {
  return submit(queue, &(parka_task){PARKA_TASK_AWAIT, .marker = marker});
}

parka_status parka_host_begin_graph(parka_queue *queue) {
  parka_host_of(queue)->recorded = (parka_task_list){};
  return PARKA_SUCCESS;
}

parka_status parka_host_end_graph(parka_queue *queue, void **graph) {
  *graph = parka_host_of(queue)->recorded.first;
  return PARKA_SUCCESS;
}

parka_status parka_host_replay(parka_queue *queue, void *graph) {
  return submit(queue, &(parka_task){PARKA_TASK_REPLAY, .graph = graph});
}

void parka_host_destroy_graph(void *graph) {
  void *block = nullptr;
  for (parka_task *task = graph; task != nullptr; task = task->next)
    parka_retire_task(task, &block);
  free(block);
}

/* A plain queue is busy exactly while some thread holds its lock. */
parka_status parka_host_wait(parka_queue *queue) {
  if (queue->is_async) {
    parka_wait_for_worker(parka_host_of(queue)->worker);
  } else {
    pthread_mutex_lock(&queue->lock);
    pthread_mutex_unlock(&queue->lock);
  }
  return PARKA_SUCCESS;
}

parka_status parka_host_query(parka_queue *queue, bool *idle) {
  if (queue->is_async) {
    *idle = parka_worker_is_idle(parka_host_of(queue)->worker);
  } else {
    *idle = pthread_mutex_trylock(&queue->lock) == 0;
    if (*idle) pthread_mutex_unlock(&queue->lock);
  }
  return PARKA_SUCCESS;
}

parka_status parka_host_collect(parka_queue *queue, parka_launch *) {
  return parka_host_wait(queue);
}
