#include <parka/event.h>

#include <stdlib.h>

#include "runtime/check.h"
#include "runtime/gate.h"
#include "runtime/marker.h"
#include "runtime/registry.h"
#include "runtime/tools.h"

struct parka_event {
  pthread_mutex_t lock;
  parka_marker *marker; /* nullptr until the first record */
};

parka_event *parka_event_create(void) {
  parka_event *event = calloc(1, sizeof *event);
  if (event == nullptr)
    parka_report(__func__, nullptr, PARKA_NO_HOST_MEMORY);
  else
    pthread_mutex_init(&event->lock, nullptr);
  return event;
}

void parka_event_destroy(parka_event *event) {
  if (event == nullptr) return;
  parka_release_marker(event->marker);
  pthread_mutex_destroy(&event->lock);
  free(event);
}

#define NULL_EVENT parka_fail(PARKA_ERROR_ARGUMENT, "the event is NULL")

/* The event's present marker, which may be null. The caller releases it. */
static parka_status borrow(parka_event *event, parka_marker **marker) {
  if (event == nullptr) return NULL_EVENT;
  pthread_mutex_lock(&event->lock);
  *marker = parka_retain_marker(event->marker);
  pthread_mutex_unlock(&event->lock);
  return PARKA_SUCCESS;
}

static parka_status mark(parka_queue *queue, parka_marker **marker) {
  PARKA_TRY(parka_check_not_recording(queue, "record an event"));
  pthread_mutex_lock(&queue->lock);
  const parka_status status = parka_mark(queue, marker);
  pthread_mutex_unlock(&queue->lock);
  return status;
}

static parka_status record(parka_queue *queue, parka_event *event) {
  if (event == nullptr) return NULL_EVENT;
  parka_marker *marker = nullptr;
  PARKA_TRY(mark(queue, &marker));
  pthread_mutex_lock(&event->lock);
  parka_marker *earlier = event->marker;
  event->marker = marker;
  pthread_mutex_unlock(&event->lock);
  parka_release_marker(earlier);
  return PARKA_SUCCESS;
}

parka_status parka_event_record(parka_queue *queue, parka_event *event) {
  return parka_report(__func__, nullptr, record(queue, event));
}

static parka_status await(parka_queue *queue, parka_marker *marker) {
  PARKA_TRY(parka_check_not_recording(queue, "wait for an event"));
  if (marker == nullptr) return PARKA_SUCCESS;
  const parka_backend *backend = queue->place.backend;
  const bool is_foreign = parka_space_is_gpu(queue->place.space) && marker->backend != backend;
  pthread_mutex_lock(&queue->lock);
  const parka_status status = parka_added_host_work(
      queue, is_foreign ? parka_await_at_gate(queue, marker) : backend->await(queue, marker));
  pthread_mutex_unlock(&queue->lock);
  return status;
}

parka_status parka_queue_wait_event(parka_queue *queue, parka_event *event) {
  parka_marker *marker = nullptr;
  parka_status status = borrow(event, &marker);
  if (status == PARKA_SUCCESS) status = await(queue, marker);
  parka_release_marker(marker);
  return parka_report(__func__, nullptr, status);
}

parka_status parka_queue_wait_for(parka_queue *queue, parka_queue *other) {
  parka_marker *marker = nullptr;
  parka_status status = mark(other, &marker);
  if (status == PARKA_SUCCESS) status = await(queue, marker);
  parka_release_marker(marker);
  return parka_report(__func__, nullptr, status);
}

/* Tells the marker's queue, which may be gone, how far it has come, and takes its failure. */
static parka_status note_reached(parka_queue *queue, void *context) {
  const parka_marker *marker = context;
  if (queue->id != marker->queue_id) return PARKA_SUCCESS;
  parka_settle(queue, marker->stamp);
  return parka_take_failure(queue);
}

static parka_status wait_for(parka_marker *marker) {
  if (marker == nullptr) return PARKA_SUCCESS;
  PARKA_TRACED(status, nullptr, marker->backend->wait_marker(marker), .kind = PARKA_ACTIVITY_WAIT,
               .name = "wait for event");
  return status != PARKA_SUCCESS ? status : parka_visit_queues(note_reached, marker);
}

parka_status parka_event_wait(parka_event *event) {
  parka_marker *marker = nullptr;
  parka_status status = borrow(event, &marker);
  if (status == PARKA_SUCCESS) status = wait_for(marker);
  parka_release_marker(marker);
  return parka_report(__func__, nullptr, status);
}

parka_status parka_event_query(parka_event *event, bool *reached) {
  parka_marker *marker = nullptr;
  parka_status status = reached == nullptr ? parka_fail(PARKA_ERROR_ARGUMENT, "reached is NULL")
                                           : borrow(event, &marker);
  if (reached != nullptr) *reached = status == PARKA_SUCCESS;
  if (marker != nullptr) {
    status = marker->backend->query_marker(marker, reached);
    if (status == PARKA_SUCCESS && *reached) status = parka_visit_queues(note_reached, marker);
    parka_release_marker(marker);
  }
  return parka_report(__func__, nullptr, status);
}

static parka_status elapsed(parka_marker *start, parka_marker *stop, double *seconds) {
  if (seconds == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "seconds is NULL");
  if (start == nullptr || stop == nullptr)
    return parka_fail(PARKA_ERROR_STATE, "an event has not been recorded");
  if (start->backend->elapsed != stop->backend->elapsed || start->device != stop->device)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the events were recorded on different devices");
  PARKA_TRY(wait_for(start));
  PARKA_TRY(wait_for(stop));
  return start->backend->elapsed(start, stop, seconds);
}

parka_status parka_event_elapsed(parka_event *start, parka_event *stop, double *seconds) {
  parka_marker *from = nullptr;
  parka_marker *to = nullptr;
  parka_status status = borrow(start, &from);
  if (status == PARKA_SUCCESS) status = borrow(stop, &to);
  if (status == PARKA_SUCCESS) status = elapsed(from, to, seconds);
  parka_release_marker(from);
  parka_release_marker(to);
  return parka_report(__func__, nullptr, status);
}
