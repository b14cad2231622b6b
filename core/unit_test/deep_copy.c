/* Deep copies and fills, against a serial loop over the same bytes. */
#include <parka/view.h>
#include <string.h>

#include "test.h"

enum { RANK = 6, GUARD_BYTES = 64 };

typedef enum place { ON_DEVICE, IN_PINNED, IN_PAGEABLE } place;

/* A view's shape in a buffer of random bytes, with guard bytes around it and in its gaps. */
typedef struct region {
  int64_t stride[RANK];
  size_t start, bytes;
  char *memory, *expected;
  place where;
} region;

static void choose_extents(uint64_t *seed, int64_t *extent) {
  static const int64_t longest[] = {0, 5000, 140, 36, 9, 5, 4};
  const int64_t rank = test_between(seed, 1, RANK);
  for (int a = 0; a < RANK; a++) extent[a] = a < rank ? test_between(seed, 1, longest[rank]) : 1;
  if (test_between(seed, 0, 7) == 0) extent[test_between(seed, 0, RANK - 1)] = 3;
  if (test_between(seed, 0, 31) == 0) extent[test_between(seed, 0, RANK - 1)] = 0;
}

static region make_region(parka_queue *q, uint64_t *seed, const int64_t *extent, size_t size) {
  region made = {.where = (place)test_between(seed, ON_DEVICE, IN_PAGEABLE)};
  int order[RANK] = {0, 1, 2, 3, 4, 5};
  const bool is_shuffled = test_between(seed, 0, 3) > 0;
  for (int k = 1; k < RANK && is_shuffled; k++) {
    const int64_t other = test_between(seed, 0, k);
    order[k] = order[other];
    order[other] = k;
  }
  const bool has_gaps = test_between(seed, 0, 1) > 0;
  int64_t step = has_gaps ? test_between(seed, 1, 2) : 1;
  for (int k = 0; k < RANK; k++) {
    const int64_t length = extent[order[k]];
    made.stride[order[k]] = step;
    if (length > 1) step = step * length + (has_gaps ? test_between(seed, 0, 3) : 0);
  }
  made.start = GUARD_BYTES + size * (size_t)test_between(seed, 0, 1);
  made.bytes = made.start + (size_t)step * size + GUARD_BYTES;
  made.expected = test_alloc_host((int64_t)made.bytes, 1);
  for (size_t k = 0; k < made.bytes; k++) made.expected[k] = (char)test_random(seed);
  made.memory = made.where == IN_PAGEABLE ? test_alloc_host((int64_t)made.bytes, 1)
                : made.where == IN_PINNED ? parka_alloc_pinned(q, "pinned", (int64_t)made.bytes, 1)
                                          : test_alloc(q, (int64_t)made.bytes, 1);
  parka_copy(q, made.memory, made.expected, made.bytes);
  return made;
}

static char *expected_cell(const region *in, const int64_t *extent, size_t size, int64_t number) {
  int64_t offset = 0;
  for (int a = 0; a < RANK; number /= extent[a++]) offset += number % extent[a] * in->stride[a];
  return in->expected + in->start + (size_t)offset * size;
}

static bool is_as_expected(parka_queue *q, const region *in) {
  return memcmp(test_download(q, in->memory, in->bytes), in->expected, in->bytes) == 0;
}

typedef struct element_type {
  size_t size;
  void (*copy)(parka_queue *q, const int64_t *e, const region *to, const region *from);
  void (*fill)(parka_queue *q, const int64_t *e, const region *to, const void *value);
} element_type;

#define VIEW_OF(type, in)                                                                          \
  parka_view_wrap_strided(type##_view, #in, (type *)(void *)((in)->memory + (in)->start),          \
                          (e[0], (in)->stride[0]), (e[1], (in)->stride[1]),                        \
                          (e[2], (in)->stride[2]), (e[3], (in)->stride[3]),                        \
                          (e[4], (in)->stride[4]), (e[5], (in)->stride[5]))
