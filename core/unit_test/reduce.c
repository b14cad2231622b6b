/* Reductions: every reducer, and the rule that they repeat. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "reduce_kernels.h"
#include "test.h"

static double *upload_doubles(parka_queue *q, const double *x, int64_t count) {
  return test_upload(q, x, (size_t)count * sizeof *x);
}

TEST(empty_work_gives_the_identity) {
  double result = 77;
  parka_parallel_reduce(q, parka_range(5, 5), add, &result, nullptr);
  EXPECT_REAL(result, 0);
  parka_parallel_reduce(q, parka_range(5, 5), multiply, &result, nullptr);
  EXPECT_REAL(result, 1);
  parka_parallel_reduce(q, parka_range(5, 5), least, &result, nullptr);
  EXPECT_REAL(result, INFINITY);
  parka_parallel_reduce(q, parka_box((0, 4), (0, 0)), count_box, &result);
  EXPECT_REAL(result, 0);
  result = 77;
  parka_parallel_reduce(q, parka_teams(0), count_teams, &result);
  EXPECT_REAL(result, 0);

  double *on_device = upload_doubles(q, (double[]){77, 77, 77, 77, 77}, 5);
  parka_parallel_reduce_async(q, parka_range(5, 5), add, on_device, nullptr);
  parka_parallel_reduce_async(q, parka_range(5, 5), multiply, on_device + 1, nullptr);
  parka_parallel_reduce_async(q, parka_range(5, 5), least, on_device + 2, nullptr);
  parka_parallel_reduce_async(q, parka_box((0, 4), (0, 0)), count_box, on_device + 3);
  parka_parallel_reduce_async(q, parka_teams(0), count_teams, on_device + 4);
  const double *got = test_download(q, on_device, 5 * sizeof *got);
  const double expected[] = {0, 1, INFINITY, 0, 0};
  for (int k = 0; k < 5; k++) EXPECT_REAL(got[k], expected[k]);
}

TEST(results_go_to_any_memory_with_or_without_a_wait) {
  int32_t pageable = 0;
  int32_t *pinned = parka_alloc_pinned(q, "pinned", 2, sizeof *pinned);
  int32_t *device = test_alloc(q, 2, sizeof *device);
  parka_parallel_reduce_async(q, parka_range(0, 3000), add_successors, &pageable);
  parka_parallel_reduce_async(q, parka_range(0, 3000), add_successors, pinned);
  parka_parallel_reduce_async(q, parka_range(0, 3000), add_successors, device);
  parka_parallel_reduce(q, parka_range(0, 3000), add_successors, device + 1);
  parka_parallel_reduce(q, parka_range(0, 3000), add_successors, pinned + 1);
  const int32_t all[] = {pageable, pinned[0], pinned[1], *(int32_t *)test_download(q, device, 4),
                         *(int32_t *)test_download(q, device + 1, 4)};
  for (int k = 0; k < 5; k++) EXPECT_INT(all[k], 4501500);
  parka_free(q, pinned);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT,
               parka_parallel_reduce(q, parka_range(0, 1), add_successors, nullptr),
               "parka_parallel_reduce 'add_successors'", "result is NULL");
}

TEST(small_sums_are_right_with_any_workers) {
  static const int32_t counts[] = {1, 3, 16, 31, 32, 33, 64, 257, 1024, 1025, 5000};
  parka_queue *eight = test_queue_with(q, 8);
  for (size_t k = 0; k < sizeof counts / sizeof *counts; k++) {
    int32_t sum = 0;
    parka_parallel_reduce(eight, parka_range(0, counts[k]), add_successors, &sum);
    EXPECT_INT(sum, counts[k] * (counts[k] + 1) / 2);
  }
  parka_queue_destroy(eight);
}

TEST(identities_lose_to_any_data) {
  double result = 0;
  parka_parallel_reduce(q, parka_range(0, 3), most, &result,
                        upload_doubles(q, (double[]){-7, -2, -9}, 3));
  EXPECT_REAL(result, -2);
  parka_parallel_reduce(q, parka_range(0, 2), least, &result,
                        upload_doubles(q, (double[]){INFINITY, INFINITY}, 2));
  EXPECT_REAL(result, INFINITY);
}

TEST(a_nan_anywhere_wins) {
  static const int places[] = {0, 500, 998};
  for (int k = 0; k < 3; k++) {
    double x[1000];
    for (int i = 0; i < 1000; i++) x[i] = i + 1;
    x[places[k] + (k == 2)] = NAN;
    const double *data = upload_doubles(q, x, 1000);
    double low = 0;
    double top = 0;
    parka_parallel_reduce(q, parka_range(0, 1000), least, &low, data);
    parka_parallel_reduce(q, parka_range(0, 1000), most, &top, data);
    EXPECT(isnan(low) && isnan(top));
    x[places[k]] = x[999] = NAN;
    extremes found;
    parka_parallel_reduce(q, parka_range(0, 1000), find_extremes, &found,
                          upload_doubles(q, x, 1000));
    EXPECT(isnan(found.low.value) && isnan(found.high.value));
    EXPECT(isnan(found.bounds.min) && isnan(found.bounds.max));
    EXPECT_INT(found.low.index, places[k]);
    EXPECT_INT(found.high.index, places[k]);
  }
}

TEST(ties_go_to_the_lowest_index) {
  enum { COUNT = 100000 };
  int32_t *x = test_alloc_host(COUNT, sizeof *x);
  for (int i = 0; i < COUNT; i++) x[i] = i == 17 || i == 4099 || i == 99999 ? 1 : 5;
  parka_minloc_i32 best;
  parka_parallel_reduce(q, parka_range(0, COUNT), find_least, &best,
                        test_upload(q, x, COUNT * sizeof *x));
  EXPECT_INT(best.value, 1);
  EXPECT_INT(best.index, 17);
  const int32_t largest[] = {INT_MAX, INT_MAX, INT_MAX};
  parka_parallel_reduce(q, parka_range(0, 3), find_least, &best,
                        test_upload(q, largest, sizeof largest));
  EXPECT_INT(best.value, INT_MAX);
  EXPECT_INT(best.index, 0);
}

#define EXPECT_SURVEY(t)                                                                           \
  do {                                                                                             \
    survey_##t got;                                                                                \
    parka_parallel_reduce(own, range, take_##t, &got, data);                                       \
    EXPECT_REAL(got.sum, sum);                                                                     \
    EXPECT_REAL(got.prod, product);                                                                \
    EXPECT(got.min == got.minmax.min && got.min == got.minloc.value);                              \
    EXPECT(got.max == got.minmax.max && got.max == got.maxloc.value);                              \
    EXPECT_REAL(got.min, x[lowest]);                                                               \
    EXPECT_REAL(got.max, x[highest]);                                                              \
    EXPECT_INT(got.minloc.index, lowest);                                                          \
    EXPECT_INT(got.maxloc.index, highest);                                                         \
  } while (0)

TEST(every_type_matches_its_serial_loop) {
  enum { COUNT = 20000 };
  uint64_t seed = 3;
  int32_t *x = test_alloc_host(COUNT, sizeof *x);
  for (int i = 0; i < COUNT; i++) x[i] = (int32_t)test_between(&seed, 1, 800);
  const int32_t *data = test_upload(q, x, COUNT * sizeof *x);
  for (int round = 0; round < 12; round++) {
    const int64_t begin = test_between(&seed, 0, 3000);
    const parka_range_policy range =
        parka_range(begin, begin + test_between(&seed, 1, (int64_t)8 << round),
                    .schedule = (parka_schedule)(round % 2));
    double sum = 0;
    double product = 1;
    int64_t lowest = begin;
    int64_t highest = begin;
    for (int64_t i = begin; i < range.end; i++) {
      sum += x[i];
      product *= i % 1000 == 7 ? 2 : 1;
      if (x[i] < x[lowest]) lowest = i;
      if (x[i] > x[highest]) highest = i;
    }
    parka_queue *own = test_queue_with(q, (int)test_between(&seed, 1, 7));
    EXPECT_SURVEY(i32);
    EXPECT_SURVEY(i64);
    EXPECT_SURVEY(u32);
    EXPECT_SURVEY(u64);
    EXPECT_SURVEY(f32);
    EXPECT_SURVEY(f64);
    parka_queue_destroy(own);
  }
}

TEST(logic_notices_one_iteration) {
  logic all;
  parka_parallel_reduce(q, parka_range(0, 3000), take_logic, &all, 2345);
  EXPECT(all.band == ~(uint64_t)5 && all.bor == 9 && all.land == 0 && all.lor == 1);
  parka_parallel_reduce(q, parka_range(0, 3000), take_logic, &all, -1);
  EXPECT(all.band == ~(uint64_t)0 && all.bor == 0 && all.land == 1 && all.lor == 0);
}

TEST(complex_numbers_add) {
  parka_c64 sum;
  parka_parallel_reduce(q, parka_range(0, 3001), add_complex, &sum);
  EXPECT_REAL(sum.re, 4501500);
  EXPECT_REAL(sum.im, -9003000);
}

TEST(users_values_may_be_odd_or_large) {
  three_bytes tops;
  parka_parallel_reduce(q, parka_range(0, 3000), take_bytes, &tops);
  EXPECT(tops.top[0] == 4 && tops.top[1] == 6 && tops.top[2] == 10);
  int64_t weight = 0;
  parka_parallel_reduce(q, parka_range(0, (int64_t)20 * MANY), take_counts, &weight);
  EXPECT_INT(weight, 20 * MANY * (MANY - 1) / 2);
}

typedef struct sums {
  double range, box, teams;
  float floats;
} sums;

static sums add_all_ways(parka_queue *q, const double *x, int64_t rows, int64_t columns,
                         parka_schedule schedule) {
  sums all = {};
  const parka_range_policy range = parka_range(0, rows * columns, .schedule = schedule);
  parka_box2_policy box = parka_box((0, rows, (int64_t)schedule * 3), (0, columns));
  box.schedule = schedule;
  parka_parallel_reduce(q, range, add, &all.range, x);
  parka_parallel_reduce(q, range, add_floats, &all.floats, x);
  parka_parallel_reduce(q, box, add_box, &all.box, columns, x);
  parka_parallel_reduce(q, parka_teams(rows, .schedule = schedule), add_rows, &all.teams, columns,
                        x);
  return all;
}

static void expect_repeats(parka_queue *q, const double *host, int64_t rows, int64_t columns) {
  static const int thread_counts[] = {1, 2, 3, 7};
  const double *x = upload_doubles(q, host, rows * columns);
  const bool is_gpu = parka_space_is_gpu(parka_queue_space(q));
  parka_queue *first = parka_queue_create(is_gpu ? parka_queue_space(q) : PARKA_SERIAL,
                                          parka_queue_device(q), nullptr);
  const sums expected = add_all_ways(first, x, rows, columns, PARKA_STATIC);
  parka_queue_destroy(first);
  for (int k = 0; k < (is_gpu ? 2 : 8); k++) {
    parka_queue *own = test_queue_with(q, thread_counts[k / 2]);
    const sums got = add_all_ways(own, x, rows, columns, (parka_schedule)(k % 2));
    EXPECT_REAL(got.range, expected.range);
    EXPECT_REAL(got.floats, expected.floats);
    EXPECT_REAL(got.box, expected.box);
    EXPECT_REAL(got.teams, expected.teams);
    parka_queue_destroy(own);
  }
}

TEST_ON(ON_ALL | IS_HUGE, cancelling_sums_repeat) {
  static const double pattern[] = {1e16, 1, -1e16, 1};
  double *x = test_alloc_host(1000000, sizeof *x);
  for (int i = 0; i < 1000000; i++) x[i] = pattern[i % 4];
  expect_repeats(q, x, 1000, 1000);
}

TEST(random_sums_repeat) {
  uint64_t seed = 4;
  for (int round = 0; round < 8; round++) {
    const int64_t rows = test_between(&seed, 1, 2 << round);
    const int64_t columns = test_between(&seed, 1, 150);
    double *x = test_alloc_host(rows * columns, sizeof *x);
    for (int64_t i = 0; i < rows * columns; i++)
      x[i] = ldexp((double)test_between(&seed, -999, 999) / 7, (int)test_between(&seed, -30, 30));
    expect_repeats(q, x, rows, columns);
  }
}
