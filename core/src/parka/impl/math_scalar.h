/* The scalar functions behind <parka/math.h>, and the bits of floating-point numbers. */
#ifndef PARKA_IMPL_MATH_SCALAR_H
#define PARKA_IMPL_MATH_SCALAR_H

#include <parka/impl/generic.h>

#include <math.h>

/* The library functions that have no form of their own for vectors, by number of arguments. */
/* clang-format off */
#define PARKA_IMPL_EACH_LIBM_1(X)                                                                  \
  X(cbrt) X(exp) X(exp2) X(expm1) X(log) X(log2) X(log10) X(log1p) X(sin) X(cos) X(tan) X(asin)    \
  X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) X(erf) X(erfc) X(tgamma)      \
  X(floor) X(ceil) X(trunc) X(round) X(rint)
#define PARKA_IMPL_EACH_LIBM_2(X) X(pow) X(atan2) X(hypot) X(fmod) X(copysign)
/* clang-format on */

#define PARKA_IMPL_SCALAR_1(name)                                                                  \
  PARKA_INLINE float PARKA_IMPL_TYPED(parka_impl_##name, f32)(float x) { return name##f(x); }      \
  PARKA_INLINE double PARKA_IMPL_TYPED(parka_impl_##name, f64)(double x) { return name(x); }
#define PARKA_IMPL_SCALAR_2(name)                                                                  \
  PARKA_INLINE float PARKA_IMPL_TYPED(parka_impl_##name, f32)(float a, float b) {                  \
    return name##f(a, b);                                                                          \
  }                                                                                                \
  PARKA_INLINE double PARKA_IMPL_TYPED(parka_impl_##name, f64)(double a, double b) {               \
    return name(a, b);                                                                             \
  }

PARKA_IMPL_SCALAR_1(sqrt)
PARKA_IMPL_EACH_LIBM_1(PARKA_IMPL_SCALAR_1)
PARKA_IMPL_EACH_LIBM_2(PARKA_IMPL_SCALAR_2)

/* The body of min and max: `b` if it `beats` a or is NaN, otherwise `a`. */
#if defined(__clang__) || PARKA_DEVICE_PASS || (defined(PARKA_VARIANT) && PARKA_VECTOR_BYTES > 16)
/* With this test for NaN, and not with `b != b`, clang makes the two choices one instruction under
 * AVX-512. gcc vectorises them only with the variants' -fno-tree-sink, which keeps the first
 * unconditional. */
#define PARKA_IMPL_CHOOSE(T, beats, is_number)                                                     \
  const T chosen = b beats a ? b : a;                                                              \
  return is_number ? chosen : b
#else
#define PARKA_IMPL_CHOOSE(T, beats, is_number) return ((b beats a) | (b != b)) ? b : a
#endif

#define PARKA_IMPL_FLOAT_BASICS(T, suffix, libm_suffix)                                            \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_min, suffix)(T a, T b) {                              \
    PARKA_IMPL_CHOOSE(T, <, b >= -(T)__builtin_inf());                                             \
  }                                                                                                \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_max, suffix)(T a, T b) {                              \
    PARKA_IMPL_CHOOSE(T, >, b <= (T)__builtin_inf());                                              \
  }                                                                                                \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_abs, suffix)(T x) { return fabs##libm_suffix(x); }    \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_fma, suffix)(T a, T b, T c) {                         \
    return fma##libm_suffix(a, b, c);                                                              \
  }

PARKA_IMPL_FLOAT_BASICS(float, f32, f)
PARKA_IMPL_FLOAT_BASICS(double, f64, )

#define PARKA_IMPL_INTEGER_ORDER(T, suffix)                                                        \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_min, suffix)(T a, T b) { return b < a ? b : a; }      \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_max, suffix)(T a, T b) { return b > a ? b : a; }
#define PARKA_IMPL_SIGNED_BASICS(T, suffix)                                                        \
  PARKA_IMPL_INTEGER_ORDER(T, suffix)                                                              \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_abs, suffix)(T x) { return x < 0 ? -x : x; }
#define PARKA_IMPL_UNSIGNED_BASICS(T, suffix)                                                      \
  PARKA_IMPL_INTEGER_ORDER(T, suffix)                                                              \
  PARKA_INLINE T PARKA_IMPL_TYPED(parka_impl_abs, suffix)(T x) { return x; }

PARKA_IMPL_EACH_SIGNED(PARKA_IMPL_SIGNED_BASICS)
PARKA_IMPL_EACH_UNSIGNED(PARKA_IMPL_UNSIGNED_BASICS)

#define PARKA_IMPL_BIT_CAST(name, To, From)                                                        \
  PARKA_INLINE To name(From from) {                                                                \
    To to;                                                                                         \
    __builtin_memcpy(&to, &from, sizeof to);                                                       \
    return to;                                                                                     \
  }

PARKA_IMPL_BIT_CAST(parka_impl_bits_of_f64, uint64_t, double)
PARKA_IMPL_BIT_CAST(parka_impl_f64_of_bits, double, uint64_t)
PARKA_IMPL_BIT_CAST(parka_impl_bits_of_f32, uint32_t, float)
PARKA_IMPL_BIT_CAST(parka_impl_f32_of_bits, float, uint32_t)

#endif