#define DEFINE_ELEMENT(type, part, parts)                                                          \
  typedef struct type {                                                                            \
    part bits[parts];                                                                              \
  } type;                                                                                          \
  PARKA_VIEW(type##_view, type, RANK, PARKA_STRIDED);                                              \
  static void copy_##type(parka_queue *q, const int64_t *e, const region *to,                      \
                          const region *from) {                                                    \
    parka_deep_copy_async(q, VIEW_OF(type, to), VIEW_OF(type, from));                              \
  }                                                                                                \
  static void fill_##type(parka_queue *q, const int64_t *e, const region *to, const void *value) { \
    parka_view_fill(q, VIEW_OF(type, to), *(const type *)value);                                   \
  }                                                                                                \
  static const element_type type##_type = {sizeof(type), copy_##type, fill_##type}

DEFINE_ELEMENT(one, uint8_t, 1);
DEFINE_ELEMENT(two, uint16_t, 1);
DEFINE_ELEMENT(three, uint8_t, 3);
DEFINE_ELEMENT(four, uint32_t, 1);
DEFINE_ELEMENT(eight, uint64_t, 1);
DEFINE_ELEMENT(sixteen, uint64_t, 2);
DEFINE_ELEMENT(twenty_four, uint64_t, 3);

TEST(copies_and_fills_of_random_shapes_match_the_serial_loop) {
  const element_type types[] = {one_type,   two_type,     three_type,      four_type,
                                eight_type, sixteen_type, twenty_four_type};
  uint64_t seed = 3;
  for (int trial = 0; trial < 420; trial++) {
    const element_type type = types[trial % 7];
    int64_t extent[RANK];
    choose_extents(&seed, extent);
    int64_t count = 1;
    for (int a = 0; a < RANK; a++) count *= extent[a];
    const region to = make_region(q, &seed, extent, type.size);
    const region from = make_region(q, &seed, extent, type.size);

    type.copy(q, extent, &to, &from);
    for (int64_t k = 0; k < count; k++)
      memcpy(expected_cell(&to, extent, type.size, k), expected_cell(&from, extent, type.size, k),
             type.size);
    const bool copied = is_as_expected(q, &to) && is_as_expected(q, &from);

    uint64_t value[3] = {};
    for (int k = 0; k < 3 && trial % 4 > 0; k++) value[k] = test_random(&seed);
    type.fill(q, extent, &to, value);
    for (int64_t k = 0; k < count; k++)
      memcpy(expected_cell(&to, extent, type.size, k), value, type.size);
    const bool filled = is_as_expected(q, &to);

    if (to.where == IN_PINNED) parka_free(q, to.memory);
    if (from.where == IN_PINNED) parka_free(q, from.memory);
    if (!test_expect(__FILE__, __LINE__, copied && filled, "trial %d: copied %d, filled %d", trial,
                     copied, filled))
      return;
  }
}

PARKA_VIEW(matrix, int32_t, 2, PARKA_ROW_MAJOR);
PARKA_VIEW(fortran_matrix, int32_t, 2, PARKA_COLUMN_MAJOR);
PARKA_VIEW(strided_matrix, int32_t, 2, PARKA_STRIDED);
PARKA_VIEW(column, int32_t, 1, PARKA_STRIDED);

static int32_t *counting(parka_queue *q, int count) {
  int32_t *numbers = test_alloc_host(count, sizeof *numbers);
  for (int k = 0; k < count; k++) numbers[k] = k;
  return test_upload(q, numbers, (size_t)count * sizeof *numbers);
}

