/* Ranges and boxes: each cell runs exactly once. */
#include <stdlib.h>

#include "range_kernels.h"
#include "test.h"

enum { GUARD = 64 };

static int *guarded(parka_queue *q, int64_t count) {
  return (int *)test_alloc(q, count + (int64_t)2 * GUARD, sizeof(int)) + GUARD;
}

static bool ran_once(parka_queue *q, const int *cells, int64_t count) {
  const int64_t all = count + (int64_t)2 * GUARD;
  const int *seen = test_download(q, cells - GUARD, (size_t)all * sizeof *cells);
  for (int64_t k = 0; k < all; k++)
    if (!EXPECT_INT(seen[k], k >= GUARD && k < GUARD + count)) return false;
  return true;
}

#define BOX_OF(rank, axes, policy)                                                                 \
  parka_box##rank##_policy policy = {.schedule = schedule};                                        \
  for (int a = 0; a < (rank); a++) policy.axis[a] = (axes)[a]

static bool visit_box(parka_queue *q, int rank, const parka_axis *axes, parka_schedule schedule) {
  frame box = {{0}, {0}};
  int64_t count = 1;
  for (int a = 0; a < rank; a++) {
    box.begin[a] = axes[a].begin;
    box.extent[a] = axes[a].end - axes[a].begin;
    count *= box.extent[a];
  }
  int *cells = guarded(q, count);
  int64_t squares = (count - 1) * count * (2 * count - 1) / 6;
  const int64_t expected = squares;
  if (rank == 2) {
    BOX_OF(2, axes, policy);
    parka_parallel_for(q, policy, visit2, box, cells);
    parka_parallel_reduce(q, policy, square2, &squares, box);
  } else if (rank == 3) {
    BOX_OF(3, axes, policy);
    parka_parallel_for(q, policy, visit3, box, cells);
  } else if (rank == 4) {
    BOX_OF(4, axes, policy);
    parka_parallel_for(q, policy, visit4, box, cells);
  } else if (rank == 5) {
    BOX_OF(5, axes, policy);
    parka_parallel_for(q, policy, visit5, box, cells);
  } else {
    BOX_OF(6, axes, policy);
    parka_parallel_for(q, policy, visit6, box, cells);
    parka_parallel_reduce(q, policy, square6, &squares, box);
  }
  return ran_once(q, cells, count) && EXPECT_INT(squares, expected);
}

TEST(random_ranges_run_each_index_once) {
  uint64_t seed = 1;
  for (int round = 0; round < 60; round++) {
    parka_queue *own = test_queue_with(q, (int)test_between(&seed, 1, 7));
    const int64_t count = test_between(&seed, 0, (int64_t)1 << test_between(&seed, 0, 16));
    const int64_t begin = test_between(&seed, -((int64_t)1 << 40), (int64_t)1 << 40);
    int *cells = guarded(own, count);
    parka_parallel_for(own,
                       parka_range(begin, begin + count, .schedule = (parka_schedule)(round % 2),
                                   .chunk = test_between(&seed, 0, 2) * 37),
                       visit, begin, cells);
    EXPECT(ran_once(own, cells, count));
    parka_queue_destroy(own);
  }
}

TEST(ranges_reach_both_ends_of_int64) {
  const int64_t begins[] = {INT64_MIN, INT64_MAX - 3000};
  for (int k = 0; k < 2; k++) {
    int *cells = guarded(q, 3000);
    tally seen;
    parka_parallel_for(q, parka_range(begins[k], begins[k] + 3000), visit, begins[k], cells);
    parka_parallel_reduce(q, parka_range(begins[k], begins[k] + 3000), tally_range, &seen);
    EXPECT(ran_once(q, cells, 3000));
    EXPECT_INT(seen.top, begins[k] + 2999);
  }
}

TEST(random_boxes_run_each_cell_once) {
  static const int64_t longest[] = {0, 0, 150, 40, 12, 8, 6};
  uint64_t seed = 2;
  for (int round = 0; round < 100; round++) {
    const int rank = 2 + round % 5;
    parka_axis axes[6];
    for (int a = 0; a < rank; a++) {
      axes[a].begin = test_between(&seed, -100, 100);
      axes[a].end = axes[a].begin + test_between(&seed, round % 7 != 0, longest[rank]);
      axes[a].tile = round % 2 * test_between(&seed, 0, longest[rank] + 2);
    }
    parka_queue *own = test_queue_with(q, (int)test_between(&seed, 1, 7));
    EXPECT(visit_box(own, rank, axes, (parka_schedule)(round % 3 == 0)));
    parka_queue_destroy(own);
  }
}

