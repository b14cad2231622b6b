/* Exact sums are correctly rounded, by every route and over the whole range of double. */
#include "test.h"

#include <float.h>
#include <parka/random.h>
#include <stdlib.h>
#include <string.h>

#include "exact_kernels.h"

/* Adds `sign` times the addends in binary, one counter per bit. Returns false if that is negative.
 */
enum { LOWEST_POWER = -1200, BITS = 2400 };
static bool sum_in_binary(const double *x, int64_t n, int sign, int64_t bits[BITS]) {
  memset(bits, 0, BITS * sizeof *bits);
  for (int64_t i = 0; i < n; i++) {
    int power;
    const int64_t whole = (int64_t)ldexp(frexp(x[i], &power), 53);
    int64_t *lowest = bits + power - 53 - LOWEST_POWER;
    for (int k = 0; k < 53; k++) lowest[k] += (llabs(whole) >> k & 1) * (whole < 0 ? -sign : sign);
  }
  for (int k = 0; k < BITS - 1; k++) {
    bits[k + 1] += (bits[k] - (bits[k] & 1)) / 2;
    bits[k] &= 1;
  }
  return bits[BITS - 1] == 0;
}

/* A reference that shares nothing with Parka's method: strtod rounds the sum's hexadecimal text. */
static double reference_sum(const double *x, int64_t n) {
  int64_t bits[BITS];
  const bool positive = sum_in_binary(x, n, 1, bits);
  if (!positive) sum_in_binary(x, n, -1, bits);
  char text[BITS / 4 + 16] = "0x", *end = text + 2;
  for (int k = BITS - 4; k >= 0; k -= 4)
    *end++ = "0123456789abcdef"[bits[k] + 2 * bits[k + 1] + 4 * bits[k + 2] + 8 * bits[k + 3]];
  memcpy(end, "p-1200", sizeof "p-1200");
  return positive ? strtod(text, nullptr) : -strtod(text, nullptr);
}

static void expect_same(double sum, double expected) {
  EXPECT_REAL(sum, expected);
  EXPECT(sum != 0 || !signbit(sum));
}

static int team_size(parka_team_limits limits) { return parka_min(limits.max_size, 3); }

static void expect_reducers_give(parka_queue *q, const double *x, int64_t n, double expected) {
  double sum;
  parka_parallel_reduce(q, parka_range(0, n), exact_sum, &sum, x);
  expect_same(sum, expected);
  parka_parallel_reduce(q, parka_range(0, n, .schedule = PARKA_DYNAMIC), sum_by_terms, &sum, x);
  expect_same(sum, expected);

  /* As two ranks would. */
  parka_exact_accumulator first, second;
  parka_parallel_reduce(q, parka_range(0, n / 3), partial_sum, &first, x);
  parka_parallel_reduce(q, parka_range(n / 3, n), partial_sum, &second, x);
  parka_exact_merge(&second, &first);
  expect_same(parka_exact_round(&second), expected);

  double *out = parka_alloc(q, "out", 1, sizeof *out);
  const int size = team_size(parka_team_limits_of(q, parka_teams(1), sum_in_team));
  parka_parallel_for(q, parka_teams(1, .size = size), sum_in_team, n, x, out);
  parka_copy(q, &sum, out, sizeof sum);
  expect_same(sum, expected);
  parka_free(q, out);
}

static void expect_accumulators_give(parka_queue *q, const double *x, int64_t n, double expected,
                                     const parka_exact_accumulator *in_reverse) {
  parka_exact_accumulator sums[2], *shared = parka_alloc(q, "sums", 2, sizeof *shared);
  double rounded[2], *out = parka_alloc(q, "out", 2, sizeof *out);
  const int size = team_size(parka_team_limits_of(q, parka_teams(3), add_through_scratch));
  parka_parallel_for(q, parka_range(0, n), add_atomically, x, shared);
  parka_parallel_for(q, parka_teams(3, .size = size, .scratch = sizeof *shared),
                     add_through_scratch, n, x, shared + 1);
  parka_parallel_for(q, parka_range(0, 2), round_sum, shared, out);
  parka_copy(q, sums, shared, sizeof sums);
  parka_copy(q, rounded, out, sizeof rounded);
  for (int k = 0; k < 2; k++) {
    expect_same(rounded[k], expected);
    EXPECT(memcmp(&sums[k], in_reverse, sizeof *in_reverse) == 0);
  }
  parka_free(q, out);
  parka_free(q, shared);
}

