/* Complex numbers agree with C's own. */
#include "test.h"

#include <complex.h>
#include <parka/random.h>

#include "complex_kernels.h"

typedef long double complex exact_complex;

static void expect_operations(const exact_complex *in, const exact_complex *out, double tolerance) {
  const exact_complex unit = (exact_complex)I;
  for (int i = 0; i < CASES; i++) {
    const exact_complex a = in[i], b = in[i + 1], c = in[i + 2];
    /* clang-format off */
    const exact_complex expected[OPERATIONS] = {
        a + b, a - b, -a, conjl(a), unit * a, -unit * a,
        a * b, conjl(a) * b, c + a * b, c - a * b,
        a * creall(b), a * creall(b) + c, a / b, 1 / a, csqrtl(a),
        cexpl(a), clogl(a), creall(a) * cexpl(unit * creall(b)), 0, a * conjl(a),
        cabsl(a), cargl(a)};
    /* clang-format on */
    for (int k = 0; k < OPERATIONS; k++)
      EXPECT_NEAR((double)cabsl(out[k * CASES + i] - expected[k]), 0,
                  tolerance * (1 + (double)cabsl(expected[k])));
  }
}

/* The inputs are floats in all four quadrants, so that every type holds them exactly. */
#define EXPECT_OPERATIONS(kernel, type, tolerance)                                                 \
  do {                                                                                             \
    type *in = parka_alloc_pinned(q, "in", CASES + 2, sizeof *in);                                 \
    type *out = parka_alloc_pinned(q, "out", (int64_t)OPERATIONS * CASES, sizeof *out);            \
    exact_complex exact_in[CASES + 2], exact_out[OPERATIONS * CASES];                              \
    parka_random stream = parka_random_stream(2024, 0);                                            \
    for (int k = 0; k < CASES + 2; k++) {                                                          \
      in[k].re = (typeof(in->re))(4 * parka_random_uniform_f32(&stream) - 2);                      \
      in[k].im = (typeof(in->im))(4 * parka_random_uniform_f32(&stream) - 2);                      \
      exact_in[k] = widen((double)in[k].re, (double)in[k].im);                                     \
    }                                                                                              \
    parka_parallel_for(q, parka_range(0, CASES), kernel, in, out);                                 \
    parka_fence(q);                                                                                \
    for (int k = 0; k < OPERATIONS * CASES; k++)                                                   \
      exact_out[k] = widen((double)out[k].re, (double)out[k].im);                                  \
    expect_operations(exact_in, exact_out, tolerance);                                             \
    parka_free(q, out);                                                                            \
    parka_free(q, in);                                                                             \
  } while (0)

static exact_complex widen(double re, double im) {
  return (long double)re + (long double)im * (exact_complex)I;
}

TEST(doubles_match_the_c_library) {
  EXPECT_OPERATIONS(operations_c64, parka_c64, 2e-15);
  EXPECT_OPERATIONS(operations_c64v, parka_c64, 2e-15);
}

TEST(floats_match_the_c_library) {
  EXPECT_OPERATIONS(operations_c32, parka_c32, 1e-6);
  EXPECT_OPERATIONS(operations_c32v, parka_c32, 1e-6);
}

TEST(quotients_and_roots_survive_huge_and_tiny_parts) {
  EXPECT_FACTS(range_ends, 1e300);
  EXPECT_FACTS(range_ends, 1e-300);
}

TEST(the_sign_of_zero_picks_the_side_of_the_cut) { EXPECT_FACTS(branch_cut, 0.0); }

TEST(tails_and_lanes) { EXPECT_FACTS(complex_lanes, parka_c64_make(1.5, -2)); }
