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
  if (copy->from != nullptr)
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
  parka_running = (parka_running_work){queue, nullptr};
  switch (task->kind) {
  case PARKA_TASK_LAUNCH:
    parka_running.kernel = task->launch->code->signature.name;
    status = parka_run_launch(queue, task->launch);
    /* Once the launch has returned, its caller no longer names the kernel. */
    if (status != PARKA_SUCCESS && task->launch->pending != nullptr)
      parka_set_message("kernel '%s': %s", parka_running.kernel, parka_last_error());
    break;
  case PARKA_TASK_COPY: run_copy(queue, task->copy); break;
  case PARKA_TASK_CALL: task->call.function(task->call.context); break;
  case PARKA_TASK_MARK: parka_host_reach_marker(task->marker); break;
  case PARKA_TASK_AWAIT: status = task->marker->backend->wait_marker(task->marker); break;
  case PARKA_TASK_REPLAY: break;
  }
  parka_running = (parka_running_work){nullptr, nullptr};
  return status;
}

parka_status parka_run_task(parka_queue *queue, const parka_task *task) {
  if (task->kind != PARKA_TASK_REPLAY) return run_step(queue, task);
  for (const parka_task *step = task->graph; step != nullptr; step = step->next)
    PARKA_TRY(run_step(queue, step));
  return PARKA_SUCCESS;
}

/* Many tasks share an allocation, as one thread's free would fight another's malloc for a lock. */
enum { BLOCK_BYTES = 16 << 10 };

typedef struct cloned_launch {
  parka_task task;
  parka_launch launch;
} cloned_launch;

/* The arguments follow the launch. */
static void clone_launch(cloned_launch *clone, const parka_launch *launch) {
  char *arguments = (char *)(clone + 1);
  arguments += (0 - (uintptr_t)arguments) & (parka_argument_alignment(launch->code) - 1);
  clone->task.launch = &clone->launch;
  clone->launch = *launch;
  clone->launch.arguments =
      memcpy(arguments, launch->arguments, launch->code->signature.argument_bytes);
  clone->launch.pending = clone;
}

/* With room to align the arguments. */
static size_t clone_bytes(const parka_launch *launch) {
  return sizeof(cloned_launch) + parka_argument_alignment(launch->code) +
         launch->code->signature.argument_bytes;
}

static bool holds_marker(const parka_task *task) {
  return task->kind == PARKA_TASK_MARK || task->kind == PARKA_TASK_AWAIT;
}

/* The queue's thread has read this memory before. Taking it back line by line, as the next task is
 * written, would double the time of a launch. */
static inline void claim_ahead(const char *memory, size_t bytes) {
  for (size_t at = 0; at < bytes; at += PARKA_CACHE_LINE) {
#ifdef __x86_64__
    __asm__ volatile("prefetchw (%0)" ::"r"(memory + at)); /* the builtin would only read */
#else
    __builtin_prefetch(memory + at, 1);
#endif
  }
}

parka_status parka_append_task(parka_task_list *list, const parka_task *task) {
  const bool is_launch = task->kind == PARKA_TASK_LAUNCH;
  const size_t bytes = is_launch ? clone_bytes(task->launch) : sizeof *task;
  if (list->block == nullptr || list->used + bytes > BLOCK_BYTES) {
    char *block = malloc(BLOCK_BYTES);
    if (block == nullptr) return PARKA_NO_HOST_MEMORY;
    list->block = block;
    list->used = 0;
  }
  parka_task *clone = (void *)(list->block + list->used);
  *clone = *task;
  clone->starts_block = list->used == 0;
  clone->next = nullptr;
  list->used += parka_round_up(bytes, alignof(cloned_launch));
  if (list->used + 2 * bytes <= BLOCK_BYTES) claim_ahead(list->block + list->used + bytes, bytes);
  if (is_launch) clone_launch((cloned_launch *)clone, task->launch);
  if (holds_marker(task)) parka_retain_marker(task->marker);
  *(list->first == nullptr ? &list->first : &list->last->next) = clone;
  list->last = clone;
  return PARKA_SUCCESS;
}

void parka_retire_task(parka_task *task, void **block) {
  if (holds_marker(task)) parka_release_marker(task->marker);
  if (!task->starts_block) return;
  free(*block);
  *block = task;
}
