#include "host_task.h"

#include <stdlib.h>
#include <string.h>

#include "host_job.h"
#include "runtime/check.h"
#include "runtime/marker.h"
#include "runtime/numbers.h"

static void copy_share(void *context, int thread, int threads) {
  const struct parka_copy_task *copy = context;
  const size_t share = parka_round_up(copy->bytes / (size_t)threads + 1, 4 * PARKA_KIB);
  const size_t first = share * (size_t)thread;
  if (first >= copy->bytes) return;
  const size_t bytes = copy->bytes - first < share ? copy->bytes - first : share;
  if (copy->from != NULL)
    memcpy(copy->to + first, copy->from + first, bytes);
  else
    memset(copy->to + first, copy->byte, bytes);
}

/* Shares like a static schedule's also put fresh pages near the threads that will use them. */
static void run_copy(parka_queue *queue, struct parka_copy_task copy) {
  const int threads = copy.bytes < 256 * PARKA_KIB ? 1 : parka_host_concurrency(queue);
  if (threads == 1)
    copy_share(&copy, 0, 1);
  else
    parka_host_of(queue)->threads->fork(threads, copy_share, &copy);
}

static parka_status run_step(parka_queue *queue, const parka_task *task) {
  parka_status status = PARKA_SUCCESS;
  parka_running = (parka_running_work){queue, NULL};
  switch (task->kind) {
  case PARKA_TASK_LAUNCH:
    parka_running.kernel = task->launch->code->signature.name;
    status = parka_run_launch(queue, task->launch);
    /* Once the launch has returned, its caller no longer names the kernel. */
    if (status != PARKA_SUCCESS && task->launch->pending != NULL)
      parka_set_message("kernel '%s': %s", parka_running.kernel, parka_last_error());
    break;
  case PARKA_TASK_COPY: run_copy(queue, task->copy); break;
  case PARKA_TASK_CALL: task->call.function(task->call.context); break;
  case PARKA_TASK_MARK: parka_host_reach_marker(task->marker); break;
  case PARKA_TASK_AWAIT: status = task->marker->backend->wait_marker(task->marker); break;
  case PARKA_TASK_REPLAY: break;
  }
  parka_running = (parka_running_work){NULL, NULL};
  return status;
}

parka_status parka_run_task(parka_queue *queue, const parka_task *task) {
  if (task->kind != PARKA_TASK_REPLAY) return run_step(queue, task);
  for (const parka_task *step = task->graph; step != NULL; step = step->next)
    PARKA_TRY(run_step(queue, step));
  return PARKA_SUCCESS;
}

/* One allocation holds the task, its launch and the arguments. */
static parka_task *clone_launch(const parka_task *task) {
  typedef struct {
    parka_task task;
    parka_launch launch;
  } cloned_launch;
  const size_t bytes = task->launch->code->signature.argument_bytes;
  /* A type's alignment divides its size. */
  const size_t alignment = bytes & (0 - bytes);
  cloned_launch *clone = malloc(sizeof *clone + alignment + bytes);
  if (clone == NULL) return NULL;
  char *arguments = (char *)(clone + 1);
  arguments += (0 - (uintptr_t)arguments) & (alignment - 1);
  clone->task = *task;
  clone->task.launch = &clone->launch;
  clone->launch = *task->launch;
  clone->launch.arguments = memcpy(arguments, task->launch->arguments, bytes);
  clone->launch.pending = clone;
  return &clone->task;
}

static bool holds_marker(const parka_task *task) {
  return task->kind == PARKA_TASK_MARK || task->kind == PARKA_TASK_AWAIT;
}

parka_task *parka_clone_task(const parka_task *task) {
  if (task->kind == PARKA_TASK_LAUNCH) return clone_launch(task);
  parka_task *clone = malloc(sizeof *clone);
  if (clone == NULL) return NULL;
  *clone = *task;
  if (holds_marker(task)) parka_retain_marker(task->marker);
  return clone;
}

void parka_destroy_task(parka_task *task) {
  if (holds_marker(task)) parka_release_marker(task->marker);
  free(task);
}

void parka_append_task(parka_task_list *list, parka_task *task) {
  task->next = NULL;
  if (list->first == NULL)
    list->first = task;
  else
    list->last->next = task;
  list->last = task;
}
