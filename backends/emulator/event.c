/* Events. */
#include <sched.h>
#include <stdlib.h>
#include <time.h>

#include "internal.h"

/* One recording of an event. Waits keep it after the event has moved on. */
typedef struct moment {
  int references;
  bool is_reached;
  struct timespec time;
} moment;

struct emulator_event {
  int device;
  moment *latest;
};

/* Called with the lock held. */
static void let_go(moment *point) {
  if (point != nullptr && --point->references == 0) free(point);
}

static void arrive(void *data, [[maybe_unused]] int device) {
  moment *point = *(moment **)data;
  pthread_mutex_lock(&stream_lock);
  clock_gettime(CLOCK_MONOTONIC, &point->time);
  point->is_reached = true;
  let_go(point);
  pthread_mutex_unlock(&stream_lock);
}

static void await(void *data, [[maybe_unused]] int device) {
  moment *point = *(moment **)data;
  pthread_mutex_lock(&stream_lock);
  while (!point->is_reached) pthread_cond_wait(&progress, &stream_lock);
  let_go(point);
  pthread_mutex_unlock(&stream_lock);
}

static void submit_moment(hipStream_t stream, void (*run)(void *, int), moment *point) {
  task *item = new_task(run, &point, sizeof(moment *));
  item->survives_faults = true;
  submit(stream, item);
}

/* An event that was never recorded counts as reached. */
static moment read_event(hipEvent_t event) {
  pthread_mutex_lock(&stream_lock);
  const moment point = event->latest != nullptr ? *event->latest : (moment){.is_reached = true};
  pthread_mutex_unlock(&stream_lock);
  return point;
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags) {
  RETURN_ON_ERROR(enter(__func__));
  REQUIRE(flags == hipEventReleaseToSystem, hipErrorInvalidValue);
  *event = allocate_zeros(sizeof **event);
  (*event)->device = current_device;
  live_objects++;
  return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) {
  const hipError_t error = enter(__func__);
  REQUIRE(event != nullptr, hipErrorInvalidHandle);
  pthread_mutex_lock(&stream_lock);
  let_go(event->latest);
  pthread_mutex_unlock(&stream_lock);
  free(event);
  live_objects--;
  return remember(error);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  REQUIRE(event != nullptr && event->device == stream->device, hipErrorInvalidHandle);
  REQUIRE(stream->capture == nullptr, hipErrorStreamCaptureUnsupported);
  moment *point = allocate_zeros(sizeof *point);
  point->references = 2;
  pthread_mutex_lock(&stream_lock);
  let_go(event->latest);
  event->latest = point;
  pthread_mutex_unlock(&stream_lock);
  submit_moment(stream, arrive, point);
  return hipSuccess;
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event,
                              [[maybe_unused]] unsigned flags) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  REQUIRE(event != nullptr, hipErrorInvalidHandle);
  REQUIRE(stream->capture == nullptr, hipErrorStreamCaptureUnsupported);
  pthread_mutex_lock(&stream_lock);
  moment *point = event->latest;
  if (point != nullptr) point->references++;
  pthread_mutex_unlock(&stream_lock);
  if (point != nullptr) submit_moment(stream, await, point);
  return hipSuccess;
}

hipError_t hipEventQuery(hipEvent_t event) {
  RETURN_ON_ERROR(enter(__func__));
  REQUIRE(event != nullptr, hipErrorInvalidHandle);
  const bool is_reached = read_event(event).is_reached;
  RETURN_ON_ERROR(fault_of(event->device));
  if (!is_reached) sched_yield();
  return remember(is_reached ? hipSuccess : hipErrorNotReady);
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t stop) {
  RETURN_ON_ERROR(enter(__func__));
  REQUIRE(start != nullptr && stop != nullptr && start->device == stop->device,
          hipErrorInvalidHandle);
  const moment from = read_event(start);
  const moment to = read_event(stop);
  REQUIRE(from.references > 0 && to.references > 0, hipErrorInvalidHandle);
  REQUIRE(from.is_reached && to.is_reached, hipErrorNotReady);
  *milliseconds = (float)(1e3 * (double)(to.time.tv_sec - from.time.tv_sec) +
                          1e-6 * (double)(to.time.tv_nsec - from.time.tv_nsec));
  return hipSuccess;
}
