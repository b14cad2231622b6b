#include <math.h>

#include "mpi_kernels.h"
#include "test.h"
#include "world.h"

TEST(more_ranks_than_work) {
  const world w = test_world();
  int64_t sum = 77;
  parka_parallel_reduce(q, parka_mpi_range(w.comm, 0, 3), sum_successors, &sum);
  EXPECT_INT(parka_mpi_reduce(q, w.comm, parka_sum_i64, &sum, 1), PARKA_SUCCESS);
  EXPECT_INT(sum, 6);
}

TEST(reduces_device_memory_in_queue_order) {
  const world w = test_world();
  int64_t *sum = test_alloc(q, 1, sizeof *sum);
  parka_parallel_reduce_async(q, parka_mpi_range(w.comm, 0, 1000000), sum_successors, sum);
  parka_mpi_reduce(q, w.comm, parka_sum_i64, sum, 1);
  EXPECT_INT(*(int64_t *)test_download(q, sum, sizeof *sum), 500000500000);
}

TEST(reduces_arrays) {
  enum { COUNT = 100000 };
  const world w = test_world();
  int64_t *cells = test_alloc(q, COUNT, sizeof *cells);
  parka_parallel_for(q, parka_range(0, COUNT), count_from, w.rank, cells);
  parka_mpi_reduce(q, w.comm, parka_max_i64, cells, COUNT);
  int64_t wrong = -1;
  parka_parallel_reduce(q, parka_range(0, COUNT), count_wrong, &wrong, w.size - 1, cells);
  EXPECT_INT(wrong, 0);
  EXPECT_INT(parka_mpi_reduce(q, w.comm, parka_max_i64, nullptr, 0), PARKA_SUCCESS);
}

TEST(ties_go_to_the_lowest_index_and_nan_wins) {
  const world w = test_world();
  parka_minloc_f64 least;
  parka_parallel_reduce(q, parka_mpi_range(w.comm, 0, 100000), find_least, &least);
  parka_mpi_reduce(q, w.comm, parka_minloc_f64, &least, 1);
  EXPECT_REAL(least.value, 1);
  EXPECT_INT(least.index, 17);
  for (int bad = 0; bad < w.size; bad++) {
    double top = w.rank == bad ? (double)NAN : w.rank;
    parka_mpi_reduce(q, w.comm, parka_max_f64, &top, 1);
    EXPECT(isnan(top));
  }
}

/* This join writes down the tree: one digit for each rank, and brackets as 8 and 9. */
typedef struct history {
  int64_t digits, scale;
} history;

PARKA_FUNCTION void start_history(history *h) { *h = (history){0, 1}; }

PARKA_FUNCTION void join_history(history *into, const history *from) {
  into->digits = ((8 * into->scale + into->digits) * from->scale + from->digits) * 10 + 9;
  into->scale *= 100 * from->scale;
}

PARKA_REDUCER(join_order, history, start_history, join_history);

TEST(every_rank_sees_one_fixed_order_of_joins) {
  const world w = test_world();
  const int64_t trees[] = {1, 8129, 8812939, 8812983499};
  const bool has_tree = w.size >= 1 && w.size <= 4;
  EXPECT(has_tree);
  if (!has_tree) return;
  join_order order = {w.rank + 1, 10};
  parka_mpi_reduce(q, w.comm, join_order, &order, 1);
  EXPECT_INT(order.digits, trees[w.size - 1]);
}

TEST(exact_sums_do_not_depend_on_the_ranks) {
  const world w = test_world();
  parka_exact_accumulator *parts = test_alloc(q, 2, sizeof *parts);
  parka_parallel_reduce_async(q, parka_mpi_range(w.comm, 0, 1000000), add_drifting, parts);
  parka_parallel_reduce_async(q, parka_mpi_range(w.comm, 0, 3), add_drifting, parts + 1);
  double sums[2] = {};
  parka_mpi_exact_sum(q, w.comm, parts, sums, 2);
  EXPECT_REAL(sums[0], 500000);
  EXPECT_REAL(sums[1], 1);
}

TEST(a_pending_wildcard_receive_is_left_alone) {
  const world w = test_world();
  MPI_Comm half;
  MPI_Comm_split(w.comm, w.rank / 2, 0, &half);
  int size = 0;
  int received = 0;
  int32_t ones = 1;
  MPI_Request request;
  MPI_Comm_size(half, &size);
  MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &request);
  parka_mpi_reduce(q, half, parka_sum_i32, &ones, 1);
  MPI_Send(&(int){42}, 1, MPI_INT, w.rank % 2, 0, half);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  EXPECT_INT(ones, size);
  EXPECT_INT(received, 42);
  MPI_Comm_free(&half);
}

TEST(bad_reductions_are_errors) {
  const world w = test_world();
  double *pair = test_alloc(q, 2, sizeof *pair);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_reduce(q, w.comm, parka_sum_f64, pair, -1), "-1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_reduce(q, w.comm, parka_sum_f64, pair, 3), "24",
               "16");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_reduce(q, w.comm, parka_sum_f64, nullptr, 1),
               "NULL");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_reduce(q, MPI_COMM_NULL, parka_sum_f64, pair, 1),
               "MPI_COMM_NULL");
  if (w.size == 2)
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_reduce(q, w.comm, parka_sum_f64, pair, w.rank + 1),
                 "values of 8 bytes", "did not");
}
