/* Makes the C library's maths mean in the device pass what it means in C.
 *
 * C++ overloads these names, so sqrt(1.f) would be a float there and abs(-0.5) would be 0.5. Each
 * macro converts the arguments as C's prototype does. C++ library headers declare the same names,
 * so they come before this one. */
#ifndef PARKA_GPU_C_MATH_H
#define PARKA_GPU_C_MATH_H

#include <math.h>
#include <stdlib.h>

/* <tgmath.h> would make the same calls generic in C alone. Use <parka/math.h> in kernel files. */
#ifdef _GLIBCXX_TGMATH_H
#error "a kernel file cannot include <tgmath.h>; use parka_sqrt and its kind from <parka/math.h>"
#endif
#pragma GCC poison _GLIBCXX_TGMATH_H

#define PARKA_IMPL_DOUBLE(x) static_cast<double>(x)

#define abs(x) abs(static_cast<int>(x))

#define acos(x) acos(PARKA_IMPL_DOUBLE(x))
#define acosh(x) acosh(PARKA_IMPL_DOUBLE(x))
#define asin(x) asin(PARKA_IMPL_DOUBLE(x))
#define asinh(x) asinh(PARKA_IMPL_DOUBLE(x))
#define atan(x) atan(PARKA_IMPL_DOUBLE(x))
#define atanh(x) atanh(PARKA_IMPL_DOUBLE(x))
#define cbrt(x) cbrt(PARKA_IMPL_DOUBLE(x))
#define ceil(x) ceil(PARKA_IMPL_DOUBLE(x))
#define cos(x) cos(PARKA_IMPL_DOUBLE(x))
#define cosh(x) cosh(PARKA_IMPL_DOUBLE(x))
#define erf(x) erf(PARKA_IMPL_DOUBLE(x))
#define erfc(x) erfc(PARKA_IMPL_DOUBLE(x))
#define exp(x) exp(PARKA_IMPL_DOUBLE(x))
#define exp2(x) exp2(PARKA_IMPL_DOUBLE(x))
#define expm1(x) expm1(PARKA_IMPL_DOUBLE(x))
#define fabs(x) fabs(PARKA_IMPL_DOUBLE(x))
#define floor(x) floor(PARKA_IMPL_DOUBLE(x))
#define ilogb(x) ilogb(PARKA_IMPL_DOUBLE(x))
#define lgamma(x) lgamma(PARKA_IMPL_DOUBLE(x))
#define llrint(x) llrint(PARKA_IMPL_DOUBLE(x))
#define llround(x) llround(PARKA_IMPL_DOUBLE(x))
#define log(x) log(PARKA_IMPL_DOUBLE(x))
#define log10(x) log10(PARKA_IMPL_DOUBLE(x))
#define log1p(x) log1p(PARKA_IMPL_DOUBLE(x))
#define log2(x) log2(PARKA_IMPL_DOUBLE(x))
#define logb(x) logb(PARKA_IMPL_DOUBLE(x))
#define lrint(x) lrint(PARKA_IMPL_DOUBLE(x))
#define lround(x) lround(PARKA_IMPL_DOUBLE(x))
#define nearbyint(x) nearbyint(PARKA_IMPL_DOUBLE(x))
#define rint(x) rint(PARKA_IMPL_DOUBLE(x))
#define round(x) round(PARKA_IMPL_DOUBLE(x))
#define sin(x) sin(PARKA_IMPL_DOUBLE(x))
#define sinh(x) sinh(PARKA_IMPL_DOUBLE(x))
#define sqrt(x) sqrt(PARKA_IMPL_DOUBLE(x))
#define tan(x) tan(PARKA_IMPL_DOUBLE(x))
#define tanh(x) tanh(PARKA_IMPL_DOUBLE(x))
#define tgamma(x) tgamma(PARKA_IMPL_DOUBLE(x))
#define trunc(x) trunc(PARKA_IMPL_DOUBLE(x))

#define atan2(a, b) atan2(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define copysign(a, b) copysign(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define fdim(a, b) fdim(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define fmax(a, b) fmax(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define fmin(a, b) fmin(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define fmod(a, b) fmod(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define hypot(a, b) hypot(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define nextafter(a, b) nextafter(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define pow(a, b) pow(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define remainder(a, b) remainder(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b))
#define fma(a, b, c) fma(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b), PARKA_IMPL_DOUBLE(c))

#define frexp(x, exponent) frexp(PARKA_IMPL_DOUBLE(x), exponent)
#define ldexp(x, exponent) ldexp(PARKA_IMPL_DOUBLE(x), exponent)
#define modf(x, whole) modf(PARKA_IMPL_DOUBLE(x), whole)
#define scalbln(x, exponent) scalbln(PARKA_IMPL_DOUBLE(x), exponent)
#define scalbn(x, exponent) scalbn(PARKA_IMPL_DOUBLE(x), exponent)
#define nexttoward(x, goal) nexttoward(PARKA_IMPL_DOUBLE(x), goal)
#define remquo(a, b, quotient) remquo(PARKA_IMPL_DOUBLE(a), PARKA_IMPL_DOUBLE(b), quotient)

/* POSIX and GNU additions that the vendors overload too. */
#define exp10(x) exp10(PARKA_IMPL_DOUBLE(x))
#define j0(x) j0(PARKA_IMPL_DOUBLE(x))
#define j1(x) j1(PARKA_IMPL_DOUBLE(x))
#define y0(x) y0(PARKA_IMPL_DOUBLE(x))
#define y1(x) y1(PARKA_IMPL_DOUBLE(x))
#define jn(order, x) jn(order, PARKA_IMPL_DOUBLE(x))
#define yn(order, x) yn(order, PARKA_IMPL_DOUBLE(x))
#define sincos(x, sine, cosine) sincos(PARKA_IMPL_DOUBLE(x), sine, cosine)

#endif
