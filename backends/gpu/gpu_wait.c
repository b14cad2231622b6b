/* Waiting for a GPU: for a queue, a marker, or a result that a kernel posts. */
#include "gpu_backend.h"
#include "runtime/numbers.h"

/* A wait spins while the work may be short. After that it sleeps, for so small a part of the time
 * already spent that the delay does not show. */
enum {
  SPIN_NANOSECONDS = 4000000,
  SLEEP_SHARE = 64,
  LONGEST_SLEEP_NANOSECONDS = 1000000,
  SIGNAL_LOOKS = 1024 /* between two questions to the vendor, which only a fault makes necessary */
};

/* "Not ready" is an answer, but HIP also leaves it behind as the thread's last error. */
static parka_status answer(gpu_error error, bool *done) {
  *done = error == PARKA_GPU(Success);
  if (error != PARKA_GPU(ErrorNotReady)) return gpu_status("the device's work", error);
  if (PARKA_GPU(PeekAtLastError)() == error) (void)PARKA_GPU(GetLastError)();
  return PARKA_SUCCESS;
}

static parka_status ask_stream(gpu_queue *gpu, bool *idle) {
  pthread_rwlock_rdlock(&gpu->capture_lock);
  const gpu_error error = gpu->before_capture != nullptr
                              ? PARKA_GPU(EventQuery)(gpu->before_capture)
                              : PARKA_GPU(StreamQuery)(gpu->stream);
  pthread_rwlock_unlock(&gpu->capture_lock);
  return answer(error, idle);
}

/* What a wait ends on: a queue's stream, or else an event. Pinned memory tells sooner. */
typedef struct awaited {
  gpu_queue *gpu;
  PARKA_GPU(Event_t) event;
  const uint64_t *notice;
  size_t words;
  const uint32_t *last_fence;
  uint32_t fence;
} awaited;

static bool is_signalled(const awaited *what) {
  if (what->last_fence != nullptr)
    return (int32_t)(__atomic_load_n(what->last_fence, __ATOMIC_ACQUIRE) - what->fence) >= 0;
  uint64_t marks = PARKA_IMPL_NOTICE_MARK;
  for (size_t k = 0; k < what->words && marks != 0; k++)
    marks &= __atomic_load_n(&what->notice[k], __ATOMIC_ACQUIRE);
  return marks != 0;
}

static parka_status poll(const awaited *what) {
  const bool has_signal = what->last_fence != nullptr || what->words > 0;
  const int64_t start = parka_nanoseconds();
  for (int64_t waited = 0;; waited = parka_nanoseconds() - start) {
    const bool spins = waited < SPIN_NANOSECONDS;
    if (!spins) parka_sleep(parka_least(waited / SLEEP_SHARE, LONGEST_SLEEP_NANOSECONDS));
    for (int looks = spins ? SIGNAL_LOOKS : 1; has_signal && looks > 0; looks--) {
      if (is_signalled(what)) return PARKA_SUCCESS;
      parka_relax();
    }
    bool done = false;
    PARKA_TRY(what->gpu != nullptr ? ask_stream(what->gpu, &done)
                                   : answer(PARKA_GPU(EventQuery)(what->event), &done));
    if (done) return PARKA_SUCCESS;
  }
}

/* Only a synchronisation flushes what kernels have printed. A user who has the stream may also
 * expect the vendor to call it idle from here on. */
static parka_status finish(parka_queue *queue, const awaited *what) {
  PARKA_TRY(poll(what));
  const bool has_printed = __atomic_load_n(&queue->failure->has_printed, __ATOMIC_ACQUIRE) != 0;
  if (!has_printed && !queue->is_exposed && !VENDOR_MUST_SYNCHRONIZE) return PARKA_SUCCESS;
  if (has_printed) __atomic_store_n(&queue->failure->has_printed, 0U, __ATOMIC_RELEASE);
  gpu_queue *gpu = what->gpu;
  pthread_rwlock_rdlock(&gpu->capture_lock);
  const parka_status status =
      gpu->before_capture != nullptr ? PARKA_SUCCESS : GPU_CALL(StreamSynchronize, gpu->stream);
  pthread_rwlock_unlock(&gpu->capture_lock);
  return status;
}

parka_status gpu_wait_for_notice(parka_queue *queue, const uint64_t *words, size_t count) {
  const awaited what = {.gpu = gpu_of(queue), .notice = words, .words = count};
  GPU_ON_DEVICE(status, queue->place.device, finish(queue, &what));
  return status;
}

/* Two threads' numbers may land out of order. The later one still follows the work of both. */
static parka_status fence(parka_queue *queue) {
  gpu_queue *gpu = gpu_of(queue);
  awaited what = {.gpu = gpu, .fence = ++gpu->fences};
  pthread_rwlock_rdlock(&gpu->capture_lock);
  if (!queue->is_exposed && gpu->before_capture == nullptr &&
      vendor_write_word(gpu->stream, &gpu->signals->last_fence, what.fence))
    what.last_fence = &gpu->signals->last_fence;
  pthread_rwlock_unlock(&gpu->capture_lock);
  return finish(queue, &what);
}

parka_status gpu_wait(parka_queue *queue) {
  GPU_ON_DEVICE(status, queue->place.device, fence(queue));
  return status;
}

parka_status gpu_query(parka_queue *queue, bool *idle) {
  GPU_ON_DEVICE(status, queue->place.device, ask_stream(gpu_of(queue), idle));
  return status;
}

static parka_status record(gpu_stream stream, parka_marker *marker) {
  PARKA_GPU(Event_t) event = nullptr;
  PARKA_TRY(gpu_status("creating an event", vendor_create_event(&event)));
  marker->native = event;
  return GPU_CALL(EventRecord, event, stream);
}

parka_status gpu_mark(parka_queue *queue, parka_marker *marker) {
  GPU_ON_DEVICE(status, queue->place.device, record(gpu_of(queue)->stream, marker));
  return status;
}

parka_status gpu_await(parka_queue *queue, parka_marker *marker) {
  GPU_ON_DEVICE(status, queue->place.device,
                GPU_CALL(StreamWaitEvent, gpu_of(queue)->stream, marker->native, 0));
  return status;
}

parka_status gpu_wait_marker(parka_marker *marker) {
  GPU_ON_DEVICE(status, marker->device, poll(&(awaited){.event = marker->native}));
  return status;
}

parka_status gpu_query_marker(parka_marker *marker, bool *reached) {
  GPU_ON_DEVICE(status, marker->device, answer(PARKA_GPU(EventQuery)(marker->native), reached));
  return status;
}

parka_status gpu_elapsed(const parka_marker *start, const parka_marker *stop, double *seconds) {
  float milliseconds = 0;
  GPU_ON_DEVICE(status, start->device,
                GPU_CALL(EventElapsedTime, &milliseconds, start->native, stop->native));
  *seconds = 1e-3 * (double)milliseconds;
  return status;
}

void gpu_destroy_marker(parka_marker *marker) { (void)PARKA_GPU(EventDestroy)(marker->native); }
