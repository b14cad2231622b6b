/* GPU queues: streams, the plain work on them, and graphs. */
#include <stdlib.h>
#include <string.h>

#include "gpu_backend.h"
#include "runtime/check.h"
#include "runtime/pool.h"

static parka_status set_up(parka_queue *queue, void *const *stream) {
  gpu_queue *gpu = gpu_of(queue);
  PARKA_TRY(gpu_read_device(queue->place.device, &gpu->device));
  if (stream != nullptr) {
    gpu->stream = *stream;
  } else {
    /* A blocking stream would also wait for the legacy default stream. */
    PARKA_TRY(GPU_CALL(StreamCreateWithFlags, &gpu->stream, PARKA_GPU(StreamNonBlocking)));
    gpu->owns_stream = true;
  }
  queue->native = gpu->stream;
  void *memory = nullptr;
  PARKA_TRY(parka_pool_take(queue, &gpu_pinned_memory, "signals", sizeof *gpu->signals, &memory));
  gpu->signals = memset(memory, 0, sizeof *gpu->signals);
  queue->failure = &gpu->signals->failure;
  PARKA_TRY(parka_pool_take(queue, &gpu_device_memory, "board", sizeof *gpu->board, &memory));
  gpu->board = memory;
  return gpu_memset(queue, gpu->board, 0, sizeof *gpu->board);
}

parka_status gpu_open(parka_queue *queue, void *const *stream) {
  gpu_queue *gpu = calloc(1, sizeof *gpu);
  if (gpu == nullptr) return PARKA_NO_HOST_MEMORY;
  pthread_mutex_init(&gpu->mailbox_lock, nullptr);
  pthread_rwlock_init(&gpu->capture_lock, nullptr);
  queue->state = gpu;
  GPU_ON_DEVICE(status, queue->place.device, set_up(queue, stream));
  return status;
}

void gpu_close(parka_queue *queue) {
  gpu_queue *gpu = gpu_of(queue);
  while (gpu->spare_mailboxes != nullptr) {
    gpu_mailbox *mailbox = gpu->spare_mailboxes;
    gpu->spare_mailboxes = mailbox->next;
    parka_pool_give(nullptr, mailbox);
  }
  parka_pool_give(nullptr, gpu->board);
  parka_pool_give(nullptr, gpu->signals);
  if (gpu->owns_stream) (void)PARKA_GPU(StreamDestroy)(gpu->stream);
  pthread_mutex_destroy(&gpu->mailbox_lock);
  pthread_rwlock_destroy(&gpu->capture_lock);
  free(gpu);
}

parka_status gpu_copy(parka_queue *queue, void *to, const void *from, size_t bytes) {
  GPU_ON_DEVICE(status, queue->place.device,
                GPU_CALL(MemcpyAsync, to, from, bytes, PARKA_GPU(MemcpyDefault), queue->native));
  return status;
}

parka_status gpu_memset(parka_queue *queue, void *to, int byte, size_t bytes) {
  GPU_ON_DEVICE(status, queue->place.device, GPU_CALL(MemsetAsync, to, byte, bytes, queue->native));
  return status;
}

typedef struct callback {
  parka_kept link;
  parka_queue *queue;
  void (*function)(void *);
  void *context;
  bool is_recorded;
} callback;

/* As on the host, a callback that calls Parka gets an error, and one that calls exit does not wait.
 */
static void run_callback(void *data) {
  const callback call = *(callback *)data;
  if (!call.is_recorded) free(data);
  parka_running = (parka_running_work){call.queue, nullptr};
  call.function(call.context);
  parka_running = (parka_running_work){nullptr, nullptr};
}

parka_status gpu_call(parka_queue *queue, void (*function)(void *), void *context) {
  parka_graph *graph = queue->recording;
  callback *call = malloc(sizeof *call);
  if (call == nullptr) return PARKA_NO_HOST_MEMORY;
  *call = (callback){{nullptr}, queue, function, context, graph != nullptr};
  GPU_ON_DEVICE(
      status, queue->place.device,
      gpu_status("adding a callback", vendor_call_host(queue->native, run_callback, call)));
  if (status != PARKA_SUCCESS)
    free(call);
  else if (graph != nullptr)
    parka_graph_keep(graph, &call->link);
  return status; /* NOLINT(clang-analyzer-unix.Malloc): the callback frees it. */
}

/* Relaxed capture leaves other threads, and the allocation of work memory, free to go on. */
static parka_status begin_capture(gpu_queue *gpu) {
  PARKA_GPU(Event_t) event = nullptr;
  PARKA_TRY(gpu_status("creating an event", vendor_create_event(&event)));
  parka_status status = GPU_CALL(EventRecord, event, gpu->stream);
  if (status == PARKA_SUCCESS)
    status = GPU_CALL(StreamBeginCapture, gpu->stream, PARKA_GPU(StreamCaptureModeRelaxed));
  if (status == PARKA_SUCCESS)
    gpu->before_capture = event;
  else
    (void)PARKA_GPU(EventDestroy)(event);
  return status;
}

parka_status gpu_begin_graph(parka_queue *queue) {
  gpu_queue *gpu = gpu_of(queue);
  pthread_rwlock_wrlock(&gpu->capture_lock);
  GPU_ON_DEVICE(status, queue->place.device, begin_capture(gpu));
  pthread_rwlock_unlock(&gpu->capture_lock);
  return status;
}

static parka_status end_capture(gpu_queue *gpu, void **graph) {
  PARKA_GPU(Graph_t) captured = nullptr;
  PARKA_GPU(GraphExec_t) executable = nullptr;
  PARKA_TRY(GPU_CALL(StreamEndCapture, gpu->stream, &captured));
  const parka_status status = GPU_CALL(GraphInstantiateWithFlags, &executable, captured, 0);
  (void)PARKA_GPU(GraphDestroy)(captured);
  if (status == PARKA_SUCCESS) *graph = executable;
  return status;
}

parka_status gpu_end_graph(parka_queue *queue, void **graph) {
  gpu_queue *gpu = gpu_of(queue);
  parka_status status = PARKA_SUCCESS;
  pthread_rwlock_wrlock(&gpu->capture_lock);
  /* A stream left capturing could never run work again. */
  GPU_TIDY_ON_DEVICE(queue->place.device, status = end_capture(gpu, graph));
  (void)PARKA_GPU(EventDestroy)(gpu->before_capture);
  gpu->before_capture = nullptr;
  pthread_rwlock_unlock(&gpu->capture_lock);
  return status;
}

parka_status gpu_replay(parka_queue *queue, void *graph) {
  GPU_ON_DEVICE(status, queue->place.device, GPU_CALL(GraphLaunch, graph, gpu_of(queue)->stream));
  return status;
}

void gpu_destroy_graph(void *graph) { (void)PARKA_GPU(GraphExecDestroy)(graph); }
