/* Starts the tools that the environment asks for, and passes the runtime's hooks on to them. */
#include <parka/tools.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/check.h"
#include "runtime/pool.h"
#include "runtime/registry.h"
#include "tools/tool.h"

/* Spans begin in this order and end in the reverse, so the timer times no other tool. */
enum { KOKKOS, RANGES, TIMER, TOOLS };

atomic_bool parka_tools_active;
static const parka_tool *tools[TOOLS];

#define TELL(index, hook, argument)                                                                \
  if (tools[index] != nullptr && tools[index]->hook != nullptr) tools[index]->hook(argument)

static void leave_to_parent(void) { parka_tools_active = false; }

static parka_status start(void) {
  parka_profile profile;
  PARKA_TRY(parka_read_profile(&profile));
  PARKA_TRY(parka_start_ranges(&profile, &tools[RANGES]));
  PARKA_TRY(parka_start_timer(&profile, &tools[TIMER]));
  PARKA_TRY(parka_start_kokkos(&tools[KOKKOS]));
  if (tools[KOKKOS] == nullptr && tools[RANGES] == nullptr && tools[TIMER] == nullptr)
    return PARKA_SUCCESS;
  pthread_atfork(nullptr, nullptr, leave_to_parent);
  /* For a program that has no queue, or that ends on an error. */
  (void)atexit(parka_tools_finish);
  parka_tools_active = true;
  return PARKA_SUCCESS;
}

parka_status parka_tools_start(void) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static atomic_bool has_started;
  if (has_started) return PARKA_SUCCESS;
  pthread_mutex_lock(&lock);
  const parka_status status = has_started ? PARKA_SUCCESS : start();
  has_started = status == PARKA_SUCCESS;
  pthread_mutex_unlock(&lock);
  return status;
}

void parka_tools_attach(parka_queue *queue) {
  for (int k = 0; k < TOOLS; k++) TELL(k, attach, queue);
}

parka_span *parka_tools_begin(parka_queue *queue, const parka_activity *activity) {
  /* Recorded work does not run now. Each replay is an activity of its own. */
  if (parka_is_queued(activity->kind) && queue->recording != nullptr) return nullptr;
  const size_t name_bytes = strlen(activity->name) + 1;
  parka_span *span = malloc(sizeof *span + name_bytes);
  if (span == nullptr) return nullptr;
  *span = (parka_span){.queue = queue, .activity = *activity};
  span->activity.name = memcpy(span->name, activity->name, name_bytes);
  for (int k = 0; k < TOOLS; k++) TELL(k, begin, span);
  return span;
}

/* A tool's own failure must not replace the message that the call is about to report. */
#define KEEPING_MESSAGE(statement)                                                                 \
  char message[PARKA_MESSAGE_BYTES];                                                               \
  memcpy(message, parka_last_error(), strlen(parka_last_error()) + 1);                             \
  statement;                                                                                       \
  if (strcmp(message, parka_last_error()) != 0) parka_set_message("%s", message)

void parka_tools_end(parka_span *span) {
  KEEPING_MESSAGE(for (int k = TOOLS - 1; k >= 0; k--) TELL(k, end, span));
  free(span);
}

void parka_tools_retire(parka_queue *queue) {
  KEEPING_MESSAGE(for (int k = 0; k < TOOLS; k++) TELL(k, retire, queue));
}

static void tell_of_memory(const parka_queue *queue, const void *memory, bool is_free) {
  parka_allocation found;
  parka_pool_find(memory, &found);
  /* The caller goes on to reject a bad free. */
  if (found.allocator == nullptr || !found.is_live || found.offset != 0) return;
  const parka_memory_change change = {
      queue->place.space, found.allocator->kind, found.label, memory, found.bytes, is_free};
  for (int k = 0; k < TOOLS; k++) TELL(k, memory, &change);
}

void parka_tools_allocated(parka_queue *queue, const void *memory) {
  tell_of_memory(queue, memory, false);
}

void parka_tools_freed(parka_queue *queue, const void *memory) {
  tell_of_memory(queue, memory, true);
}

void parka_tools_finish(void) {
  if (!atomic_exchange(&parka_tools_active, false)) return;
  for (int k = TOOLS - 1; k >= 0; k--) TELL(k, finish, );
}

static parka_status drain(parka_queue *queue, void *) {
  if (queue->is_async) (void)parka_drain(queue);
  return PARKA_SUCCESS;
}

void parka_drain_queues(void) {
  /* A kernel or callback would wait for itself. */
  if (parka_running.queue == nullptr) (void)parka_visit_queues(drain, nullptr);
}

void parka_profile_finish(void) {
  if (!parka_tools_on()) return;
  parka_drain_queues();
  parka_tools_finish();
}