TEST(tile_edges_run_once) {
  EXPECT(visit_box(q, 2, (parka_axis[]){{0, 11, 4}, {0, 7, 3}}, PARKA_STATIC));
}

TEST_ON(ON_ALL | IS_HUGE, any_axis_may_have_over_65535_tiles) {
  static const int64_t extents[] = {70001, 2, 3, 1};
  for (int rank = 3; rank <= 4; rank++) {
    for (int order = 0; order < 256; order++) {
      parka_axis axes[4];
      int used = 0;
      for (int a = 0; a < rank; a++) {
        const int pick = order >> 2 * a & 3;
        used |= 1 << pick;
        axes[a] = (parka_axis){0, extents[pick], 1};
      }
      if (used == (1 << rank) - 1 && order < 1 << 2 * rank)
        EXPECT(visit_box(q, rank, axes, PARKA_STATIC));
    }
  }
}

TEST(boxes_keep_their_lower_bounds) {
  tally seen;
  parka_parallel_reduce(q, parka_box((-3, 2), (-2, 3)), tally_box, &seen);
  EXPECT_INT(seen.sum, -250);
  EXPECT_INT(seen.calls, 25);
}

TEST_ON(ON_ALL | IS_HUGE, counts_pass_32_bits) {
  const int64_t count = ((int64_t)1 << 32) + 5;
  tally seen;
  parka_parallel_reduce(q, parka_range(0, count), tally_range, &seen);
  EXPECT_INT(seen.calls, 4294967301);
  EXPECT_INT(seen.top, 4294967300);
  int *marks = guarded(q, 2);
  parka_parallel_for(q, parka_range(0, count), mark_ends, count - 1, marks);
  EXPECT(ran_once(q, marks, 2));
}

TEST_ON(ON_ALL | IS_HUGE, rows_pass_31_and_32_bits) {
  const int64_t widths[] = {INT32_MAX, ((int64_t)1 << 32) + 5};
  for (int k = 0; k < 2; k++) {
    const int64_t half = widths[k] / 2;
    tally seen;
    parka_parallel_reduce(q, parka_box((0, 2), (-half, half + 1)), tally_box, &seen);
    EXPECT_INT(seen.calls, 2 * widths[k]);
    EXPECT_INT(seen.sum, 10 * widths[k]);
  }
}

TEST(iterations_have_their_own_local_arrays) {
  enum { COUNT = 512 };
  int64_t key[COUNT];
  double x[COUNT];
  for (int64_t i = 0; i < COUNT; i++) {
    key[i] = 37 * i;
    x[i] = (double)i;
  }
  double *on_device = test_upload(q, x, sizeof x);
  parka_parallel_for(q, parka_range(0, COUNT), use_local_array, test_upload(q, key, sizeof key),
                     on_device);
  const double *got = test_download(q, on_device, sizeof x);
  for (int i = 0; i < COUNT; i++)
    if (!EXPECT_REAL(got[i], (key[i] & 1) == (key[i] >> 4 & 1) ? x[i] : -1)) return;
}

TEST(bad_bounds_are_errors_and_run_nothing) {
  int *cells = guarded(q, 0);
  const frame box = {{0}, {1, 1}};
  const int64_t big = (int64_t)1 << 32;
  const parka_status bad = PARKA_ERROR_ARGUMENT;
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_range(5, 4), visit, 0, cells),
               "parka_parallel_for 'visit'", "end 4", "begin 5");
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_box((0, 0), (3, -1)), visit2, box, cells), "end -1",
               "axis 1");
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_box((0, 1, -2), (0, 1)), visit2, box, cells),
               "tile -2");
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_range(0, 1, .chunk = -1), visit, 0, cells),
               "chunk -1");
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_range(INT64_MIN, INT64_MAX), visit, 0, cells),
               "over the limit");
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_box((0, big), (0, big)), visit2, box, cells),
               "over the limit");
  EXPECT(ran_once(q, cells, 0));
}
