#include "runtime/queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/check.h"
#include "runtime/gate.h"
#include "runtime/pool.h"
#include "runtime/registry.h"
#include "runtime/tools.h"

static parka_queue *_Atomic default_queue;

static parka_status fill_in(parka_queue *queue, const char *name, void *const *stream) {
  char numbered[64];
  (void)snprintf(numbered, sizeof numbered, "%s queue %llu", parka_space_name(queue->place.space),
                 (unsigned long long)queue->id);
  queue->name = strdup(name != nullptr ? name : numbered);
  if (queue->name == nullptr) return PARKA_NO_HOST_MEMORY;
  return queue->place.backend->open(queue, stream);
}

parka_status parka_open_queue(const parka_place *place, const parka_queue_options *options,
                              void *const *stream, parka_queue **opened) {
  static _Atomic uint64_t last_id;
  parka_queue *queue = aligned_alloc(alignof(parka_queue), sizeof *queue);
  if (queue == nullptr) return PARKA_NO_HOST_MEMORY;
  memset(queue, 0, sizeof *queue);
  queue->place = *place;
  queue->id = ++last_id;
  queue->is_async = options->async || parka_space_is_gpu(place->space);
  queue->threads = options->threads;
  queue->is_exposed = stream != nullptr;
  queue->stamp = 1; /* for what the back end adds as it opens */
  pthread_mutex_init(&queue->lock, nullptr);
  pthread_mutex_init(&queue->failure_lock, nullptr);
  const parka_status status = fill_in(queue, options->name, stream);
  if (status == PARKA_SUCCESS)
    *opened = queue;
  else
    parka_close_queue(queue);
  return status;
}

/* NOLINTNEXTLINE(misc-no-recursion): a queue's helpers have no helpers of their own. */
void parka_close_queue(parka_queue *queue) {
  parka_close_gate(queue->gate);
  if (queue->stager != nullptr) parka_close_queue(queue->stager);
  parka_pool_give(nullptr, queue->work.memory);
  parka_pool_disown(queue);
  if (queue->state != nullptr) queue->place.backend->close(queue);
  pthread_mutex_destroy(&queue->lock);
  pthread_mutex_destroy(&queue->failure_lock);
  free(queue->name);
  free(queue);
}

static parka_status create(parka_space space, int device, const parka_queue_options *options,
                           void *const *stream, parka_queue **queue) {
  if (options->threads < 0)
    return parka_fail(PARKA_ERROR_ARGUMENT, "%d threads is fewer than 0", options->threads);
  parka_place place;
  PARKA_TRY(parka_find_place(space, device, &place));
  if (stream != nullptr && !parka_space_is_gpu(place.space))
    return parka_fail(PARKA_ERROR_ARGUMENT, "%s has no streams", parka_space_name(place.space));
  PARKA_TRY(parka_tools_start());
  PARKA_TRY(parka_open_queue(&place, options, stream, queue));
  if (parka_tools_on()) parka_tools_attach(*queue);
  parka_register_queue(*queue);
  return PARKA_SUCCESS;
}

static parka_queue *create_and_report(const char *call, parka_space space, int device,
                                      const parka_queue_options *options) {
  const parka_queue_options chosen = options != nullptr ? *options : (parka_queue_options){};
  parka_queue *queue = nullptr;
  parka_report(call, chosen.name, create(space, device, &chosen, nullptr, &queue));
  return queue;
}

parka_queue *parka_queue_create(parka_space space, int device, const parka_queue_options *options) {
  return create_and_report(__func__, space, device, options);
}

parka_queue *parka_queue_create_beside(const parka_queue *other,
                                       const parka_queue_options *options) {
  if (parka_report(__func__, nullptr, parka_check_queue(other)) != PARKA_SUCCESS) return nullptr;
  return create_and_report(__func__, other->place.space, other->place.device, options);
}

parka_queue *parka_queue_wrap(parka_space space, int device, void *stream) {
  parka_queue *queue = nullptr;
  parka_report(__func__, nullptr, create(space, device, &(parka_queue_options){}, &stream, &queue));
  return queue;
}

parka_queue *parka_default_queue(void) {
  static pthread_mutex_t creation = PTHREAD_MUTEX_INITIALIZER;
  parka_queue *queue = default_queue;
  if (queue != nullptr) return queue;
  parka_status status = PARKA_SUCCESS;
  pthread_mutex_lock(&creation);
  queue = default_queue;
  if (queue == nullptr) {
    status = create(PARKA_DEFAULT_SPACE, PARKA_DEFAULT_DEVICE,
                    &(parka_queue_options){.name = "default"}, nullptr, &queue);
    default_queue = queue;
  }
  pthread_mutex_unlock(&creation);
  parka_report(__func__, nullptr, status);
  return queue;
}

static parka_status destroy(parka_queue *queue) {
  PARKA_TRY(parka_check_not_recording(queue, "destroy it"));
  if (queue == default_queue)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the default queue cannot be destroyed");
  if (queue->graphs > 0)
    return parka_fail(PARKA_ERROR_STATE, "queue '%s' still has %d graphs: destroy them first",
                      queue->name, (int)queue->graphs);
  const parka_status status = parka_wait_to_destroy(queue);
  parka_unregister_queue(queue);
  if (parka_tools_on()) parka_tools_retire(queue);
  parka_close_queue(queue);
  return status;
}

