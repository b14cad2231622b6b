/* Array reductions and scatter-add. */
#include <string.h>

#include "array_kernels.h"
#include "test.h"

static void expect_slots(parka_queue *q, int64_t count, int64_t length) {
  int64_t *on_host = test_alloc_host(length + 1, sizeof *on_host);
  int64_t *on_device = test_alloc(q, length + 1, sizeof *on_device);
  for (int64_t k = 0; k < length; k++) on_host[k] = 77;
  parka_parallel_reduce_array_async(q, parka_range(0, count), fill_slots, on_device, length,
                                    length);
  parka_parallel_reduce_array(q, parka_range(0, count), fill_slots, on_host, length, length);
  const int64_t *got = test_download(q, on_device, (size_t)(length + 1) * sizeof *got);
  for (int64_t k = 0; k <= length; k++) {
    const int64_t expected = k < length ? count * (k + 1) : 0;
    if (!EXPECT_INT(on_host[k], expected) || !EXPECT_INT(got[k], expected)) return;
  }
}

TEST(arrays_may_be_short_or_empty) {
  expect_slots(q, 1000, 0);
  expect_slots(q, 0, 5);
  expect_slots(q, 1000, 1);
  expect_slots(q, 5000, 13);
  expect_slots(q, 1000, 180);
  expect_slots(q, 1000, 181);
}

TEST(a_box_with_any_empty_axis_gives_the_identities) {
  for (int64_t rows = 0; rows <= 4; rows += 4) {
    parka_maxloc_f64 best[2] = {{7, 7}, {7, 7}};
    parka_parallel_reduce_array(q, parka_box((0, rows), (0, 4 - rows)), column_maxima, best, 2, 2,
                                nullptr);
    for (int k = 0; k < 2; k++) EXPECT(best[k].value < -1e308 && best[k].index == INT64_MAX);
  }
}

TEST_ON(ON_ALL | IS_HUGE, arrays_may_be_long) {
  expect_slots(q, 1000, 1024);
  expect_slots(q, 1000, 10000);
  expect_slots(q, 3, 9000000);
}

TEST(any_reducer_serves_over_a_box) {
  enum { ROWS = 301, COLUMNS = 7 };
  double x[ROWS][COLUMNS];
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++) x[i][j] = i % (40 * j + 1);
  parka_maxloc_f64 best[COLUMNS];
  parka_parallel_reduce_array(q, parka_box((0, ROWS), (0, COLUMNS)), column_maxima, best, COLUMNS,
                              COLUMNS, test_upload(q, x, sizeof x));
  for (int j = 0; j < COLUMNS; j++)
    EXPECT(best[j].value == 40 * j && best[j].index == (int64_t)40 * j);
}

TEST(rows_may_start_at_any_address) {
  enum { ROWS = 2000 };
  double *x = test_alloc_host(ROWS * ROW_LENGTH + 1, sizeof *x);
  for (int k = 0; k <= ROWS * ROW_LENGTH; k++) x[k] = k % ROW_LENGTH;
  x = test_upload(q, x, (ROWS * ROW_LENGTH + 1) * sizeof *x);
  for (int shifts = 0; shifts < 4; shifts++) {
    const int a = shifts % 2, b = shifts / 2;
    double sums[ROW_LENGTH];
    parka_parallel_reduce_array(q, parka_range(0, ROWS), add_rows, sums, ROW_LENGTH, x + a, x + b);
    for (int j = 0; j < ROW_LENGTH; j++)
      EXPECT_REAL(sums[j], ROWS * ((j + a) % ROW_LENGTH + (j + b) % ROW_LENGTH));
  }
}

TEST(array_sums_repeat) {
  enum { LENGTH = 11 };
  double first[LENGTH];
  for (int threads = 1; threads <= 7; threads += 2) {
    parka_queue *own = test_queue_with(q, threads);
    double sums[LENGTH];
    parka_parallel_reduce_array(own, parka_range(0, 30000), add_by_remainder, sums, LENGTH, LENGTH);
    if (threads == 1) memcpy(first, sums, sizeof sums);
    for (int k = 0; k < LENGTH; k++) EXPECT_REAL(sums[k], first[k]);
    parka_queue_destroy(own);
  }
}

static bool scatters_like_the_serial_loop(parka_queue *q, parka_range_policy range, int64_t length,
                                          int64_t spread, uint64_t *seed) {
  int32_t *keys = test_alloc_host(range.end, sizeof *keys);
  uint32_t *expected = test_alloc_host(length + 1, sizeof *expected);
  for (int64_t i = 0; i < range.end; i++) {
    keys[i] = (int32_t)test_between(seed, length - spread, length - 1);
    expected[keys[i]]++;
  }
  keys = test_upload(q, keys, (size_t)range.end * sizeof *keys);
  uint32_t *counts = test_alloc(q, length + 1, sizeof *counts);
  double *weights = test_alloc(q, length + 1, sizeof *weights);
  parka_parallel_scatter(q, range, histogram, counts, length, keys);
  parka_parallel_scatter(q, range, histogram, counts, length, keys);
  parka_parallel_scatter(q, range, weigh, weights, length, keys);
  counts = test_download(q, counts, (size_t)(length + 1) * sizeof *counts);
  weights = test_download(q, weights, (size_t)(length + 1) * sizeof *weights);
  for (int64_t k = 0; k <= length; k++)
    if (!EXPECT_INT(counts[k], 2 * expected[k]) || !EXPECT_REAL(weights[k], 0.75 * expected[k]))
      return false;
  return true;
}

TEST(random_scatters_add_to_the_bins) {
  uint64_t seed = 7;
  for (int round = 0; round < 34; round++) {
    parka_queue *own = test_queue_with(q, (int)test_between(&seed, 1, 7));
    const int64_t length = test_between(&seed, 1, (int64_t)1 << round / 2);
    const parka_range_policy range =
        parka_range(0, test_between(&seed, 0, 20000), .schedule = (parka_schedule)(round % 2));
    EXPECT(scatters_like_the_serial_loop(own, range, length, round % 3 == 0 ? 1 : length, &seed));
    parka_queue_destroy(own);
  }
}

TEST(scatters_run_over_boxes) {
  int64_t *bins = test_alloc(q, 99, sizeof *bins);
  parka_parallel_scatter(q, parka_box((0, 50), (0, 50)), add_diagonals, bins, 99);
  bins = test_download(q, bins, 99 * sizeof *bins);
  for (int k = 0; k < 99; k++) EXPECT_INT(bins[k], k < 50 ? -1 - k : k - 99);
}

TEST(bad_lengths_are_errors) {
  int64_t *slots = parka_alloc(q, "slots", 4, sizeof *slots);
  const parka_range_policy range = parka_range(0, 10);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT,
               parka_parallel_reduce_array(q, range, fill_slots, slots, -1, 0), "length -1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_parallel_reduce_array(q, range, fill_slots, slots, 5, 5),
               "40 bytes", "'slots'", "32");
  EXPECT_ERROR(
      PARKA_ERROR_ARGUMENT,
      parka_parallel_scatter(q, parka_box((0, 2), (0, 2)), add_diagonals, slots, INT64_MAX),
      "length 9223372036854775807");
  EXPECT_INT(*(int64_t *)test_download(q, slots, sizeof *slots), 0);
  parka_free(q, slots);
}
