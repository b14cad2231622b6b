/* Sorting and compaction, against qsort and a serial loop. */
#include <math.h>
#include <parka/sort.h>
#include <stdlib.h>
#include <string.h>

#include "test.h"

enum { GUARD = 16, TRIALS = 18 };

typedef struct odd_value {
  char bytes[11];
} odd_value;

/* Sizes on both sides of where the host splits its work and the vendors change method. */
static int64_t choose_count(uint64_t *seed, int trial) {
  return trial < 3 ? trial : test_between(seed, 3, trial < 10 ? 3000 : 100000);
}

/* `count` elements between guards, all of random bytes under `mask`. */
static void *random_array(uint64_t *seed, int64_t count, size_t size, uint64_t mask) {
  const size_t words = (size_t)(count + (int64_t)2 * GUARD) * size / 8 + 1;
  uint64_t *array = test_alloc_host((int64_t)words, sizeof *array);
  for (size_t k = 0; k < words; k++) array[k] = test_random(seed) & mask;
  return array;
}

static size_t guarded_bytes(int64_t count, size_t size) {
  return (size_t)(count + (int64_t)2 * GUARD) * size;
}

static bool holds(parka_queue *q, const void *array, const void *expected, size_t bytes) {
  return memcmp(test_download(q, array, bytes), expected, bytes) == 0;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* The documented order, with NaNs ranked by sign and then by their bits. */
static int compare_reals(double a, double b, uint64_t a_bits, uint64_t b_bits, bool a_sign,
                         bool b_sign) {
  if (!isnan(a) != !isnan(b)) return isnan(a) ? 1 : -1;
  if (!isnan(a)) return a != b ? COMPARE(a, b) : COMPARE(b_sign, a_sign);
  if (a_sign != b_sign) return COMPARE(a_sign, b_sign);
  return a_sign ? COMPARE(b_bits, a_bits) : COMPARE(a_bits, b_bits);
}

typedef struct key_type {
  size_t size;
  int (*compare)(const void *a, const void *b);
  void (*sort)(parka_queue *q, void *keys, void *values, size_t value_size, int64_t count);
} key_type;

#define DEFINE_KEY(type, order)                                                                    \
  static int compare_##type(const void *first, const void *second) {                               \
    type a;                                                                                        \
    type b;                                                                                        \
    uint64_t bits[2] = {};                                                                         \
    memcpy(&a, memcpy(&bits[0], first, sizeof a), sizeof a);                                       \
    memcpy(&b, memcpy(&bits[1], second, sizeof b), sizeof b);                                      \
    return order;                                                                                  \
  }                                                                                                \
  static void sort_##type(parka_queue *q, void *keys, void *values, size_t size, int64_t count) {  \
    if (size == 0) parka_sort(q, (type *)keys, count);                                             \
    if (size == 1) parka_sort_by_key(q, (type *)keys, (char *)values, count);                      \
    if (size == 4) parka_sort_by_key(q, (type *)keys, (float *)values, count);                     \
    if (size == 8) parka_sort_by_key(q, (type *)keys, (int64_t *)values, count);                   \
    if (size == 11) parka_sort_by_key(q, (type *)keys, (odd_value *)values, count);                \
  }                                                                                                \
  static const key_type type##_keys = {sizeof(type), compare_##type, sort_##type}
#define REAL_ORDER                                                                                 \
  compare_reals((double)a, (double)b, bits[0], bits[1], signbit(a) != 0, signbit(b) != 0)

DEFINE_KEY(int32_t, COMPARE(a, b));
DEFINE_KEY(uint32_t, COMPARE(a, b));
DEFINE_KEY(int64_t, COMPARE(a, b));
DEFINE_KEY(uint64_t, COMPARE(a, b));
DEFINE_KEY(float, REAL_ORDER);
DEFINE_KEY(double, REAL_ORDER);

static const key_type *compared_type;

static int compare_stably(const void *first, const void *second) {
  const char *a = *(const char *const *)first;
  const char *b = *(const char *const *)second;
  const int order = compared_type->compare(a, b);
  return order != 0 ? order : COMPARE(a, b);
}

