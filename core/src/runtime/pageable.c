/* A vendor's runtime moves pageable memory through its own pinned buffer with one thread, at a
 * third of the link's speed. Large copies go through ours instead, with all threads, while the link
 * carries the next piece. */
#include "runtime/pageable.h"

#include "runtime/marker.h"
#include "runtime/memory.h"
#include "runtime/numbers.h"
#include "runtime/pool.h"
#include "runtime/tools.h"

enum { BUFFERS = 3, LEAST_THREADS = 4 };
constexpr size_t LEAST_STAGED_BYTES = 8 * PARKA_MIB;

typedef struct pipeline {
  parka_queue *queue;
  char *to;
  const char *from;
  size_t bytes, piece_bytes;
  char *buffers;
  parka_marker *transfers[BUFFERS]; /* the latest of each buffer */
} pipeline;

static char *buffer_of(const pipeline *copy, size_t piece) {
  return copy->buffers + piece % BUFFERS * copy->piece_bytes;
}

static size_t bytes_of(const pipeline *copy, size_t piece) {
  const size_t left = copy->bytes - piece * copy->piece_bytes;
  return left < copy->piece_bytes ? left : copy->piece_bytes;
}

static parka_status transfer(pipeline *copy, size_t piece, void *to, const void *from) {
  PARKA_TRY(copy->queue->place.backend->copy(copy->queue, to, from, bytes_of(copy, piece)));
  parka_marker **marker = &copy->transfers[piece % BUFFERS];
  parka_release_marker(*marker);
  *marker = nullptr;
  return parka_mark(copy->queue, marker);
}

/* Waits for the piece's buffer, then fills or empties it. */
static parka_status stage(pipeline *copy, size_t piece, void *to, const void *from) {
  parka_marker *marker = copy->transfers[piece % BUFFERS];
  if (marker != nullptr) PARKA_TRY(marker->backend->wait_marker(marker));
  parka_queue *stager = copy->queue->stager;
  pthread_mutex_lock(&stager->lock);
  const parka_status status = stager->place.backend->copy(stager, to, from, bytes_of(copy, piece));
  pthread_mutex_unlock(&stager->lock);
  return status;
}

static parka_status upload(pipeline *copy, size_t pieces) {
  for (size_t k = 0; k < pieces; k++) {
    PARKA_TRY(stage(copy, k, buffer_of(copy, k), copy->from + k * copy->piece_bytes));
    PARKA_TRY(transfer(copy, k, copy->to + k * copy->piece_bytes, buffer_of(copy, k)));
  }
  return PARKA_SUCCESS;
}

static parka_status download(pipeline *copy, size_t pieces) {
  for (size_t k = 0, started = 0; k < pieces; k++) {
    for (; started < pieces && started < k + BUFFERS; started++)
      PARKA_TRY(transfer(copy, started, buffer_of(copy, started),
                         copy->from + started * copy->piece_bytes));
    PARKA_TRY(stage(copy, k, copy->to + k * copy->piece_bytes, buffer_of(copy, k)));
  }
  return PARKA_SUCCESS;
}

static parka_status run_pipeline(pipeline *copy, bool is_upload) {
  parka_queue *queue = copy->queue;
  /* Each piece costs a fork, and the first and last overlap nothing. */
  copy->piece_bytes = (copy->bytes >= 96 * PARKA_MIB ? 16 : 4) * PARKA_MIB;
  void *buffers = nullptr;
  PARKA_TRY(parka_pool_take(queue, queue->place.backend->pinned_memory, "staging",
                            BUFFERS * copy->piece_bytes, &buffers));
  copy->buffers = buffers;
  const size_t pieces = parka_round_up(copy->bytes, copy->piece_bytes) / copy->piece_bytes;
  parka_status status = is_upload ? upload(copy, pieces) : download(copy, pieces);
  for (int b = 0; b < BUFFERS; b++) parka_release_marker(copy->transfers[b]);
  parka_pool_give(queue, buffers);
  /* Then the next copy finds the buffers free, and needs no others. */
  if (status == PARKA_SUCCESS) status = parka_drain(queue);
  return status;
}

parka_status parka_open_stager(parka_queue *queue) {
  if (queue->stager != nullptr) return PARKA_SUCCESS;
  parka_place place;
  if (parka_find_place(PARKA_OPENMP, 0, &place) != PARKA_SUCCESS)
    PARKA_TRY(parka_find_place(PARKA_SERIAL, 0, &place));
  const parka_queue_options options = {.name = "pageable memory"};
  PARKA_TRY(parka_open_queue(&place, &options, nullptr, &queue->stager));
  if (parka_tools_on()) parka_tools_attach(queue->stager);
  return PARKA_SUCCESS;
}

parka_status parka_copy_on_gpu(parka_queue *queue, void *to, const void *from, size_t bytes) {
  const bool is_large = bytes >= LEAST_STAGED_BYTES;
  const bool awaits_host = queue->settled_stamp < queue->host_work_stamp;
  if (queue->recording == nullptr && (is_large || awaits_host)) {
    const parka_memory_kind source = parka_kind_of(queue, from);
    const parka_memory_kind target = parka_kind_of(queue, to);
    /* A pageable source may be read at once, ahead of the host work that is to write it. */
    if (source == PARKA_MEMORY_HOST && awaits_host) PARKA_TRY(parka_drain(queue));
    const bool is_upload = source == PARKA_MEMORY_HOST && target == PARKA_MEMORY_DEVICE;
    const bool is_download = source == PARKA_MEMORY_DEVICE && target == PARKA_MEMORY_HOST;
    if (is_large && (is_upload || is_download)) {
      PARKA_TRY(parka_open_stager(queue));
      if (queue->stager->place.backend->concurrency(queue->stager) >= LEAST_THREADS)
        return run_pipeline(&(pipeline){queue, to, from, bytes, 0, nullptr, {nullptr}}, is_upload);
    }
  }
  return queue->place.backend->copy(queue, to, from, bytes);
}