static void expect_sum(parka_queue *q, const double *addends, int64_t n, double expected) {
  double *x = parka_alloc(q, "x", n, sizeof *x);
  parka_copy(q, x, addends, (size_t)n * sizeof *x);
  parka_exact_accumulator in_reverse = {{0}};
  for (int64_t i = n - 1; i >= 0; i--) parka_exact_accumulate(&in_reverse, addends[i]);
  expect_reducers_give(q, x, n, expected);
  expect_accumulators_give(q, x, n, expected, &in_reverse);
  parka_free(q, x);
}

#define EXPECT_SUM(expected, ...)                                                                  \
  expect_sum(q, (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double),   \
             expected)

TEST(zero_is_positive) {
  expect_sum(q, (const double[]){7}, 0, 0.0);
  EXPECT_SUM(0.0, -0.0, -0.0);
  EXPECT_SUM(0.0, -1e300, 1e300);
}

TEST(ties_go_to_even_unless_any_lower_bit_is_set) {
  EXPECT_SUM(1, 1, 0x1p-53);
  EXPECT_SUM(1 + 0x1p-51, 1 + 0x1p-52, 0x1p-53);
  EXPECT_SUM(1 + 0x1p-52, 1, 0x1p-53, 0x1p-1074);
  EXPECT_SUM(-1 - 0x1p-52, -1 - 0x1p-52, -0x1p-53, 0x1p-1074);
  EXPECT_SUM(2, 2, -0x1p-53);
  EXPECT_SUM(2 - 0x1p-52, 2, -0x1p-53, -0x1p-900);
}

TEST(both_ends_of_the_range) {
  const double infinity = (double)INFINITY;
  EXPECT_SUM(0x1p-1074, DBL_MAX, DBL_MAX, 0x1p-1074, -DBL_MAX, -DBL_MAX);
  EXPECT_SUM(DBL_MIN - 0x1p-1074, DBL_MIN, -0x1p-1074);
  EXPECT_SUM(DBL_MIN, DBL_MIN / 2, DBL_MIN / 2);
  EXPECT_SUM(DBL_MAX, DBL_MAX, 0x1p970, -0x1p-1074);
  EXPECT_SUM(infinity, DBL_MAX, 0x1p970);
  EXPECT_SUM(-infinity, -DBL_MAX, -DBL_MAX);
}

TEST(infinities_and_nan) {
  const double infinity = (double)INFINITY, not_a_number = (double)NAN;
  EXPECT_SUM(infinity, 1, infinity, -DBL_MAX, -DBL_MAX, infinity);
  EXPECT_SUM(-infinity, -infinity, 1);
  EXPECT_SUM(not_a_number, infinity, 1, 2, -infinity);
  EXPECT_SUM(not_a_number, 1, -not_a_number, infinity);
}

TEST(the_stated_number_of_additions_fits) {
  parka_exact_accumulator up = {{0}}, down = {{0}};
  parka_exact_accumulate(&up, DBL_MAX);
  parka_exact_accumulate(&down, -DBL_MAX);
  for (int doubling = 0; doubling < 96; doubling++) {
    parka_exact_merge(&up, &up);
    parka_exact_merge(&down, &down);
    EXPECT(parka_exact_round(&up) > DBL_MAX && parka_exact_round(&down) < -DBL_MAX);
  }
  parka_exact_accumulate(&up, 0.1);
  parka_exact_merge(&up, &down);
  expect_same(parka_exact_round(&up), 0.1);
}

TEST_ON(ON_ALL | IS_HUGE, large_sums_neither_drift_nor_lose_small_addends) {
  const int64_t n = 1000000;
  double *x = parka_alloc_pinned(q, "addends", n + 1, sizeof *x);
  for (int64_t i = 0; i < n; i++) x[i] = (const double[]){1e16, 1, -1e16, 1}[i % 4];
  expect_sum(q, x, n, 500000);
  for (int64_t i = 0; i <= n; i++) x[i] = i == 0 ? 1 : 1e-13;
  expect_sum(q, x, n + 1, fma(1e-13, (double)n, 1));
  parka_free(q, x);
}

/* Sparse and full significands make ties and long carries likely. */
static double awkward_addend(parka_random *stream, int lowest_power, uint64_t powers) {
  const double significands[] = {1, 1 + 0x1p-52, 2 - 0x1p-52, 1 + parka_random_uniform(stream)};
  const int power = lowest_power + (int)parka_random_below(stream, powers);
  return ldexp(significands[parka_random_below(stream, 4)], parka_min(power, 1023));
}

