/* Calls from several threads, which need an MPI started at another level than the other tests'. */
#include <parka/mpi.h>

#include "test.h"

enum { THREADS = 3, ROUNDS = 20 };

typedef struct shared {
  parka_queue *queue;
  MPI_Comm comms[THREADS];
  int rank, size;
} shared;

static void exchange_and_reduce(void *context, int thread) {
  const shared *s = context;
  int64_t *cells = test_alloc(s->queue, 2, sizeof *cells);
  for (int64_t round = 0; round < ROUNDS; round++) {
    const int64_t value = round * THREADS + thread;
    const parka_mpi_message ring[] = {
        parka_mpi_send(cells, sizeof *cells, (s->rank + 1) % s->size, thread),
        parka_mpi_receive(cells + 1, sizeof *cells, (s->rank + s->size - 1) % s->size, thread)};
    parka_copy(s->queue, cells, &value, sizeof value);
    parka_mpi_exchange(s->queue, MPI_COMM_WORLD, ring, 2);
    parka_mpi_reduce(s->queue, s->comms[thread], parka_sum_i64, cells + 1, 1);
    EXPECT_INT(*(int64_t *)test_download(s->queue, cells + 1, sizeof *cells), s->size * value);
  }
}

TEST(threads_share_a_queue_at_mpi_thread_multiple) {
  shared s = {.queue = q};
  int level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(MPI_COMM_WORLD, &s.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &s.size);
  for (int k = 0; k < THREADS; k++) MPI_Comm_dup(MPI_COMM_WORLD, &s.comms[k]);
  if (EXPECT_INT(level, MPI_THREAD_MULTIPLE)) test_on_threads(THREADS, exchange_and_reduce, &s);
  for (int k = 0; k < THREADS; k++) MPI_Comm_free(&s.comms[k]);
  MPI_Finalize();
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_mpi_exchange(q, MPI_COMM_WORLD, nullptr, 0), "not running");
}
