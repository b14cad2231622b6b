/* Reductions where the host's lanes, bands of rows and chunks begin and end. */
#include <math.h>
#include <string.h>

#include "lanes_kernels.h"
#include "test.h"

typedef struct box_data {
  parka_box3_policy box;
  int64_t rows, columns;
  const double *x;
  int64_t sum, max, min, min_at;
} box_data;

/* Numbers from 1 to 99, mostly far from both ends, so that few lanes hold an extreme. */
static box_data random_box(parka_queue *q, uint64_t *seed, int64_t columns) {
  const int64_t planes = test_between(seed, 1, 4);
  const int64_t rows = test_between(seed, 1, 12000 / columns);
  const int64_t count = planes * rows * columns;
  box_data data = {parka_box((0, planes), (0, rows), (0, columns)), rows, columns, .min = 100};
  double *x = test_alloc_host(count, sizeof *x);
  for (int64_t i = 0; i < count; i++) {
    const bool is_rare = test_between(seed, 0, count / 8) == 0;
    const int64_t value = is_rare ? test_between(seed, 1, 99) : test_between(seed, 48, 52);
    x[i] = (double)value;
    data.sum += value;
    if (value > data.max) data.max = value;
    if (value < data.min) {
      data.min = value;
      data.min_at = i;
    }
  }
  data.x = test_upload(q, x, (size_t)count * sizeof *x);
  return data;
}

#define REDUCE_BOX(kernel, result, scale)                                                          \
  parka_parallel_reduce(own, data.box, kernel, result, data.rows, data.columns, data.x, scale)

#define EXPECT_BOX(t, scale)                                                                       \
  do {                                                                                             \
    parka_sum_##t sum = 0;                                                                         \
    parka_max_##t top = 0;                                                                         \
    parka_minloc_##t best;                                                                         \
    REDUCE_BOX(sum_##t, &sum, 1);                                                                  \
    REDUCE_BOX(max_##t, &top, scale);                                                              \
    REDUCE_BOX(minloc_##t, &best, scale);                                                          \
    EXPECT_INT(sum, data.sum);                                                                     \
    EXPECT_INT(top, (scale) * data.max);                                                           \
    EXPECT_INT(best.value, (scale) * data.min);                                                    \
    EXPECT_INT(best.index, data.min_at);                                                           \
  } while (0)

TEST(boxes_of_any_width_match_their_serial_loops) {
  static const int64_t widths[] = {1, 2, 3, 7, 8, 20, 31, 32, 33, 63, 64, 65, 100, 130, 1500};
  uint64_t seed = 11;
  for (size_t w = 0; w < sizeof widths / sizeof *widths; w += (size_t)test_trial_step()) {
    box_data data = random_box(q, &seed, widths[w]);
    data.box.schedule = (parka_schedule)(w % 2);
    parka_queue *own = test_queue_with(q, (int)test_between(&seed, 1, 7));
    EXPECT_BOX(f64, 1);
    EXPECT_BOX(f32, 1);
    EXPECT_BOX(i64, (int64_t)1 << 40);
    /* The usual values then lie on both sides of 2^31, where a signed comparison goes wrong. */
    EXPECT_BOX(u32, (int64_t)UINT32_MAX / 100);
    parka_queue_destroy(own);
  }
}

/* Which of two tied values parka_min gives depends on the order of its operands. */
typedef struct least_bits {
  uint64_t usual, reversed;
} least_bits;

static least_bits find_least(parka_queue *q, int threads, parka_range_policy range,
                             const double *x) {
  parka_queue *own = test_queue_with(q, threads);
  double lows[2];
  parka_parallel_reduce(own, range, least, &lows[0], x);
  parka_parallel_reduce(own, range, least_reversed, &lows[1], x);
  parka_queue_destroy(own);
  least_bits bits;
  memcpy(&bits, lows, sizeof bits);
  return bits;
}

TEST_ON(ON_OPENMP, tied_zeros_and_nans_give_the_same_bits_with_any_workers) {
  static const int64_t counts[] = {100, 1001, 150001};
  uint64_t seed = 12;
  for (int round = 0; round < 18; round++) {
    const int64_t count = counts[round % 3];
    double *x = test_alloc_host(count, sizeof *x);
    const double tied = round % 2 ? 0 : (double)NAN;
    for (int i = 0; i < count; i++) x[i] = 1;
    for (int k = 0; k < 9; k++) x[test_between(&seed, 0, count - 1)] = copysign(tied, k % 2 - 0.5);
    const least_bits expected = find_least(q, 1, parka_range(0, count), x);
    EXPECT(round % 2 ? expected.usual << 1 == 0 : expected.usual << 1 > (uint64_t)0x7FF << 53);
    for (int threads = 2; threads <= 7; threads++) {
      const parka_schedule schedule = (parka_schedule)(threads % 2);
      const least_bits got = find_least(q, threads, parka_range(0, count, .schedule = schedule), x);
      EXPECT(got.usual == expected.usual && got.reversed == expected.reversed);
    }
  }
}