TEST(random_addends_match_a_binary_sum) {
  enum { MOST = 20000 };
  const uint64_t spreads[] = {1, 3, 55, 100, 300, 2098};
  double *x = parka_alloc_pinned(q, "addends", MOST, sizeof *x);
  for (int trial = 0; trial < 180; trial += test_trial_step()) {
    parka_random stream = parka_random_stream(7, trial);
    const uint64_t powers = spreads[trial % 6];
    const int lowest_power = -1074 + (int)parka_random_below(&stream, 2099 - powers);
    const int64_t n = 1 + (int64_t)parka_random_below(&stream, trial % 5 == 0 ? MOST : 12);
    const uint64_t negative_halves = parka_random_below(&stream, 3);
    const bool cancels = parka_random_below(&stream, 3) == 0;
    for (int64_t i = 0; i < n; i++) {
      x[i] = awkward_addend(&stream, lowest_power, powers);
      if (parka_random_below(&stream, 2) < negative_halves) x[i] = -x[i];
      if (cancels && i > n / 2) x[i] = -x[n - 1 - i];
    }
    expect_sum(q, x, n, reference_sum(x, n));
  }
  parka_free(q, x);
}

TEST_ON(ON_HOST, bins_fill_up_at_every_scale) {
  enum { MOST = 1000 };
  const double addends[] = {0x1p-1074,   DBL_MIN - 0x1p-1074,   DBL_MIN,
                            2 - 0x1p-52, 0x1.fffffffffffffp959, 0x1p960};
  const int counts[] = {255, 256, 257, 512, MOST};
  double x[MOST], sum;
  for (size_t a = 0; a < 2 * sizeof addends / sizeof *addends; a++) {
    for (int i = 0; i < MOST; i++) x[i] = a % 2 ? -addends[a / 2] : addends[a / 2];
    for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) {
      parka_parallel_reduce(q, parka_range(0, counts[c]), exact_sum, &sum, x);
      expect_same(sum, x[0] * counts[c]);
    }
  }
}

TEST_ON(ON_HOST, an_iteration_may_add_any_number_of_addends) {
  enum { ROWS = 23, COLUMNS = 37, LONGEST_RUN = 6, COUNT = ROWS * COLUMNS * LONGEST_RUN };
  double *x = test_alloc_host(COUNT, sizeof *x), sum;
  parka_random stream = parka_random_stream(11, 0);
  for (int i = 0; i < COUNT; i++) {
    /* Zeros look like free terms, and the huge addends, which cancel, fit no term. */
    x[i] = parka_random_below(&stream, 4) == 0 ? 0 : awkward_addend(&stream, -10, 20);
    if (i % 100 == 51) x[i - 1] = -(x[i] = DBL_MAX);
  }
  for (int run = 0; run <= LONGEST_RUN; run++) {
    parka_parallel_reduce(q, parka_box((0, ROWS), (0, COLUMNS)), sum_of_runs, &sum, COLUMNS, run,
                          x);
    expect_same(sum, reference_sum(x, (int64_t)ROWS * COLUMNS * run));
  }
}

TEST_ON(ON_HOST, a_partial_sum_has_the_same_bytes_however_threads_share_it) {
  enum { COUNT = 100000 };
  double *x = test_alloc_host(COUNT, sizeof *x);
  parka_random stream = parka_random_stream(13, 0);
  for (int i = 0; i < COUNT; i++) x[i] = (i % 3 ? -1 : 1) * awkward_addend(&stream, -50, 100);
  parka_exact_accumulator alone, shared;
  parka_parallel_reduce(test_queue_with(q, 1), parka_range(0, COUNT), partial_sum, &alone, x);
  expect_same(parka_exact_round(&alone), reference_sum(x, COUNT));
  for (int threads = 2; threads <= 5; threads++) {
    const parka_schedule schedule = threads % 2 ? PARKA_STATIC : PARKA_DYNAMIC;
    parka_parallel_reduce(test_queue_with(q, threads), parka_range(0, COUNT, .schedule = schedule),
                          partial_sum, &shared, x);
    EXPECT(memcmp(&shared, &alone, sizeof alone) == 0);
  }
}

/* Subtracting x from its square leaves room for the bits that a fused product would keep. */
TEST(a_product_is_rounded_before_it_is_added) {
  const int64_t n = 3000;
  double *x = parka_alloc_pinned(q, "x", n, sizeof *x);
  for (int64_t i = 0; i < n; i++) x[i] = 1.1;
  for (int64_t count = 1; count <= n; count *= n) {
    double sum;
    parka_parallel_reduce(q, parka_range(0, count), sum_of_squares, &sum, x, x);
    const volatile double square = 1.1 * 1.1;
    expect_same(sum, (square - 1.1) * (double)(2 * count));
  }
  parka_free(q, x);
}
