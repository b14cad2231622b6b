/* Reductions across ranks. MPI_Allreduce may choose its order of joins by the size, the network or
 * a tuning file, so these use recursive doubling, whose tree is fixed. */
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

#include "calls.h"
#include "runtime/numbers.h"

typedef struct reduction {
  parka_mpi_group group;
  int64_t count;
  size_t value_bytes, bytes;
  void (*join)(void *, const void *);
  char *memory;
  char *own, *other; /* its two halves */
} reduction;

static int twin_key = MPI_KEYVAL_INVALID;

static int free_twin([[maybe_unused]] MPI_Comm comm, [[maybe_unused]] int key, void *twin, void *) {
  const int code = MPI_Comm_free(twin);
  free(twin);
  return code;
}

static void create_twin_key(void) {
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_twin, &twin_key, nullptr);
}

/* Moves the group to a duplicate of its communicator, where no receive of the user's can match. */
static parka_status use_twin(parka_mpi_group *group) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, create_twin_key);
  MPI_Comm *twin = nullptr;
  int exists = 0;
  int code = MPI_Comm_get_attr(group->comm, twin_key, &twin, &exists);
  if (code == MPI_SUCCESS && !exists) {
    twin = malloc(sizeof(MPI_Comm));
    code = twin != nullptr ? MPI_Comm_dup(group->comm, twin) : MPI_ERR_NO_MEM;
    if (code == MPI_SUCCESS) code = MPI_Comm_set_errhandler(*twin, MPI_ERRORS_RETURN);
    if (code == MPI_SUCCESS) code = MPI_Comm_set_attr(group->comm, twin_key, twin);
    if (code != MPI_SUCCESS) free(twin);
  }
  if (code == MPI_SUCCESS) group->comm = *twin;
  return parka_mpi_status(group->call, code);
}

/* Sends `own` to one rank and receives `other` from one. Either may be MPI_PROC_NULL. */
static parka_status trade(reduction *r, int to, int from) {
  const parka_mpi_message messages[] = {parka_mpi_receive(r->other, r->bytes, from, 0),
                                        parka_mpi_send(r->own, r->bytes, to, 0)};
  MPI_Request requests[] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  size_t moved[] = {0, 0};
  int code = MPI_SUCCESS;
  for (int k = 0; k < 2 && code == MPI_SUCCESS; k++)
    code = parka_mpi_post(&messages[k], r->group.comm, &requests[k]);
  for (int k = 0; k < 2; k++) {
    const int completed = parka_mpi_complete(&messages[k], &requests[k], &moved[k]);
    if (code == MPI_SUCCESS) code = completed;
  }
  int kind = MPI_SUCCESS;
  MPI_Error_class(code, &kind);
  const bool is_short = code == MPI_SUCCESS && from != MPI_PROC_NULL && moved[0] != r->bytes;
  if (is_short || kind == MPI_ERR_TRUNCATE)
    return parka_raise(r->group.call, PARKA_ERROR_ARGUMENT,
                       "rank %d gave %" PRId64 " values of %zu bytes, and rank %d did not",
                       r->group.rank, r->count, r->value_bytes, from);
  return parka_mpi_status(r->group.call, code);
}

static void swap_halves(reduction *r) {
  char *const own = r->own;
  r->own = r->other;
  r->other = own;
}

static void join_other(reduction *r) {
  for (size_t at = 0; at < r->bytes; at += r->value_bytes) r->join(r->own + at, r->other + at);
}

/* Leaves the result in `own`. The first ranks pair up, so that a power of two remain. */
static parka_status double_up(reduction *r) {
  const int rank = r->group.rank;
  const int players = 1 << parka_floor_log2((uint64_t)r->group.size);
  const int pairs = r->group.size - players;
  const bool is_paired = rank < 2 * pairs;
  if (r->group.size > 1) PARKA_TRY(use_twin(&r->group));
  if (is_paired && rank % 2 == 1) {
    PARKA_TRY(trade(r, rank - 1, rank - 1));
    swap_halves(r);
    return PARKA_SUCCESS;
  }
  if (is_paired) {
    PARKA_TRY(trade(r, MPI_PROC_NULL, rank + 1));
    join_other(r);
  }
  const int player = is_paired ? rank / 2 : rank - pairs;
  for (int step = 1; step < players; step *= 2) {
    const int partner = player ^ step;
    const int peer = partner < pairs ? 2 * partner : partner + pairs;
    PARKA_TRY(trade(r, peer, peer));
    /* Both sides join in the same order, and so get the same bits. */
    if (partner < player) swap_halves(r);
    join_other(r);
  }
  return is_paired ? trade(r, rank + 1, MPI_PROC_NULL) : PARKA_SUCCESS;
}

/* Leaves the result in host memory. The caller frees `r->memory`, even after a failure. */
static parka_status reduce(const char *call, parka_queue *queue, MPI_Comm comm, const void *values,
                           reduction *r) {
  PARKA_TRY(parka_mpi_enter(call, comm, &r->group));
  const int64_t limit = ((int64_t)1 << 48) / (int64_t)r->value_bytes;
  if (r->count < 0 || r->count > limit)
    return parka_raise(call, PARKA_ERROR_ARGUMENT,
                       "the count %" PRId64 " is not from 0 to %" PRId64, r->count, limit);
  r->bytes = (size_t)r->count * r->value_bytes;
  PARKA_TRY(parka_mpi_check_range(call, queue, values, r->bytes));
  const size_t half = parka_round_up(r->bytes + 1, PARKA_ALIGNMENT);
  r->memory = aligned_alloc(PARKA_ALIGNMENT, 2 * half);
  if (r->memory == nullptr)
    return parka_raise(call, PARKA_ERROR_MEMORY, "cannot allocate %zu bytes", 2 * half);
  r->own = r->memory;
  r->other = r->memory + half;
  PARKA_TRY(parka_copy(queue, r->own, values, r->bytes));
  return double_up(r);
}

parka_status parka_impl_mpi_reduce(parka_queue *queue, MPI_Comm comm, void *values, int64_t count,
                                   size_t value_bytes, void (*join)(void *, const void *)) {
  reduction r = {.count = count, .value_bytes = value_bytes, .join = join};
  parka_status status = reduce("parka_mpi_reduce", queue, comm, values, &r);
  if (status == PARKA_SUCCESS) status = parka_copy(queue, values, r.own, r.bytes);
  free(r.memory);
  return status;
}

static void merge(void *into, const void *from) { parka_exact_merge(into, from); }

static parka_status round_into(parka_queue *queue, const reduction *r, double *sums) {
  const parka_exact_accumulator *totals = (const void *)r->own;
  double *rounded = (void *)r->other;
  for (int64_t k = 0; k < r->count; k++) rounded[k] = parka_exact_round(&totals[k]);
  const size_t bytes = (size_t)r->count * sizeof *sums;
  PARKA_TRY(parka_mpi_check_range(r->group.call, queue, sums, bytes));
  return parka_copy(queue, sums, rounded, bytes);
}

parka_status parka_mpi_exact_sum(parka_queue *queue, MPI_Comm comm,
                                 const parka_exact_accumulator *parts, double *sums,
                                 int64_t count) {
  reduction r = {.count = count, .value_bytes = sizeof *parts, .join = merge};
  parka_status status = reduce(__func__, queue, comm, parts, &r);
  if (status == PARKA_SUCCESS) status = round_into(queue, &r, sums);
  free(r.memory);
  return status;
}
