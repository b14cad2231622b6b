/* GPU queues: streams, the plain work on them, and graphs. */
#include <stdlib.h>
#include <string.h>

#include "gpu_backend.h"
#include "runtime/pool.h"

/* A blocking stream would also wait for the legacy default stream. */
static parka_status create_stream(gpu_stream *stream) {
  return GPU_CALL(StreamCreateWithFlags, stream, PARKA_GPU(StreamNonBlocking));
}

static parka_status set_up(parka_queue *queue, void *const *stream) {
  gpu_queue *gpu = gpu_of(queue);
  PARKA_TRY(gpu_read_device(queue->place.device, &gpu->device));
  if (stream != NULL) {
    gpu->stream = *stream;
  } else {
    PARKA_TRY(create_stream(&gpu->stream));
    gpu->owns_stream = true;
  }
  queue->native = gpu->stream;
  void *memory = NULL;
  PARKA_TRY(parka_pool_take(queue, &gpu_pinned_memory, "signals", sizeof *gpu->signals, &memory));
  gpu->signals = memset(memory, 0, sizeof *gpu->signals);
  queue->failure = &gpu->signals->failure;
  PARKA_TRY(parka_pool_take(queue, &gpu_device_memory, "board", sizeof *gpu->board, &memory));
  gpu->board = memory;
  return gpu_memset(queue, gpu->board, 0, sizeof *gpu->board);
}

parka_status gpu_open(parka_queue *queue, void *const *stream) {
  gpu_queue *gpu = calloc(1, sizeof *gpu);
  if (gpu == NULL) return PARKA_NO_HOST_MEMORY;
  pthread_mutex_init(&gpu->mailbox_lock, NULL);
  queue->state = gpu;
  GPU_ON_DEVICE(status, queue->place.device, set_up(queue, stream));
  return status;
}

void gpu_close(parka_queue *queue) {
  gpu_queue *gpu = gpu_of(queue);
  while (gpu->spare_mailboxes != NULL) {
    gpu_mailbox *mailbox = gpu->spare_mailboxes;
    gpu->spare_mailboxes = mailbox->next;
    parka_pool_give(NULL, mailbox);
  }
  parka_pool_give(NULL, gpu->board);
  parka_pool_give(NULL, gpu->signals);
  if (gpu->capture != NULL) (void)PARKA_GPU(StreamDestroy)(gpu->capture);
  if (gpu->owns_stream) (void)PARKA_GPU(StreamDestroy)(gpu->stream);
  pthread_mutex_destroy(&gpu->mailbox_lock);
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

parka_status gpu_call(parka_queue *queue, void (*function)(void *), void *context) {
  GPU_ON_DEVICE(
      status, queue->place.device,
      gpu_status("adding a callback", vendor_call_host(queue->native, function, context)));
  return status;
}

/* Relaxed capture leaves other threads, and the allocation of work memory, free to go on. */
static parka_status begin_capture(parka_queue *queue) {
  gpu_queue *gpu = gpu_of(queue);
  if (gpu->capture == NULL) PARKA_TRY(create_stream(&gpu->capture));
  PARKA_TRY(GPU_CALL(StreamBeginCapture, gpu->capture, PARKA_GPU(StreamCaptureModeRelaxed)));
  __atomic_store_n(&queue->native, gpu->capture, __ATOMIC_RELAXED);
  return PARKA_SUCCESS;
}

parka_status gpu_begin_graph(parka_queue *queue) {
  GPU_ON_DEVICE(status, queue->place.device, begin_capture(queue));
  return status;
}

static parka_status end_capture(gpu_queue *gpu, void **graph) {
  PARKA_GPU(Graph_t) captured = NULL;
  PARKA_GPU(GraphExec_t) executable = NULL;
  PARKA_TRY(GPU_CALL(StreamEndCapture, gpu->capture, &captured));
  const parka_status status = GPU_CALL(GraphInstantiateWithFlags, &executable, captured, 0);
  (void)PARKA_GPU(GraphDestroy)(captured);
  if (status == PARKA_SUCCESS) *graph = executable;
  return status;
}

parka_status gpu_end_graph(parka_queue *queue, void **graph) {
  __atomic_store_n(&queue->native, gpu_of(queue)->stream, __ATOMIC_RELAXED);
  /* A stream left capturing could never record again. */
  parka_status status = PARKA_SUCCESS;
  GPU_TIDY_ON_DEVICE(queue->place.device, status = end_capture(gpu_of(queue), graph));
  return status;
}

parka_status gpu_replay(parka_queue *queue, void *graph) {
  GPU_ON_DEVICE(status, queue->place.device, GPU_CALL(GraphLaunch, graph, gpu_of(queue)->stream));
  return status;
}

void gpu_destroy_graph(void *graph) { (void)PARKA_GPU(GraphExecDestroy)(graph); }