parka_status parka_queue_destroy(parka_queue *queue) {
  return queue == nullptr ? PARKA_SUCCESS : parka_report(__func__, nullptr, destroy(queue));
}

parka_status parka_check_queue(const parka_queue *queue) {
  if (queue == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "the queue is NULL");
  return parka_check_caller();
}

parka_status parka_check_not_recording(const parka_queue *queue, const char *action) {
  PARKA_TRY(parka_check_queue(queue));
  if (queue->recording == nullptr) return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_STATE, "cannot %s while queue '%s' records a graph", action,
                    queue->name);
}

static bool is_queue(const char *call, const parka_queue *queue) {
  if (queue == nullptr) parka_report(call, nullptr, parka_check_queue(queue));
  return queue != nullptr;
}

parka_space parka_queue_space(const parka_queue *queue) {
  return is_queue(__func__, queue) ? queue->place.space : PARKA_DEFAULT_SPACE;
}

int parka_queue_device(const parka_queue *queue) {
  return is_queue(__func__, queue) ? queue->place.device : PARKA_DEFAULT_DEVICE;
}

const char *parka_queue_name(const parka_queue *queue) {
  return is_queue(__func__, queue) ? queue->name : "";
}

int parka_queue_concurrency(const parka_queue *queue) {
  return is_queue(__func__, queue) ? queue->place.backend->concurrency(queue) : 0;
}

void *parka_queue_native(parka_queue *queue) {
  if (!is_queue(__func__, queue)) return nullptr;
  queue->is_exposed = true;
  return queue->native;
}

void parka_settle(parka_queue *queue, uint64_t stamp) {
  uint64_t settled = queue->settled_stamp;
  while (settled < stamp && !atomic_compare_exchange_weak(&queue->settled_stamp, &settled, stamp)) {
  }
}

bool parka_is_known_idle(const parka_queue *queue) {
  const uint64_t stamp = queue->stamp;
  return queue->is_async && !queue->is_exposed && queue->settled_stamp >= stamp;
}

parka_status parka_drain(parka_queue *queue) {
  if (parka_is_known_idle(queue)) return PARKA_SUCCESS;
  const uint64_t stamp = queue->stamp;
  PARKA_TRY(queue->place.backend->wait(queue));
  parka_settle(queue, stamp);
  return PARKA_SUCCESS;
}

parka_status parka_wait(parka_queue *queue) {
  PARKA_TRACED(status, queue, parka_drain(queue), .kind = PARKA_ACTIVITY_WAIT, .name = "wait");
  return status != PARKA_SUCCESS ? status : parka_take_failure(queue);
}

/* After a failed wait the work may still be running. If a second fails too, the device is gone. */
parka_status parka_wait_to_destroy(parka_queue *queue) {
  const parka_status status = parka_wait(queue);
  if (status != PARKA_SUCCESS) (void)parka_drain(queue);
  return status;
}

parka_status parka_fence(parka_queue *queue) {
  parka_status status = parka_check_not_recording(queue, "wait");
  if (status == PARKA_SUCCESS) status = parka_wait(queue);
  return parka_report(__func__, nullptr, status);
}

static parka_status query(parka_queue *queue, bool *idle) {
  if (idle == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "idle is NULL");
  *idle = false;
  PARKA_TRY(parka_check_queue(queue));
  *idle = parka_is_known_idle(queue);
  if (!*idle) PARKA_TRY(queue->place.backend->query(queue, idle));
  /* A program that polls may never wait, and must still learn of a failure. */
  return *idle ? parka_take_failure(queue) : PARKA_SUCCESS;
}

parka_status parka_queue_query(parka_queue *queue, bool *idle) {
  return parka_report(__func__, nullptr, query(queue, idle));
}

static parka_status call(parka_queue *queue, void (*function)(void *), void *context) {
  PARKA_TRY(parka_check_queue(queue));
  if (function == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "the function is NULL");
  PARKA_SUBMIT(status, queue,
               parka_added_host_work(queue, queue->place.backend->call(queue, function, context)),
               .kind = PARKA_ACTIVITY_CALLBACK, .name = "callback");
  return status;
}

parka_status parka_queue_call(parka_queue *queue, void (*function)(void *), void *context) {
  return parka_report(__func__, nullptr, call(queue, function, context));
}

parka_status parka_work_memory(parka_queue *queue, size_t bytes, void **memory) {
  parka_work_buffer *work = &queue->work;
  if (bytes > work->bytes) {
    /* On the host this runs in queue order, so the old buffer is idle already. */
    parka_queue *user = parka_space_is_gpu(queue->place.space) ? queue : nullptr;
    parka_pool_give(user, work->memory);
    *work = (parka_work_buffer){nullptr, 0};
    PARKA_TRY(parka_pool_take_work(queue, bytes, work));
  }
  *memory = work->memory;
  return PARKA_SUCCESS;
}