static bool sorts(parka_queue *q, uint64_t *seed, const key_type *type, int trial) {
  /* Any bits; few values; zeros, infinities and NaNs of each type; odd passes; one value. */
  static const uint64_t masks[] = {UINT64_MAX,
                                   0x8000000380000003,
                                   0xFFF0000100000000,
                                   0xFF800001FF800001,
                                   0x000000FF000000FF,
                                   0x0000000000FF00FF,
                                   0};
  static const size_t value_sizes[] = {4, 8, 0, 11, 1};
  const int64_t count = choose_count(seed, trial);
  const size_t size = type->size;
  const size_t value_size = value_sizes[trial % 5];
  const char *keys = random_array(seed, count, size, masks[trial % 7]);
  const char *values = random_array(seed, count, value_size, UINT64_MAX);
  const size_t key_bytes = guarded_bytes(count, size);
  const size_t value_bytes = guarded_bytes(count, value_size);
  char *sorted_keys = test_upload(q, keys, key_bytes);
  char *sorted_values = test_upload(q, values, value_bytes);
  type->sort(q, sorted_keys + GUARD * size, sorted_values + GUARD * value_size, value_size, count);

  const char **order = test_alloc_host(count, sizeof *order);
  for (int64_t k = 0; k < count; k++) order[k] = keys + (size_t)(GUARD + k) * size;
  compared_type = type;
  qsort(order, (size_t)count, sizeof *order, compare_stably);
  char *expected_keys = memcpy(test_alloc_host((int64_t)key_bytes, 1), keys, key_bytes);
  char *expected_values = memcpy(test_alloc_host((int64_t)value_bytes, 1), values, value_bytes);
  for (size_t k = 0; k < (size_t)count; k++) {
    memcpy(expected_keys + (GUARD + k) * size, order[k], size);
    memcpy(expected_values + (GUARD + k) * value_size,
           values + (size_t)(order[k] - keys) / size * value_size, value_size);
  }
  return holds(q, sorted_keys, expected_keys, key_bytes) &&
         holds(q, sorted_values, expected_values, value_bytes);
}

TEST(every_key_type_sorts_as_a_stable_qsort_does) {
  const key_type types[] = {int32_t_keys,  uint32_t_keys, int64_t_keys,
                            uint64_t_keys, float_keys,    double_keys};
  uint64_t seed = 7;
  for (int k = 0; k < 6; k++)
    for (int trial = 0; trial < TRIALS; trial++)
      test_expect(__FILE__, __LINE__, sorts(q, &seed, &types[k], trial), "type %d, trial %d", k,
                  trial);
  compared_type = nullptr;
}

/* Their digits' places lie a power of two apart, for which the host has another way to move keys.
 */
TEST(dense_integers_sort_from_any_stride) {
  enum { N = 1 << 18 };
  const uint32_t strides[] = {1, N - 1, 40503};
  for (int s = 0; s < 3; s++) {
    uint32_t *given = test_alloc_host(N, sizeof *given);
    int64_t *doubled = test_alloc_host(N, sizeof *doubled);
    for (uint32_t k = 0; k < N; k++) {
      given[k] = (k * strides[s] + 5) % N;
      doubled[k] = 2 * (int64_t)given[k];
    }
    uint32_t *keys = test_upload(q, given, N * sizeof *keys);
    int64_t *values = test_upload(q, doubled, N * sizeof *values);
    int64_t *alone = test_upload(q, doubled, N * sizeof *alone);
    parka_sort_by_key(q, keys, values, N);
    parka_sort(q, alone, N);
    for (uint32_t k = 0; k < N; k++) {
      given[k] = k;
      doubled[k] = 2 * (int64_t)k;
    }
    EXPECT(holds(q, keys, given, N * sizeof *keys));
    EXPECT(holds(q, values, doubled, N * sizeof *values));
    EXPECT(holds(q, alone, doubled, N * sizeof *alone));
  }
}

TEST(minus_zero_comes_first_and_nan_of_either_sign_last) {
  const double none = (double)NAN;
  const double huge = HUGE_VAL;
  const double given[] = {-none, 0.0, huge, -0.0, none, -1, -huge};
  double *keys = test_upload(q, given, sizeof given);
  parka_sort(q, keys, 7);
  const double expected[] = {-huge, -1, -0.0, 0.0, huge, none, -none};
  EXPECT(holds(q, keys, expected, sizeof expected));
}

static void compact(parka_queue *q, void *to, const void *from, size_t size, const bool *keep,
                    int64_t count, int64_t *kept) {
  if (size == 2) parka_compact(q, (int16_t *)to, (const int16_t *)from, keep, count, kept);
  if (size == 4) parka_compact(q, (float *)to, (const float *)from, keep, count, kept);
  if (size == 8) parka_compact(q, (double *)to, (const double *)from, keep, count, kept);
  if (size == 11) parka_compact(q, (odd_value *)to, (const odd_value *)from, keep, count, kept);
}

