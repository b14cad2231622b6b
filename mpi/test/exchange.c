#include <stdlib.h>

#include "mpi_kernels.h"
#include "test.h"
#include "world.h"

static const char *const stagings[] = {"auto", "ALWAYS"};

static int64_t wrong_cells(parka_queue *q, const int64_t *cells, int64_t count, int64_t first) {
  int64_t wrong = -1;
  parka_parallel_reduce(q, parka_range(0, count), count_wrong, &wrong, first, cells);
  return wrong;
}

/* Every rank lists its send first, and the largest is far past any eager limit. */
TEST(a_ring_of_any_size_moves_in_queue_order) {
  const world w = test_world();
  const int64_t counts[] = {0, 1, 33, 1 << 19};
  for (size_t k = 0; k < 2 * sizeof counts / sizeof *counts; k++) {
    setenv("PARKA_MPI_STAGING", stagings[k % 2], 1);
    const int64_t count = counts[k / 2];
    const size_t bytes = (size_t)count * sizeof(int64_t);
    int64_t *out = test_alloc(q, count, sizeof *out);
    int64_t *in = test_alloc(q, count + 1, sizeof *in);
    parka_parallel_for(q, parka_range(0, count), count_from, w.rank + 1, out);
    parka_parallel_for(q, parka_range(0, count + 1), count_from, -count - 5, in);
    const parka_mpi_message ring[] = {parka_mpi_send(out, bytes, w.right, 7),
                                      parka_mpi_receive(in, bytes, w.left, 7)};
    EXPECT_INT(parka_mpi_exchange(q, w.comm, ring, 2), PARKA_SUCCESS);
    parka_memset_async(q, out, 0xFF, bytes);
    EXPECT_INT(wrong_cells(q, in, count, w.left + 1), 0);
    EXPECT_INT(wrong_cells(q, in + count, 1, -5), 0);
  }
  unsetenv("PARKA_MPI_STAGING");
}

TEST(requests_finish_in_any_order_around_other_mpi_calls) {
  enum { COUNT = 1 << 16 };
  const world w = test_world();
  int64_t *cells = test_alloc(q, 4 * (int64_t)COUNT, sizeof *cells);
  int64_t *in = cells + 2 * (int64_t)COUNT;
  parka_parallel_for(q, parka_range(0, 2 * (int64_t)COUNT), count_from, w.rank, cells);
  parka_mpi_request *requests[2];
  for (int64_t k = 0; k < 2; k++) {
    const parka_mpi_message ring[] = {
        parka_mpi_send(cells + k * COUNT, COUNT * sizeof *cells, w.right, 0),
        parka_mpi_receive(in + k * COUNT, COUNT * sizeof *cells, w.left, 0)};
    requests[k] = parka_mpi_start(q, w.comm, ring, 2);
  }
  if (w.rank % 2 == 0) MPI_Barrier(w.comm);
  parka_mpi_finish(requests[w.rank % 2]);
  parka_mpi_finish(requests[1 - w.rank % 2]);
  if (w.rank % 2 == 1) MPI_Barrier(w.comm);
  EXPECT_INT(wrong_cells(q, in, 2 * (int64_t)COUNT, w.left), 0);
}

TEST(plain_mpi_can_be_the_other_end) {
  const world w = test_world();
  int64_t *in = test_alloc(q, 2, sizeof *in);
  const int64_t out[] = {w.rank, w.rank + 1};
  const parka_mpi_message messages[] = {parka_mpi_receive(in, sizeof out, w.left, 3),
                                        parka_mpi_receive(nullptr, 8, MPI_PROC_NULL, 3)};
  parka_mpi_request *request = parka_mpi_start(q, w.comm, messages, 2);
  MPI_Send(out, sizeof out, MPI_BYTE, w.right, 3, w.comm);
  parka_mpi_finish(request);
  EXPECT_INT(wrong_cells(q, in, 2, w.left), 0);
}

enum { CELLS = 1000, STEPS = 20 };

/* The whole ring of cells after STEPS steps, computed alone. Cell i starts as i. */
static const uint32_t *whole_ring(int cells) {
  uint32_t *from = test_alloc_host(cells, sizeof *from);
  uint32_t *to = test_alloc_host(cells, sizeof *to);
  for (int i = 0; i < cells; i++) from[i] = (uint32_t)i;
  for (int s = 0; s < STEPS; s++) {
    for (int i = 0; i < cells; i++)
      to[i] = mix(from[(i + cells - 1) % cells], from[i], from[(i + 1) % cells]);
    uint32_t *const next = to;
    to = from;
    from = next;
  }
  return from;
}