TEST(blocks_of_one_matrix_copy_as_if_through_a_buffer) {
  enum { N = 12 };
  uint64_t seed = 5;
  for (int trial = 0; trial < 200; trial++) {
    const matrix a = parka_view_wrap(matrix, "a", counting(q, N * N), N, N);
    const int64_t rows = test_between(&seed, 1, N);
    const int64_t columns = test_between(&seed, 1, N);
    const int64_t to_i = test_between(&seed, 0, N - rows);
    const int64_t to_j = test_between(&seed, 0, N - columns);
    const int64_t from_i = test_between(&seed, 0, N - rows);
    const int64_t from_j = test_between(&seed, 0, N - columns);
    parka_deep_copy(
        q,
        parka_subview(matrix, a, parka_slice(to_i, to_i + rows), parka_slice(to_j, to_j + columns)),
        parka_subview(matrix, a, parka_slice(from_i, from_i + rows),
                      parka_slice(from_j, from_j + columns)));
    const int32_t *cells = test_download(q, a.data, sizeof *cells * N * N);
    for (int k = 0; k < N * N; k++) {
      const int64_t i = k / N - to_i;
      const int64_t j = k % N - to_j;
      const bool is_copied = i >= 0 && i < rows && j >= 0 && j < columns;
      if (!EXPECT_INT(cells[k], is_copied ? (from_i + i) * N + from_j + j : k)) return;
    }
  }
}

TEST(a_square_transposes_in_place) {
  enum { N = 70 };
  int32_t *data = counting(q, N * N);
  parka_deep_copy(q, parka_view_wrap(fortran_matrix, "to", data, N, N),
                  parka_view_wrap(matrix, "from", data, N, N));
  const int32_t *cells = test_download(q, data, sizeof *cells * N * N);
  for (int k = 0; k < N * N; k++)
    if (!EXPECT_INT(cells[k], k % N * N + k / N)) return;
}

TEST(a_stride_of_zero_repeats_a_source_and_is_no_destination) {
  const strided_matrix repeated =
      parka_view_wrap_strided(strided_matrix, "repeated", counting(q, 3), (2, 0), (3, 1));
  int32_t cells[6] = {};
  const matrix host = parka_view_wrap(matrix, "host", cells, 2, 3);
  parka_deep_copy(q, host, repeated);
  for (int k = 0; k < 6; k++) EXPECT_INT(cells[k], k % 3);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_deep_copy(q, repeated, host), "'repeated'",
               "stride of 0");
}

TEST(a_graph_takes_fills_and_copies_that_need_no_buffer) {
  const matrix a = parka_view_wrap(matrix, "a", counting(q, 12), 4, 3);
  parka_graph_begin(q);
  parka_deep_copy_async(q, parka_subview(column, a, parka_all, 0),
                        parka_subview(column, a, parka_all, 2));
  parka_view_fill(q, parka_subview(column, a, parka_all, 2), 77);
  EXPECT_ERROR(PARKA_ERROR_STATE,
               parka_deep_copy_async(q, parka_subview(column, a, parka_slice(0, 3), 1),
                                     parka_subview(column, a, parka_slice(1, 4), 1)),
               "overlapping");
  parka_graph *graph = parka_graph_end(q);
  parka_graph_replay(graph);
  parka_graph_destroy(graph);
  const int32_t *cells = test_download(q, a.data, 12 * sizeof *cells);
  for (int k = 0; k < 12; k++) EXPECT_INT(cells[k], k % 3 == 0 ? k + 2 : k % 3 == 1 ? k : 77);
}

TEST(bad_copies_are_errors_that_change_nothing) {
  const matrix to = parka_view_wrap(matrix, "to", counting(q, 12), 4, 3);
  matrix wide = parka_view_create(matrix, q, "wide", 3, 4);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_deep_copy(q, to, wide), "'to'", "'wide'", "axis 0 is 4",
               "is 3");
  const matrix too_long = parka_view_wrap(matrix, "long", to.data + 1, 3, 4);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_deep_copy(q, too_long, wide), "48 bytes from byte 4");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_fill(q, too_long, 9), "48 bytes from byte 4");
  const matrix stale = parka_view_wrap(matrix, "stale", wide.data, 4, 3);
  parka_view_release(q, &wide);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_deep_copy(q, to, stale), "'wide', which is freed");
  const int32_t *cells = test_download(q, to.data, 12 * sizeof *cells);
  for (int k = 0; k < 12; k++) EXPECT_INT(cells[k], k);
}
