#include <parka/kernel.h>
#include <stdlib.h>

#include "kernel_facts.h"

/* `one` is 1. It arrives at run time so that no compiler folds the calls. */
PARKA_REDUCE(result_types, i, (parka_sum_i32, false_line), (int, one)) {
  const float f = (float)one;
  const double d = one;
  const int8_t small = (int8_t)one;
  const uint64_t large = UINT64_MAX - (uint64_t)one;
  FACT(HAS_TYPE(parka_min(small, small), int) && parka_min(small, -small) == -1);
  FACT(HAS_TYPE(parka_min(i, 3), int64_t) && parka_max(i, INT64_MAX - one) == INT64_MAX - 1);
  FACT(HAS_TYPE(parka_max(large, 3), uint64_t) && parka_max(large, 3) == large);
  FACT(HAS_TYPE(parka_abs(i), int64_t) && parka_abs(INT64_MIN + one) == INT64_MAX);
  FACT(HAS_TYPE(parka_abs(f), float) && parka_abs(-f / 2) == 0.5F && parka_abs(large) == large);
  FACT(HAS_TYPE(parka_max(f, 0), float) && HAS_TYPE(parka_max(f, 0.0), double));
  FACT(HAS_TYPE(parka_sqrt(f), float) && HAS_TYPE(parka_sqrt(d), double));
  FACT(HAS_TYPE(parka_sqrt(one), double) && parka_sqrt(2 * one) == 1.4142135623730951);
  FACT(HAS_TYPE(parka_pow(f, 2), float) && HAS_TYPE(parka_pow(one, 2), double));
  FACT(HAS_TYPE(parka_fma(f, 2, f), float) && HAS_TYPE(parka_fma(f, f, d), double));
  FACT(parka_fma(d + 0x1p-30, d - 0x1p-30, -d) == -0x1p-60);
  FACT(parka_fma(f + 0x1p-15F, f - 0x1p-15F, -f) == -0x1p-30F);
}

PARKA_REDUCE(extremes, i, (parka_sum_i32, false_line), (double, x), (double, not_a_number)) {
  const float y = (float)x, float_nan = (float)not_a_number;
  FACT(isnan(parka_min(x, not_a_number)) && isnan(parka_min(not_a_number, x)));
  FACT(isnan(parka_max(x, not_a_number)) && isnan(parka_max(not_a_number, x)));
  FACT(isnan(parka_min(y, float_nan)) && isnan(parka_min(float_nan, y)));
  FACT(isnan(parka_max(y, float_nan)) && isnan(parka_max(float_nan, y)));
  FACT(parka_min(x, -x) == -x && parka_min(-x, x) == -x);
  FACT(parka_max(x, -x) == x && parka_max(-x, x) == x);
  FACT(parka_copysign(x, -0.0) == -x && parka_copysign(-y, 0) == y);
}

#define TWICE(x) parka_max(parka_abs(x), 0)
#define EIGHT_TIMES(x) TWICE(TWICE(TWICE(TWICE(x))))

PARKA_REDUCE(evaluation, i, (parka_sum_i32, false_line), (int, one)) {
  int a = one, b = one, c = one;
  FACT(parka_min(a++, b++) == 1);
  FACT(parka_fma(a++, b++, c++) == 5);
  FACT(parka_sqrt(++a) == 2);
  FACT(a == 4 && b == 3 && c == 2);
  /* Would never compile if each level repeated its arguments. */
  FACT(EIGHT_TIMES(EIGHT_TIMES(EIGHT_TIMES(EIGHT_TIMES(-one)))) == 1);
}

/* The calls that C and C++ read differently, which compilers rightly warn of. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wdouble-promotion"
#if defined(__clang__) || !defined(__cplusplus)
#pragma GCC diagnostic ignored "-Wabsolute-value"
#endif
/* NOLINTBEGIN(*-narrowing-conversions,performance-type-promotion-in-math-fn) */
PARKA_REDUCE(c_meanings, i, (parka_sum_i32, false_line), (float, two)) {
  FACT(abs(-1 / two) == 0 && HAS_TYPE(abs(two), int) && HAS_TYPE(abs(i), int));
  FACT(sqrt(two) == 1.4142135623730951 && HAS_TYPE(sqrtf(two), float));
  FACT(pow(two, 200) > 1e60 && exp(100 * two) < 1e87 && ldexp(two, 200) == 0x1p201);
  FACT(nextafter(two, 3 * two) == 2 + 0x1p-51);
  FACT(HAS_TYPE(fabs(two), double) && HAS_TYPE(floor(two), double));
  FACT(HAS_TYPE(fmax(two, two), double) && HAS_TYPE(fma(two, two, two), double));
  FACT(HAS_TYPE(sin(two), double) && HAS_TYPE(atan2(two, two), double));
}
/* NOLINTEND(*-narrowing-conversions,performance-type-promotion-in-math-fn) */
#pragma GCC diagnostic pop

/* Each function, with arguments that are in its domain for x in (0, 1). */
/* clang-format off */
#define EACH_FUNCTION(X, x)                                                                        \
  X(sqrt, x) X(cbrt, x) X(exp, x) X(exp2, x) X(expm1, x) X(log, x) X(log2, x) X(log10, x)          \
  X(log1p, x) X(sin, x) X(cos, x) X(tan, x) X(asin, x) X(acos, x) X(atan, x) X(sinh, x)            \
  X(cosh, x) X(tanh, x) X(asinh, x) X(acosh, (x) + 2) X(atanh, x) X(erf, x) X(erfc, x)             \
  X(tgamma, x) X(floor, 4 - 8 * (x)) X(ceil, 4 - 8 * (x)) X(trunc, 4 - 8 * (x))                    \
  X(round, 8 * (x)) X(rint, 8 * (x)) X(pow, x, (x) + 2) X(atan2, x, (x) - 2) X(hypot, x, (x) + 1)  \
  X(fmod, (x) + 2, x) X(copysign, x, -(x)) X(fma, x, (x) + 1, (x) + 2)
/* clang-format on */

enum { FUNCTIONS = 35, FORMS = 4 };

#define AS_DOUBLE(name, ...) *out++ = (double)parka_##name(__VA_ARGS__);
#define AS_F64V(name, ...) *out++ = parka_f64v_lane(parka_##name(__VA_ARGS__), PARKA_F64_LANES - 1);
#define AS_F32V(name, ...)                                                                         \
  *out++ = (double)parka_f32v_lane(parka_##name(__VA_ARGS__), PARKA_F32_LANES - 1);

/* Writes all functions in double, parka_f64v, float and parka_f32v. */
PARKA_FOR(every_function, i, (double, x), (double *, out)) {
  const float y = (float)x;
  const parka_f64v v = parka_f64v_with_lane(parka_f64v_splat(0.5), PARKA_F64_LANES - 1, x);
  const parka_f32v w = parka_f32v_with_lane(parka_f32v_splat(0.5F), PARKA_F32_LANES - 1, y);
  EACH_FUNCTION(AS_DOUBLE, x)
  EACH_FUNCTION(AS_F64V, v)
  EACH_FUNCTION(AS_DOUBLE, y)
  EACH_FUNCTION(AS_F32V, w)
}