static void check_halo_exchange(parka_queue *edges, parka_queue *interior, world w) {
  uint32_t start[CELLS + 2] = {};
  for (int i = 0; i < CELLS; i++) start[i + 1] = (uint32_t)(w.rank * CELLS + i);
  uint32_t *from = test_upload(edges, start, sizeof start);
  uint32_t *to = test_upload(edges, start, sizeof start);
  parka_event *edges_done = parka_event_create();
  parka_event *interior_done = parka_event_create();
  for (int s = 0; s < STEPS; s++) {
    parka_queue_wait_event(interior, edges_done);
    parka_queue_wait_event(edges, interior_done);
    parka_parallel_for(interior, parka_range(2, CELLS), step, from, to);
    parka_event_record(interior, interior_done);
    const parka_mpi_message halo[] = {parka_mpi_send(from + 1, sizeof *from, w.left, 0),
                                      parka_mpi_send(from + CELLS, sizeof *from, w.right, 1),
                                      parka_mpi_receive(from + CELLS + 1, sizeof *from, w.right, 0),
                                      parka_mpi_receive(from, sizeof *from, w.left, 1)};
    parka_mpi_exchange(edges, w.comm, halo, 4);
    parka_parallel_for(edges, parka_range(1, 2), step, from, to);
    parka_parallel_for(edges, parka_range(CELLS, CELLS + 1), step, from, to);
    parka_event_record(edges, edges_done);
    uint32_t *const next = to;
    to = from;
    from = next;
  }
  parka_fence(interior);
  const uint32_t *cells = test_download(edges, from + 1, CELLS * sizeof *from);
  const uint32_t *expected = whole_ring(w.size * CELLS) + (ptrdiff_t)w.rank * CELLS;
  for (int i = 0; i < CELLS && EXPECT_INT(cells[i], expected[i]); i++) {
  }
  parka_event_destroy(edges_done);
  parka_event_destroy(interior_done);
}

TEST(a_halo_exchange_overlaps_the_interior) {
  const world w = test_world();
  parka_queue *edges = test_async_queue(q);
  parka_queue *interior = test_async_queue(q);
  for (int k = 0; k < 2; k++) {
    setenv("PARKA_MPI_STAGING", stagings[k], 1);
    check_halo_exchange(edges, interior, w);
  }
  unsetenv("PARKA_MPI_STAGING");
  parka_queue_destroy(edges);
  parka_queue_destroy(interior);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, an_exchange_waits_for_no_other_queue) {
  const world w = test_world();
  int64_t *cells = test_alloc(q, 2, sizeof *cells);
  parka_parallel_for(q, parka_range(0, 1), count_from, w.rank, cells);
  const parka_mpi_message ring[] = {parka_mpi_send(cells, sizeof *cells, w.right, 0),
                                    parka_mpi_receive(cells + 1, sizeof *cells, w.left, 0)};
  /* The first exchange allocates, which may wait for the whole device. */
  parka_mpi_exchange(q, w.comm, ring, 2);
  parka_memset_async(q, cells + 1, 0xFF, sizeof *cells);
  parka_fence(q);
  parka_queue *busy = test_async_queue(q);
  test_barrier barrier;
  test_block(busy, &barrier);
  parka_mpi_exchange(q, w.comm, ring, 2);
  test_lift(&barrier);
  parka_queue_destroy(busy);
  EXPECT_INT(wrong_cells(q, cells + 1, 1, w.left), 0);
}

TEST(bad_messages_are_errors_and_send_nothing) {
  const world w = test_world();
  char *bytes = test_alloc(q, 16, 1);
  parka_mpi_message pair[] = {parka_mpi_send(bytes, 8, w.right, 0),
                              parka_mpi_receive(bytes + 8, 8, w.size, 0)};
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_exchange(q, w.comm, pair, 2), "message 1", "rank");
  pair[1] = parka_mpi_receive(bytes + 8, 8, w.left, -2);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_exchange(q, w.comm, pair, 2), "tag -2");
  pair[1] = parka_mpi_receive(bytes + 8, 9, w.left, 0);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_start(q, w.comm, pair, 2), "9 bytes", "test data");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_exchange(q, w.comm, pair, -1), "-1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_exchange(nullptr, w.comm, pair, 2), "queue is NULL");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_finish(nullptr), "request is NULL");
  setenv("PARKA_MPI_STAGING", "yes", 1);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_exchange(q, w.comm, pair, 2), "auto, always, never");
  unsetenv("PARKA_MPI_STAGING");
  /* Had any of those sends left, it would match this receive. */
  pair[0].bytes = 3;
  pair[1].bytes = 8;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_mpi_exchange(q, w.comm, pair, 2), "sent 3 bytes",
               "expects 8");
}

TEST(a_graph_cannot_hold_an_exchange) {
  const world w = test_world();
  parka_graph_begin(q);
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_mpi_exchange(q, w.comm, nullptr, 0), "records a graph");
  parka_graph_destroy(parka_graph_end(q));
}
