/* Streams. Each runs its tasks in order, on a host thread of its own. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

pthread_mutex_t stream_lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t progress = PTHREAD_COND_INITIALIZER;
static hipStream_t streams;

task *new_task(void (*run)(void *, int), const void *data, size_t bytes) {
  task *item = allocate_zeros(sizeof *item + bytes);
  item->run = run;
  item->bytes = bytes;
  memcpy(item->data, data, bytes);
  return item;
}

void append(task_list *list, task *item) {
  *(list->first == nullptr ? &list->first : &list->last->next) = item;
  list->last = item;
}

static void *serve(void *context) {
  hipStream_t stream = context;
  pthread_mutex_lock(&stream_lock);
  while (stream->tasks.first != nullptr || !stream->is_closing) {
    task *item = stream->tasks.first;
    if (item == nullptr) {
      pthread_cond_wait(&stream->has_work, &stream_lock);
      continue;
    }
    pthread_mutex_unlock(&stream_lock);
    if (item->survives_faults || fault_of(stream->device) == hipSuccess)
      item->run(item->data, stream->device);
    pthread_mutex_lock(&stream_lock);
    stream->tasks.first = item->next;
    stream->done++;
    free(item);
    pthread_cond_broadcast(&progress);
  }
  pthread_mutex_unlock(&stream_lock);
  return nullptr;
}

/* Called with the lock held. */
static hipStream_t start_stream(void) {
  hipStream_t stream = allocate_zeros(sizeof *stream);
  stream->device = current_device;
  pthread_cond_init(&stream->has_work, nullptr);
  insist(pthread_create(&stream->thread, nullptr, serve, stream) == 0, "out of threads");
  stream->next = streams;
  streams = stream;
  return stream;
}

hipError_t resolve(hipStream_t *stream) {
  static hipStream_t defaults[DEVICES];
  if (*stream == nullptr) {
    pthread_mutex_lock(&stream_lock);
    if (defaults[current_device] == nullptr) defaults[current_device] = start_stream();
    *stream = defaults[current_device];
    pthread_mutex_unlock(&stream_lock);
  }
  return fault_of((*stream)->device);
}

void submit(hipStream_t stream, task *item) {
  pthread_mutex_lock(&stream_lock);
  if (stream->capture != nullptr) {
    append(&stream->capture->tasks, item);
  } else {
    append(&stream->tasks, item);
    stream->added++;
    pthread_cond_signal(&stream->has_work);
  }
  pthread_mutex_unlock(&stream_lock);
}

hipError_t drain(hipStream_t stream) {
  pthread_mutex_lock(&stream_lock);
  for (const uint64_t goal = stream->added; stream->done < goal;)
    pthread_cond_wait(&progress, &stream_lock);
  pthread_mutex_unlock(&stream_lock);
  return remember(fault_of(stream->device));
}

static void count_down(void *data, [[maybe_unused]] int device) {
  atomic_int *left = *(atomic_int **)data;
  --*left;
}

/* Streams may be destroyed meanwhile, so each reports in by a task. */
void drain_device(int device) {
  atomic_int count = 0;
  atomic_int *left = &count;
  pthread_mutex_lock(&stream_lock);
  for (hipStream_t stream = streams; stream != nullptr; stream = stream->next) {
    if (stream->device != device || stream->tasks.first == nullptr) continue;
    task *item = new_task(count_down, &left, sizeof left);
    item->survives_faults = true;
    append(&stream->tasks, item);
    stream->added++;
    count++;
  }
  while (count > 0) pthread_cond_wait(&progress, &stream_lock);
  pthread_mutex_unlock(&stream_lock);
}

hipError_t hipDeviceSynchronize(void) {
  RETURN_ON_ERROR(enter(__func__));
  drain_device(current_device);
  return remember(fault_of(current_device));
}

hipError_t hipStreamCreateWithFlags(hipStream_t *created, unsigned flags) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(fault_of(current_device));
  /* Streams that synchronise with the default one are not emulated. */
  REQUIRE(flags == hipStreamNonBlocking, hipErrorInvalidValue);
  pthread_mutex_lock(&stream_lock);
  *created = start_stream();
  pthread_mutex_unlock(&stream_lock);
  live_objects++;
  return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  const hipError_t error = enter(__func__);
  REQUIRE(stream != nullptr, hipErrorInvalidHandle);
  pthread_mutex_lock(&stream_lock);
  stream->is_closing = true;
  pthread_cond_signal(&stream->has_work);
  pthread_mutex_unlock(&stream_lock);
  pthread_join(stream->thread, nullptr);

  pthread_mutex_lock(&stream_lock);
  hipStream_t *link = &streams;
  while (*link != stream) link = &(*link)->next;
  *link = stream->next;
  pthread_mutex_unlock(&stream_lock);
  if (stream->capture != nullptr) (void)hipGraphDestroy(stream->capture);
  pthread_cond_destroy(&stream->has_work);
  free(stream);
  live_objects--;
  return remember(error);
}

hipError_t hipStreamQuery(hipStream_t stream) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  REQUIRE(stream->capture == nullptr, hipErrorStreamCaptureUnsupported);
  pthread_mutex_lock(&stream_lock);
  const bool is_idle = stream->tasks.first == nullptr;
  pthread_mutex_unlock(&stream_lock);
  /* A caller that spins may have the core that the stream needs. */
  if (!is_idle) sched_yield();
  return remember(is_idle ? fault_of(stream->device) : hipErrorNotReady);
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  REQUIRE(stream->capture == nullptr, hipErrorStreamCaptureUnsupported);
  return drain(stream);
}

typedef struct callback {
  void (*function)(void *);
  void *context;
} callback;

static void run_callback(void *data, [[maybe_unused]] int device) {
  const callback *job = data;
  is_in_callback = true;
  job->function(job->context);
  is_in_callback = false;
}

hipError_t hipLaunchHostFunc(hipStream_t stream, void (*function)(void *), void *context) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  submit(stream, new_task(run_callback, &(callback){function, context}, sizeof(callback)));
  return hipSuccess;
}
