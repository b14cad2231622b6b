/* Maths for kernels, picked by type, with the same result type in C and on a GPU.
 *
 * Arguments are evaluated once and converted to the type that their sum would have: float with int
 * is float, float with double is double, and a scalar beside a SIMD vector fills every lane.
 * parka_min, parka_max and parka_abs keep integers; the others turn them into double. */
#ifndef PARKA_MATH_H
#define PARKA_MATH_H

#include <parka/impl/generic.h>
#include <parka/impl/math_scalar.h>
#include <parka/impl/math_vector.h>

/* The smaller and the larger argument. NaN in either gives NaN; of two equal ones, the first. */
#define parka_min(a, b) PARKA_IMPL_CALL_2(parka_number, parka_impl_min, a, b)
#define parka_max(a, b) PARKA_IMPL_CALL_2(parka_number, parka_impl_max, a, b)

/* The magnitude, in the type of the argument. */
#define parka_abs(x) PARKA_IMPL_CALL_1(parka_number, parka_impl_abs, x)

/* a * b + c, rounded once on every space, and slow on a CPU that has no such instruction. Where
 * only speed matters write a * b + c, which is fused wherever that is fast. */
#define parka_fma(a, b, c) PARKA_IMPL_CALL_3(parka_real, parka_impl_fma, a, b, c)

/* As the <math.h> functions of the same name. */
#define parka_sqrt(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_sqrt, x)
#define parka_cbrt(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_cbrt, x)
#define parka_exp(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_exp, x)
#define parka_exp2(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_exp2, x)
#define parka_expm1(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_expm1, x)
#define parka_log(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_log, x)
#define parka_log2(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_log2, x)
#define parka_log10(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_log10, x)
#define parka_log1p(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_log1p, x)
#define parka_sin(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_sin, x)
#define parka_cos(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_cos, x)
#define parka_tan(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_tan, x)
#define parka_asin(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_asin, x)
#define parka_acos(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_acos, x)
#define parka_atan(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_atan, x)
#define parka_sinh(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_sinh, x)
#define parka_cosh(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_cosh, x)
#define parka_tanh(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_tanh, x)
#define parka_asinh(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_asinh, x)
#define parka_acosh(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_acosh, x)
#define parka_atanh(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_atanh, x)
#define parka_erf(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_erf, x)
#define parka_erfc(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_erfc, x)
#define parka_tgamma(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_tgamma, x)
#define parka_floor(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_floor, x)
#define parka_ceil(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_ceil, x)
#define parka_trunc(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_trunc, x)
#define parka_round(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_round, x)
#define parka_rint(x) PARKA_IMPL_CALL_1(parka_real, parka_impl_rint, x)
#define parka_pow(a, b) PARKA_IMPL_CALL_2(parka_real, parka_impl_pow, a, b)
#define parka_atan2(a, b) PARKA_IMPL_CALL_2(parka_real, parka_impl_atan2, a, b)
#define parka_hypot(a, b) PARKA_IMPL_CALL_2(parka_real, parka_impl_hypot, a, b)
#define parka_fmod(a, b) PARKA_IMPL_CALL_2(parka_real, parka_impl_fmod, a, b)
#define parka_copysign(a, b) PARKA_IMPL_CALL_2(parka_real, parka_impl_copysign, a, b)

/* Pi as a double; strict C11 has no M_PI. */
#define PARKA_PI 3.14159265358979323846

PARKA_IMPL_NUMBER_PICKER(parka_impl_min)
PARKA_IMPL_NUMBER_PICKER(parka_impl_max)
PARKA_IMPL_NUMBER_PICKER(parka_impl_abs)
PARKA_IMPL_REAL_PICKER(parka_impl_fma)
PARKA_IMPL_REAL_PICKER(parka_impl_sqrt)
#define PARKA_IMPL_LIBM_PICKER(name) PARKA_IMPL_REAL_PICKER(parka_impl_##name)
PARKA_IMPL_EACH_LIBM_1(PARKA_IMPL_LIBM_PICKER)
PARKA_IMPL_EACH_LIBM_2(PARKA_IMPL_LIBM_PICKER)

#endif
