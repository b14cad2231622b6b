/* Sends and receives. A start leaves nothing for Parka to post later, so it can deadlock only
 * where the same MPI_Isend and MPI_Irecv would. */
#include <stdlib.h>

#include "calls.h"
#include "runtime/numbers.h"
#include "staging.h"

typedef struct transfer {
  parka_mpi_message message; /* as MPI sees it */
  void *buffer;              /* the user's */
  bool is_staged;
  MPI_Request request;
} transfer;

struct parka_mpi_request {
  parka_queue *queue;
  char *pinned; /* one block for all the staged messages */
  int count;
  transfer transfers[];
};

static parka_status check_message(const parka_mpi_group *group, parka_queue *queue,
                                  const parka_mpi_message *message, int index) {
  if (message->peer < 0 || message->peer >= group->size)
    return parka_raise(group->call, PARKA_ERROR_ARGUMENT,
                       "message %d names rank %d, and the ranks are 0 to %d", index, message->peer,
                       group->size - 1);
  const int *last_tag = nullptr;
  int is_set = 0;
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &last_tag, &is_set);
  if (message->tag < 0 || message->tag > *last_tag)
    return parka_raise(group->call, PARKA_ERROR_ARGUMENT,
                       "message %d has tag %d, and the tags are 0 to %d", index, message->tag,
                       *last_tag);
  return parka_mpi_check_range(group->call, queue, message->buffer, message->bytes);
}

static bool needs_staging(parka_queue *queue, const parka_mpi_message *message,
                          parka_staging staging) {
  if (message->bytes == 0 || staging == PARKA_STAGE_NOTHING) return false;
  return staging == PARKA_STAGE_EVERYTHING ||
         parka_memory_kind_of(queue, message->buffer) == PARKA_MEMORY_DEVICE;
}

static size_t staged_bytes(const transfer *t) {
  return t->is_staged ? parka_round_up(t->message.bytes, PARKA_ALIGNMENT) : 0;
}

static parka_status plan(const parka_mpi_group *group, const parka_mpi_message *messages, int count,
                         parka_mpi_request *request) {
  parka_staging staging = PARKA_STAGE_DEVICE_MEMORY;
  PARKA_TRY(parka_choose_staging(group->call, request->queue, &staging));
  for (int k = 0; k < count; k++) {
    const parka_mpi_message *message = &messages[k];
    if (message->peer == MPI_PROC_NULL) continue;
    PARKA_TRY(check_message(group, request->queue, message, k));
    request->transfers[request->count++] =
        (transfer){*message, message->buffer, needs_staging(request->queue, message, staging),
                   MPI_REQUEST_NULL};
  }
  return PARKA_SUCCESS;
}

/* Points the staged messages at pinned memory, and queues the copies of those to be sent. */
static parka_status stage(parka_mpi_request *request) {
  size_t bytes = 0;
  for (int k = 0; k < request->count; k++) bytes += staged_bytes(&request->transfers[k]);
  if (bytes == 0) return PARKA_SUCCESS;
  request->pinned = parka_alloc_pinned(request->queue, "MPI staging", 1, bytes);
  if (request->pinned == nullptr) return PARKA_ERROR_MEMORY;
  char *next = request->pinned;
  for (transfer *t = request->transfers; t < request->transfers + request->count; t++) {
    if (!t->is_staged) continue;
    t->message.buffer = next;
    next += staged_bytes(t);
    if (!t->message.is_receive)
      PARKA_TRY(parka_copy_async(request->queue, t->message.buffer, t->buffer, t->message.bytes));
  }
  return PARKA_SUCCESS;
}

