/* The SIMD types mean the same at every width. */
#include "test.h"

#include <fenv.h>

#include "simd_kernels.h"

TEST(lanes_and_maths) {
  EXPECT_FACTS(lanes_f64, 3.0);
  EXPECT_FACTS(lanes_f32, 3.0F);
}

TEST(masks_combine_and_select) {
  EXPECT_FACTS(masks_f64, 3.0);
  EXPECT_FACTS(masks_f32, 3.0F);
}

TEST(loads_and_stores_use_only_their_lanes) {
  EXPECT_FACTS(memory_f64, 3.0);
  EXPECT_FACTS(memory_f32, 3.0F);
}

TEST(precisions_convert_lane_for_lane) { EXPECT_FACTS(conversions, 1.0 / 3); }

/* Past the end lie negative numbers, whose root would raise an exception on this thread. */
#define EXPECT_CLEAN_TAILS(type, kernel, n)                                                        \
  do {                                                                                             \
    enum { CELLS = 300 };                                                                          \
    type *x = parka_alloc_pinned(q, "x", CELLS, sizeof *x);                                        \
    type *y = parka_alloc_pinned(q, "y", CELLS, sizeof *y);                                        \
    for (int64_t k = 0; k < CELLS; k++) x[k] = k < (n) ? (type)((k + 1) * (k + 1)) : -1;           \
    const int width = parka_simd_width(q, kernel, type);                                           \
    feclearexcept(FE_ALL_EXCEPT);                                                                  \
    parka_parallel_for(q, parka_range(0, ((n) + width - 1) / width), kernel, n, x, y);             \
    parka_fence(q);                                                                                \
    if (1 << parka_queue_space(q) & ON_HOST)                                                       \
      EXPECT_INT(fetestexcept(FE_INVALID | FE_DIVBYZERO), 0);                                      \
    for (int64_t k = 0; k < CELLS; k++) EXPECT(y[k] == (k < (n) ? 1 / (type)(k + 1) : 0));         \
    parka_free(q, y);                                                                              \
    parka_free(q, x);                                                                              \
  } while (0)

TEST(idle_lanes_raise_nothing_and_write_nothing) {
  const int64_t batches[] = {1, 5, 16, 255, 257};
  for (size_t b = 0; b < sizeof batches / sizeof *batches; b++) {
    EXPECT_CLEAN_TAILS(double, inverse_root_f64, batches[b]);
    EXPECT_CLEAN_TAILS(float, inverse_root_f32, batches[b]);
  }
}
