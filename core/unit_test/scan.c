/* Scans. */
#include <math.h>
#include <string.h>

#include "scan_kernels.h"
#include "test.h"

TEST(empty_scans_total_zero) {
  double total = 77;
  parka_parallel_scan(q, parka_range(5, 5), in_place, &total, nullptr);
  EXPECT_REAL(total, 0);
  double *on_device = test_upload(q, &(double){77}, sizeof *on_device);
  parka_parallel_scan_async(q, parka_range(5, 5), in_place, on_device, nullptr);
  EXPECT_REAL(*(double *)test_download(q, on_device, sizeof *on_device), 0);
}

static bool matches_serial_loop(parka_queue *q, parka_range_policy range, uint64_t *seed) {
  const int64_t count = range.end - range.begin;
  const size_t bytes = (size_t)(count + 1) * sizeof(int64_t);
  int64_t *x = test_alloc_host(count + 1, sizeof *x);
  for (int64_t i = 0; i < count; i++) x[i] = test_between(seed, -1000000, 1000000);
  int64_t *before = test_alloc(q, count + 1, sizeof *x);
  int64_t *after = test_alloc(q, count + 1, sizeof *x);
  int64_t total = 77;
  parka_parallel_scan(q, range, both_ways, &total, range.begin, test_upload(q, x, bytes), before,
                      after);
  before = test_download(q, before, bytes);
  after = test_download(q, after, bytes);
  int64_t sum = 0;
  for (int64_t i = 0; i < count; sum += x[i++])
    if (!EXPECT_INT(before[i], sum) || !EXPECT_INT(after[i], sum + x[i])) return false;
  return EXPECT(before[count] == 0 && after[count] == 0) && EXPECT_INT(total, sum);
}

TEST(random_scans_match_the_serial_loop) {
  uint64_t seed = 5;
  for (int round = 0; round < 36; round++) {
    parka_queue *own = test_queue_with(q, (int)test_between(&seed, 1, 7));
    const int64_t begin = test_between(&seed, -5000, 5000);
    const int64_t end = begin + test_between(&seed, 1, (int64_t)1 << round / 2);
    EXPECT(matches_serial_loop(
        own, parka_range(begin, end, .schedule = (parka_schedule)(round % 2)), &seed));
    parka_queue_destroy(own);
  }
}

TEST_ON(ON_ALL | IS_HUGE, long_scans_are_right_at_every_index) {
  int64_t *wrong = test_alloc(q, 1, sizeof *wrong);
  const bool is_gpu = parka_space_is_gpu(parka_queue_space(q));
  const int64_t counts[] = {3000017, is_gpu ? ((int64_t)1 << 32) + 5 : 100000007};
  for (int k = 0; k < 2; k++) {
    int64_t total = 0;
    parka_parallel_scan(q, parka_range(0, counts[k]), check_successors, &total, wrong);
    EXPECT_INT(total, counts[k]);
  }
  EXPECT_INT(*(int64_t *)test_download(q, wrong, sizeof *wrong), 0);
}

TEST(the_body_runs_once_as_final_and_at_most_once_before) {
  enum { COUNT = 10000 };
  int *trials = test_alloc(q, COUNT, sizeof *trials);
  int *finals = test_alloc(q, COUNT, sizeof *finals);
  parka_parallel_scan(q, parka_range(0, COUNT), count_runs, nullptr, trials, finals);
  trials = test_download(q, trials, COUNT * sizeof *trials);
  finals = test_download(q, finals, COUNT * sizeof *finals);
  for (int i = 0; i < COUNT; i++)
    if (!EXPECT(finals[i] == 1 && trials[i] <= 1)) return;
}

/* On a GPU, these lengths end at every thread of a block, and on both sides of a tile's end. */
TEST(bounded_scans_may_end_anywhere) {
  enum { LEAST = 1430, MOST = 1510 };
  for (int count = LEAST; count < MOST; count++) {
    int *out = test_alloc(q, MOST, sizeof *out);
    int32_t total = 0;
    parka_parallel_scan(q, parka_range(0, count), count_in_small_blocks, &total, out);
    EXPECT_INT(total, count);
    out = test_download(q, out, MOST * sizeof *out);
    for (int i = 0; i < MOST; i++)
      if (!EXPECT_INT(out[i], i < count ? i : 0)) return;
  }
}

TEST(values_may_have_odd_sizes) {
  enum { COUNT = 3000 };
  int16_t *out = test_alloc(q, COUNT, sizeof *out);
  int16_t total = 0;
  parka_parallel_scan(q, parka_range(0, COUNT), count_shorts, &total, out);
  EXPECT_INT(total, COUNT);
  out = test_download(q, out, COUNT * sizeof *out);
  for (int i = 0; i < COUNT; i++)
    if (!EXPECT_INT(out[i], i)) return;
}

TEST(joins_keep_their_order) {
  enum { COUNT = 30000 };
  uint32_t *small = test_alloc(q, COUNT, sizeof *small);
  uint32_t *large = test_alloc(q, COUNT, sizeof *large);
  parka_parallel_scan_async(q, parka_range(0, COUNT), compose_small, nullptr, small);
  parka_parallel_scan_async(q, parka_range(0, COUNT), compose_large, nullptr, large);
  small = test_download(q, small, COUNT * sizeof *small);
  large = test_download(q, large, COUNT * sizeof *large);
  uint32_t x = 1;
  for (uint32_t i = 0; i < COUNT; i++) {
    x = (2 * i + 1) * x + i;
    if (!EXPECT_INT(small[i], x) || !EXPECT_INT(large[i], x)) return;
  }
}

TEST(floating_point_scans_repeat) {
  enum { COUNT = 100003 };
  static const int thread_counts[] = {1, 2, 3, 7};
  const size_t bytes = COUNT * sizeof(double);
  uint64_t seed = 6;
  double *x = test_alloc_host(COUNT, sizeof *x);
  for (int i = 0; i < COUNT; i++)
    x[i] = ldexp((double)test_between(&seed, -999, 999) / 7, (int)test_between(&seed, -30, 30));
  const double *first = nullptr;
  for (int k = 0; k < 4; k++) {
    parka_queue *own = test_queue_with(q, thread_counts[k]);
    double *data = test_upload(own, x, bytes);
    double total = 0;
    parka_parallel_scan(own, parka_range(0, COUNT), in_place, &total, data);
    const double *got = test_download(own, data, bytes);
    if (first == nullptr) first = got;
    for (int i = 0; i < COUNT && EXPECT_REAL(got[i], first[i]); i++) {
    }
    EXPECT_REAL(total, got[COUNT - 1]);
    parka_queue_destroy(own);
  }
}
