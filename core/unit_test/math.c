/* Maths in kernels has the same types and values on every space. */
#include "test.h"

#include "math_kernels.h"

TEST(results_have_the_type_of_the_sum_of_the_arguments) { EXPECT_FACTS(result_types, 1); }

TEST(min_and_max_keep_nan) {
  EXPECT_FACTS(extremes, 2.5, (double)NAN);
  EXPECT_FACTS(extremes, (double)INFINITY, -(double)NAN);
}

TEST(arguments_are_evaluated_once) { EXPECT_FACTS(evaluation, 1); }

TEST(library_calls_mean_what_they_do_in_c) { EXPECT_FACTS(c_meanings, 2.0F); }

#define IN_LONG_DOUBLE(name, ...) (double)name##l(__VA_ARGS__),

TEST(every_function_matches_the_long_double_library) {
  double *out = parka_alloc_pinned(q, "out", (int64_t)FORMS * FUNCTIONS, sizeof *out);
  for (int sixteenths = 1; sixteenths < 16; sixteenths++) {
    const long double x = sixteenths / 16.0L;
    const double expected[FUNCTIONS] = {EACH_FUNCTION(IN_LONG_DOUBLE, x)};
    parka_parallel_for(q, parka_range(0, 1), every_function, (double)x, out);
    parka_fence(q);
    for (int k = 0; k < FORMS * FUNCTIONS; k++) {
      const double sixteen_ulps = k < 2 * FUNCTIONS ? 0x1p-48 : 0x1p-19;
      EXPECT_NEAR(out[k], expected[k % FUNCTIONS], sixteen_ulps * fabs(expected[k % FUNCTIONS]));
    }
  }
  parka_free(q, out);
}
