/* What reaches a kernel: its arguments, and the right variant of its code. */
#include <string.h>

#include "arguments_kernels.h"
#include "test.h"

TEST(kernels_may_have_no_parameters) {
  int32_t count = 0;
  EXPECT_INT(parka_parallel_for(q, parka_range(0, 9), nothing_at_all), PARKA_SUCCESS);
  parka_parallel_reduce(q, parka_range(0, 9), no_parameters, &count);
  EXPECT_INT(count, 9);
}

TEST(many_parameters_arrive) {
  double *out = test_alloc(q, 17, sizeof *out);
  parka_parallel_for(q, parka_range(0, 17), many, 1, 2, 3, 4, 5, true, 7, 8, 9, 10, 11, 12, 13, 14,
                     15, 16, (parka_c64){0, 17}, out);
  out = test_download(q, out, 17 * sizeof *out);
  for (int k = 0; k < 17; k++) EXPECT_REAL(out[k], k == 5 ? 1 : k + 1);
}

#define EXPECT_BYTES_ARRIVE(count)                                                                 \
  do {                                                                                             \
    bytes_##count value;                                                                           \
    memcpy(&value, pattern, sizeof value);                                                         \
    parka_parallel_for(q, parka_range(0, count), pass_##count, 5, value, 5, out);                  \
    memset(&value, 0, sizeof value);                                                               \
    EXPECT(memcmp(test_download(q, out, count), pattern, count) == 0);                             \
  } while (0)

TEST(every_byte_of_a_struct_arrives) {
  unsigned char pattern[3500];
  uint64_t seed = 9;
  for (size_t k = 0; k < sizeof pattern; k++) pattern[k] = (unsigned char)test_random(&seed);
  unsigned char *out = test_alloc(q, sizeof pattern, 1);
  EXPECT_BYTES_ARRIVE(1);
  EXPECT_BYTES_ARRIVE(3);
  EXPECT_BYTES_ARRIVE(24);
  EXPECT_BYTES_ARRIVE(1000);
  EXPECT_BYTES_ARRIVE(3500);
}

/* Waiting launches lie side by side in blocks of memory, and these fill many. */
TEST(arguments_outlast_a_long_wait_in_a_queue_or_a_graph) {
  enum { LAUNCHES = 40, BYTES = sizeof(bytes_3500) };
  parka_queue *own = test_async_queue(q);
  unsigned char *out = test_alloc(own, 2 * (int64_t)LAUNCHES, BYTES);
  for (int k = 0; k < 2 * LAUNCHES; k++) {
    if (k == LAUNCHES) parka_graph_begin(own);
    bytes_3500 large;
    memset(&large, k + 1, sizeof large);
    unsigned char *row = out + (ptrdiff_t)k * BYTES;
    parka_parallel_for(own, parka_range(0, BYTES), pass_3500, 0, large, 0, row);
    parka_parallel_for(own, parka_range(0, 1), pass_1, 0, (bytes_1){{(char)k}}, 0, row);
  }
  parka_graph *graph = parka_graph_end(own);
  parka_graph_replay(graph);
  out = test_download(own, out, (size_t)2 * LAUNCHES * BYTES);
  for (int at = 0; at < 2 * LAUNCHES * BYTES; at++)
    if (!EXPECT_INT(out[at], at / BYTES + (at % BYTES > 0))) break;
  parka_graph_destroy(graph);
  parka_queue_destroy(own);
}

TEST(each_side_and_vector_level_runs_its_own_code) {
  const bool is_gpu = parka_space_is_gpu(parka_queue_space(q));
  int *out = test_alloc(q, 5, sizeof *out);
  parka_parallel_for(q, parka_range(0, 1), report_side, out);
  out = test_download(q, out, 5 * sizeof *out);
  for (int k = 0; k < 3; k++) EXPECT_INT(out[k], is_gpu ? 2 : 1);
  EXPECT_INT(out[3], is_gpu ? 30 : 20);
  parka_device_info info;
  parka_describe_device(parka_queue_space(q), parka_queue_device(q), &info);
  EXPECT_INT(out[4], info.vector_bytes);
  EXPECT_INT(parka_simd_width(q, report_side, float), is_gpu ? 1 : out[4] / 4);
}
