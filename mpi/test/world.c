#include "world.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "test.h"

static void finalize(void) { MPI_Finalize(); }

world test_world(void) {
  int has_started = 0;
  MPI_Initialized(&has_started);
  if (!has_started) {
    EXPECT_ERROR(PARKA_ERROR_STATE, parka_mpi_range(MPI_COMM_WORLD, 0, 1), "MPI_Init_thread");
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &level);
    EXPECT_INT(atexit(finalize), 0);
  }
  world w = {.comm = MPI_COMM_WORLD};
  MPI_Comm_rank(w.comm, &w.rank);
  MPI_Comm_size(w.comm, &w.size);
  w.left = (w.rank + w.size - 1) % w.size;
  w.right = (w.rank + 1) % w.size;
  return w;
}

static void *call_from_another_thread(void *q) {
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_mpi_exchange(q, MPI_COMM_WORLD, nullptr, 0),
               "MPI_THREAD_FUNNELED", "MPI_THREAD_MULTIPLE");
  return nullptr;
}

TEST(only_the_main_thread_may_call_a_funneled_mpi) {
  test_world();
  pthread_t thread;
  pthread_create(&thread, nullptr, call_from_another_thread, q);
  pthread_join(thread, nullptr);
}

TEST(ranges_tile_the_whole_in_rank_order) {
  const world w = test_world();
  const int64_t wholes[][2] = {{0, 3}, {5, 5}, {-7, 1000}, {INT64_MIN, INT64_MAX}};
  int64_t *ends = test_alloc_host(w.size, sizeof *ends);
  for (size_t k = 0; k < sizeof wholes / sizeof *wholes; k++) {
    const parka_range_policy part = parka_mpi_range(w.comm, wholes[k][0], wholes[k][1]);
    MPI_Allgather(&part.end, 1, MPI_INT64_T, ends, 1, MPI_INT64_T, w.comm);
    EXPECT_INT(part.begin, w.rank == 0 ? wholes[k][0] : ends[w.rank - 1]);
    EXPECT_INT(ends[w.size - 1], wholes[k][1]);
    const uint64_t first_length = (uint64_t)ends[0] - (uint64_t)wholes[k][0];
    EXPECT(first_length - ((uint64_t)part.end - (uint64_t)part.begin) <= 1);
  }
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_range(w.comm, 2, 1), "end 1", "begin 2");
}

TEST_ON(ON_OPENMP, ranks_do_not_oversubscribe_the_node) {
  const world w = test_world();
  int threads = parka_queue_concurrency(q);
  MPI_Allreduce(MPI_IN_PLACE, &threads, 1, MPI_INT, MPI_SUM, w.comm);
  const char *asked = getenv("OMP_NUM_THREADS");
  if (asked != nullptr)
    EXPECT_INT(threads, w.size * strtol(asked, nullptr, 10));
  else
    EXPECT(threads == w.size || threads <= sysconf(_SC_NPROCESSORS_ONLN));
}

TEST_ON(ON_GPU, ranks_take_the_gpus_in_turn) {
  EXPECT_INT(parka_queue_device(q), test_world().rank % parka_device_count(parka_queue_space(q)));
}
