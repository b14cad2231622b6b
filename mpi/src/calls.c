#include "calls.h"

#include <inttypes.h>
#include <limits.h>

parka_status parka_mpi_check_thread(const char *call) {
  int has_started = 0;
  int has_ended = 0;
  MPI_Initialized(&has_started);
  MPI_Finalized(&has_ended);
  if (!has_started || has_ended)
    return parka_raise(call, PARKA_ERROR_STATE,
                       "MPI is not running: call this between MPI_Init_thread and MPI_Finalize");
  int level = MPI_THREAD_SINGLE;
  int is_main = 0;
  MPI_Query_thread(&level);
  MPI_Is_thread_main(&is_main);
  if (is_main || level >= MPI_THREAD_SERIALIZED) return PARKA_SUCCESS;
  return parka_raise(call, PARKA_ERROR_STATE,
                     "at %s only the thread that started MPI may call it: ask MPI_Init_thread for "
                     "MPI_THREAD_SERIALIZED or MPI_THREAD_MULTIPLE",
                     level == MPI_THREAD_SINGLE ? "MPI_THREAD_SINGLE" : "MPI_THREAD_FUNNELED");
}

parka_status parka_mpi_enter(const char *call, MPI_Comm comm, parka_mpi_group *group) {
  *group = (parka_mpi_group){call, comm, 0, 1};
  PARKA_TRY(parka_mpi_check_thread(call));
  if (comm == MPI_COMM_NULL)
    return parka_raise(call, PARKA_ERROR_ARGUMENT, "the communicator is MPI_COMM_NULL");
  int is_inter = 0;
  PARKA_TRY(parka_mpi_status(call, MPI_Comm_test_inter(comm, &is_inter)));
  if (is_inter)
    return parka_raise(call, PARKA_ERROR_ARGUMENT, "an intercommunicator must be merged first");
  MPI_Comm_rank(comm, &group->rank);
  MPI_Comm_size(comm, &group->size);
  return PARKA_SUCCESS;
}

parka_status parka_mpi_status(const char *call, int code) {
  if (code == MPI_SUCCESS) return PARKA_SUCCESS;
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  MPI_Error_string(code, text, &length);
  return parka_raise(call, PARKA_ERROR_SYSTEM, "MPI failed: %s", text);
}

parka_status parka_mpi_check_range(const char *call, parka_queue *queue, const void *memory,
                                   size_t bytes) {
  if (queue == nullptr) return parka_raise(call, PARKA_ERROR_ARGUMENT, "the queue is NULL");
  if (memory == nullptr && bytes > 0)
    return parka_raise(call, PARKA_ERROR_ARGUMENT, "a buffer of %zu bytes is NULL", bytes);
  /* A copy onto itself checks the range and moves nothing. */
  return parka_copy_async(queue, (void *)memory, memory, bytes);
}

/* MPI counts in ints, so a longer run of bytes needs a type of its own. */
static int make_long_type(size_t bytes, MPI_Datatype *type) {
  enum { BLOCK = 1 << 30 };
  const int lengths[] = {(int)(bytes / BLOCK), (int)(bytes % BLOCK)};
  const MPI_Aint offsets[] = {0, (MPI_Aint)(bytes - bytes % BLOCK)};
  MPI_Datatype parts[] = {MPI_DATATYPE_NULL, MPI_BYTE};
  int code = MPI_Type_contiguous(BLOCK, MPI_BYTE, &parts[0]);
  if (code != MPI_SUCCESS) return code;
  code = MPI_Type_create_struct(2, lengths, offsets, parts, type);
  MPI_Type_free(&parts[0]);
  return code == MPI_SUCCESS ? MPI_Type_commit(type) : code;
}

int parka_mpi_post(const parka_mpi_message *message, MPI_Comm comm, MPI_Request *request) {
  const bool is_long = message->bytes > INT_MAX;
  const int count = is_long ? 1 : (int)message->bytes;
  MPI_Datatype type = MPI_BYTE;
  int code = is_long ? make_long_type(message->bytes, &type) : MPI_SUCCESS;
  if (code != MPI_SUCCESS) return code;
  code = message->is_receive
             ? MPI_Irecv(message->buffer, count, type, message->peer, message->tag, comm, request)
             : MPI_Isend(message->buffer, count, type, message->peer, message->tag, comm, request);
  if (is_long) MPI_Type_free(&type);
  return code;
}

int parka_mpi_complete(const parka_mpi_message *message, MPI_Request *request, size_t *bytes) {
  MPI_Status status;
  MPI_Count arrived = (MPI_Count)message->bytes;
  int code = MPI_Wait(request, &status);
  if (code == MPI_SUCCESS && message->is_receive) {
    /* The count must be asked for with a type like that of the receive. */
    const bool is_long = message->bytes > INT_MAX;
    MPI_Datatype type = MPI_BYTE;
    if (is_long) code = make_long_type(message->bytes, &type);
    if (code != MPI_SUCCESS) return code;
    code = MPI_Get_elements_x(&status, type, &arrived);
    if (is_long) MPI_Type_free(&type);
  }
  *bytes = (size_t)arrived;
  return code;
}

parka_range_policy parka_mpi_range(MPI_Comm comm, int64_t begin, int64_t end) {
  parka_mpi_group group;
  if (parka_mpi_enter(__func__, comm, &group) != PARKA_SUCCESS) return parka_range(begin, begin);
  if (end < begin) {
    parka_raise(__func__, PARKA_ERROR_ARGUMENT, "the end %" PRId64 " is before the begin %" PRId64,
                end, begin);
    return parka_range(begin, begin);
  }
  const uint64_t length = (uint64_t)end - (uint64_t)begin;
  const uint64_t rank = (uint64_t)group.rank;
  const uint64_t share = length / (uint64_t)group.size;
  const uint64_t longer = length % (uint64_t)group.size;
  const uint64_t first = (uint64_t)begin + rank * share + (rank < longer ? rank : longer);
  return parka_range((int64_t)first, (int64_t)(first + share + (rank < longer)));
}