TEST(compaction_matches_the_serial_loop) {
  static const size_t sizes[] = {2, 4, 8, 11};
  uint64_t seed = 11;
  for (int trial = 0; trial < 4 * TRIALS; trial++) {
    const int64_t count = choose_count(&seed, trial / 4);
    const size_t size = sizes[trial % 4];
    const size_t bytes = guarded_bytes(count, size);
    const char *from = random_array(&seed, count, size, UINT64_MAX);
    char *expected = random_array(&seed, count, size, UINT64_MAX);
    char *to = test_upload(q, expected, bytes);
    bool *keep = test_alloc_host(count, sizeof *keep);
    const int64_t quarters = test_between(&seed, 0, 4);
    size_t next = GUARD;
    for (size_t k = 0; k < (size_t)count; k++) {
      keep[k] = test_between(&seed, 0, 3) < quarters;
      if (keep[k]) memcpy(expected + next++ * size, from + k * size, size);
    }
    int64_t kept = -1;
    compact(q, to + GUARD * size, test_upload(q, from, bytes), size,
            test_upload(q, keep, (size_t)count), count, &kept);
    if (!EXPECT_INT(kept, next - GUARD) || !EXPECT(holds(q, to, expected, bytes))) return;
  }
}

TEST(a_graph_sorts_and_compacts_new_data_at_each_replay) {
  enum { N = 20000 };
  int32_t *keys = test_alloc(q, N, sizeof *keys);
  int32_t *chosen = test_alloc(q, N, sizeof *chosen);
  bool *keep = test_alloc(q, N, sizeof *keep);
  int64_t *kept = test_alloc(q, 1, sizeof *kept);
  parka_graph_begin(q);
  parka_sort_by_key(q, keys, keep, N);
  parka_compact_async(q, chosen, keys, keep, N, kept);
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_compact(q, chosen, keys, keep, N, kept), "graph");
  parka_graph *graph = parka_graph_end(q);
  for (int step = 2; step <= 5; step += 3) {
    int32_t *falling = test_alloc_host(N, sizeof *falling);
    bool *flags = test_alloc_host(N, sizeof *flags);
    for (int k = 0; k < N; k++) {
      falling[k] = N - 1 - k;
      flags[k] = falling[k] % step == 0;
    }
    parka_copy(q, keys, falling, N * sizeof *keys);
    parka_copy(q, keep, flags, N);
    parka_graph_replay(graph);
    EXPECT_INT(*(int64_t *)test_download(q, kept, sizeof *kept), N / step);
    const int32_t *seen = test_download(q, chosen, N * sizeof *seen);
    for (int k = 0; k < N / step; k++)
      if (!EXPECT_INT(seen[k], k * step)) break;
  }
  parka_graph_destroy(graph);
}

TEST(bad_arrays_are_errors_that_change_nothing) {
  const int32_t given[] = {3, -1, 2, 0};
  int32_t *keys = test_upload(q, given, sizeof given);
  int32_t *other = test_alloc(q, 4, sizeof *other);
  const bool *keep = test_alloc(q, 4, sizeof *keep);
  int64_t kept = 77;
  const bool is_gpu = parka_space_is_gpu(parka_queue_space(q));
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_sort(q, keys, -1), "parka_sort", "-1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_sort(q, keys, 5), "keys", "20 bytes", "has 16");
  EXPECT_ERROR(is_gpu ? PARKA_ERROR_LIMIT : PARKA_ERROR_ARGUMENT, parka_sort(q, keys, INT64_MAX),
               is_gpu ? "limit of 2147483647" : "overflow");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_sort_by_key(q, keys, (float *)nullptr, 4), "NULL");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_sort_by_key(q, keys, other + 1, 4), "values");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_sort_by_key(q, keys, keys + 1, 3), "overlaps");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_compact(q, keys, keys, keep, 4, &kept), "overlaps");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_compact(q, keys, other, keep + 1, 4, &kept), "flags");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_compact(q, keys, other, keep, 4, (int64_t *)nullptr),
               "NULL");
  EXPECT(holds(q, keys, given, sizeof given) && kept == 77);
}

TEST_ON(ON_GPU, pageable_keys_are_an_error) {
  double keys[] = {2, 1};
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_sort(q, keys, 2), "host memory");
}
