/* Waiting for a GPU: for a queue, a marker, or a flag that a kernel sets. */
#include "gpu_backend.h"
#include "runtime/numbers.h"

/* A wait spins while the work may be short. After that it sleeps, for so small a part of the time
 * already spent that the delay does not show. */
enum {
  SPIN_NANOSECONDS = 4000000,
  SLEEP_SHARE = 64,
  LONGEST_SLEEP_NANOSECONDS = 1000000,
  FLAG_LOOKS = 1024 /* between two questions to the vendor, which only a fault makes necessary */
};

/* "Not ready" is an answer, but HIP also leaves it behind as the thread's last error. */
static parka_status answer(gpu_error error, bool *done) {
  *done = error == PARKA_GPU(Success);
  if (error != PARKA_GPU(ErrorNotReady)) return gpu_status("the device's work", error);
  if (PARKA_GPU(PeekAtLastError)() == error) (void)PARKA_GPU(GetLastError)();
  return PARKA_SUCCESS;
}

/* Waits for the event or, if there is none, the stream. A set `*flag` ends the wait too. */
static parka_status poll(gpu_stream stream, PARKA_GPU(Event_t) event, const unsigned *flag) {
  const int64_t start = parka_nanoseconds();
  for (int64_t waited = 0;; waited = parka_nanoseconds() - start) {
    const bool spins = waited < SPIN_NANOSECONDS;
    if (!spins) parka_sleep(parka_least(waited / SLEEP_SHARE, LONGEST_SLEEP_NANOSECONDS));
    for (int looks = spins ? FLAG_LOOKS : 1; flag != NULL && looks > 0; looks--) {
      if (__atomic_load_n(flag, __ATOMIC_ACQUIRE) != 0) return PARKA_SUCCESS;
      parka_relax();
    }
    bool done = false;
    PARKA_TRY(answer(event != NULL ? PARKA_GPU(EventQuery)(event) : PARKA_GPU(StreamQuery)(stream),
                     &done));
    if (done) return PARKA_SUCCESS;
  }
}

parka_status gpu_wait_for_flag(parka_queue *queue, const unsigned *flag) {
  GPU_ON_DEVICE(status, queue->place.device, poll(gpu_of(queue)->stream, NULL, flag));
  return status;
}

/* Only a synchronisation is sure to flush what kernels have printed. */
static parka_status finish(gpu_stream stream) {
  PARKA_TRY(poll(stream, NULL, NULL));
  return GPU_CALL(StreamSynchronize, stream);
}

parka_status gpu_wait(parka_queue *queue) {
  GPU_ON_DEVICE(status, queue->place.device, finish(gpu_of(queue)->stream));
  return status;
}

parka_status gpu_query(parka_queue *queue, bool *idle) {
  GPU_ON_DEVICE(status, queue->place.device,
                answer(PARKA_GPU(StreamQuery)(gpu_of(queue)->stream), idle));
  return status;
}

static parka_status record(gpu_stream stream, parka_marker *marker) {
  PARKA_GPU(Event_t) event = NULL;
  PARKA_TRY(GPU_CALL(EventCreate, &event));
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
  GPU_ON_DEVICE(status, marker->device, poll(NULL, marker->native, NULL));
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