/* Receives go first, so that MPI need not hold early arrivals in buffers of its own. */
static parka_status post(const parka_mpi_group *group, parka_mpi_request *request) {
  transfer *const end = request->transfers + request->count;
  int code = MPI_SUCCESS;
  for (int sends = 0; sends < 2; sends++)
    for (transfer *t = request->transfers; t < end && code == MPI_SUCCESS; t++)
      if (t->message.is_receive == (sends == 0))
        code = parka_mpi_post(&t->message, group->comm, &t->request);
  /* MPI must let go of the buffers before they are freed. */
  for (transfer *t = request->transfers; t < end && code != MPI_SUCCESS; t++) {
    size_t moved = 0;
    if (t->request != MPI_REQUEST_NULL) MPI_Cancel(&t->request);
    (void)parka_mpi_complete(&t->message, &t->request, &moved);
  }
  return parka_mpi_status(group->call, code);
}

static parka_status destroy(parka_mpi_request *request, parka_status status) {
  const parka_status freed = parka_free(request->queue, request->pinned);
  free(request);
  return status != PARKA_SUCCESS ? status : freed;
}

/* Sets `*started` only on success. */
static parka_status start(const char *call, parka_queue *queue, MPI_Comm comm,
                          const parka_mpi_message *messages, int count,
                          parka_mpi_request **started) {
  parka_mpi_group group;
  PARKA_TRY(parka_mpi_enter(call, comm, &group));
  PARKA_TRY(parka_mpi_check_range(call, queue, nullptr, 0));
  if (count < 0) return parka_raise(call, PARKA_ERROR_ARGUMENT, "the count %d is below 0", count);
  if (messages == nullptr && count > 0)
    return parka_raise(call, PARKA_ERROR_ARGUMENT, "the list of messages is NULL");
  parka_mpi_request *request = calloc(1, sizeof *request + (size_t)count * sizeof(transfer));
  if (request == nullptr) return parka_raise(call, PARKA_ERROR_MEMORY, "out of host memory");
  request->queue = queue;
  parka_status status = plan(&group, messages, count, request);
  if (status == PARKA_SUCCESS) status = stage(request);
  if (status == PARKA_SUCCESS) status = parka_fence(queue);
  if (status == PARKA_SUCCESS) status = post(&group, request);
  if (status != PARKA_SUCCESS) return destroy(request, status);
  *started = request;
  return PARKA_SUCCESS;
}

static parka_status deliver(const char *call, parka_queue *queue, const transfer *t, size_t moved) {
  const parka_mpi_message *message = &t->message;
  if (moved != message->bytes)
    return parka_raise(call, PARKA_ERROR_ARGUMENT,
                       "rank %d sent %zu bytes with tag %d, and the receive expects %zu",
                       message->peer, moved, message->tag, message->bytes);
  if (!message->is_receive || !t->is_staged) return PARKA_SUCCESS;
  return parka_copy_async(queue, t->buffer, message->buffer, message->bytes);
}

static parka_status finish(const char *call, parka_mpi_request *request) {
  parka_status status = PARKA_SUCCESS;
  for (transfer *t = request->transfers; t < request->transfers + request->count; t++) {
    size_t moved = 0;
    const int code = parka_mpi_complete(&t->message, &t->request, &moved);
    if (status == PARKA_SUCCESS) status = parka_mpi_status(call, code);
    if (status == PARKA_SUCCESS) status = deliver(call, request->queue, t, moved);
  }
  return destroy(request, status);
}

parka_status parka_mpi_exchange(parka_queue *queue, MPI_Comm comm,
                                const parka_mpi_message *messages, int count) {
  parka_mpi_request *request = nullptr;
  const parka_status status = start(__func__, queue, comm, messages, count, &request);
  return request != nullptr ? finish(__func__, request) : status;
}

parka_mpi_request *parka_mpi_start(parka_queue *queue, MPI_Comm comm,
                                   const parka_mpi_message *messages, int count) {
  parka_mpi_request *request = nullptr;
  start(__func__, queue, comm, messages, count, &request);
  return request;
}

parka_status parka_mpi_finish(parka_mpi_request *request) {
  if (request == nullptr) return parka_raise(__func__, PARKA_ERROR_ARGUMENT, "the request is NULL");
  PARKA_TRY(parka_mpi_check_thread(__func__));
  return finish(__func__, request);
}
