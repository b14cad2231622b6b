/* The operations of <parka/complex.h>, which includes this once for each complex type PARKA_IMPL_C
 * over the real type PARKA_IMPL_R. SIMD types also name their mask and the type of one lane. */
#include <parka/simd.h>

#ifdef PARKA_IMPL_C

#define PARKA_IMPL_C_(name) PARKA_IMPL_PASTE(PARKA_IMPL_C, _##name)
#define PARKA_IMPL_R_(name) PARKA_IMPL_PASTE(PARKA_IMPL_R, _##name)
#ifdef PARKA_IMPL_C_LANE
#define PARKA_IMPL_R_SELECT PARKA_IMPL_R_(select)
#else
#define PARKA_IMPL_R_SELECT(condition, a, b) ((condition) ? (a) : (b))
#endif

typedef struct PARKA_IMPL_C {
  PARKA_IMPL_R re, im;
} PARKA_IMPL_C;

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(make)(PARKA_IMPL_R re, PARKA_IMPL_R im) {
  const PARKA_IMPL_C z = {re, im};
  return z;
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(zero)(void) {
  const PARKA_IMPL_R zero = {0};
  return PARKA_IMPL_C_(make)(zero, zero);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(add)(PARKA_IMPL_C a, PARKA_IMPL_C b) {
  return PARKA_IMPL_C_(make)(a.re + b.re, a.im + b.im);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(sub)(PARKA_IMPL_C a, PARKA_IMPL_C b) {
  return PARKA_IMPL_C_(make)(a.re - b.re, a.im - b.im);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(neg)(PARKA_IMPL_C z) {
  return PARKA_IMPL_C_(make)(-z.re, -z.im);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(conj)(PARKA_IMPL_C z) {
  return PARKA_IMPL_C_(make)(z.re, -z.im);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(times_i)(PARKA_IMPL_C z) {
  return PARKA_IMPL_C_(make)(-z.im, z.re);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(times_minus_i)(PARKA_IMPL_C z) {
  return PARKA_IMPL_C_(make)(z.im, -z.re);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(scale)(PARKA_IMPL_C z, PARKA_IMPL_R x) {
  return PARKA_IMPL_C_(make)(z.re * x, z.im * x);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(scale_add)(PARKA_IMPL_C z, PARKA_IMPL_R x, PARKA_IMPL_C c) {
  return PARKA_IMPL_C_(make)(z.re * x + c.re, z.im * x + c.im);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(mul)(PARKA_IMPL_C a, PARKA_IMPL_C b) {
  return PARKA_IMPL_C_(make)(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(conj_mul)(PARKA_IMPL_C a, PARKA_IMPL_C b) {
  return PARKA_IMPL_C_(make)(a.re * b.re + a.im * b.im, a.re * b.im - a.im * b.re);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(mul_add)(PARKA_IMPL_C a, PARKA_IMPL_C b, PARKA_IMPL_C c) {
  return PARKA_IMPL_C_(make)(c.re + a.re * b.re - a.im * b.im, c.im + a.re * b.im + a.im * b.re);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(mul_sub)(PARKA_IMPL_C a, PARKA_IMPL_C b, PARKA_IMPL_C c) {
  return PARKA_IMPL_C_(make)(c.re - a.re * b.re + a.im * b.im, c.im - a.re * b.im - a.im * b.re);
}

PARKA_INLINE PARKA_IMPL_R PARKA_IMPL_C_(norm)(PARKA_IMPL_C z) { return z.re * z.re + z.im * z.im; }

PARKA_FUNCTION PARKA_IMPL_R PARKA_IMPL_C_(abs)(PARKA_IMPL_C z) { return parka_hypot(z.re, z.im); }

PARKA_FUNCTION PARKA_IMPL_R PARKA_IMPL_C_(arg)(PARKA_IMPL_C z) { return parka_atan2(z.im, z.re); }

/* Scales by the larger part of `b`, because its norm leaves the range long before a / b does. */
PARKA_FUNCTION PARKA_IMPL_C PARKA_IMPL_C_(div)(PARKA_IMPL_C a, PARKA_IMPL_C b) {
  const PARKA_IMPL_R larger = parka_max(parka_abs(b.re), parka_abs(b.im));
  const PARKA_IMPL_C unit = PARKA_IMPL_C_(make)(b.re / larger, b.im / larger);
  const PARKA_IMPL_C top =
      PARKA_IMPL_C_(conj_mul)(PARKA_IMPL_C_(scale)(unit, 1 / PARKA_IMPL_C_(norm)(unit)), a);
  return PARKA_IMPL_C_(make)(top.re / larger, top.im / larger);
}

PARKA_FUNCTION PARKA_IMPL_C PARKA_IMPL_C_(inverse)(PARKA_IMPL_C z) {
  PARKA_IMPL_C one = PARKA_IMPL_C_(zero)();
  one.re += 1;
  return PARKA_IMPL_C_(div)(one, z);
}

/* The root with re >= 0. The smaller part comes from a quotient, which cancels nothing. */
PARKA_FUNCTION PARKA_IMPL_C PARKA_IMPL_C_(sqrt)(PARKA_IMPL_C z) {
  const PARKA_IMPL_R large = parka_sqrt(parka_abs(z.re) / 2 + PARKA_IMPL_C_(abs)(z) / 2);
  const PARKA_IMPL_R small =
      parka_abs(z.im) / PARKA_IMPL_R_SELECT(large == 0, large + 1, 2 * large);
  return PARKA_IMPL_C_(make)(PARKA_IMPL_R_SELECT(z.re < 0, small, large),
                             parka_copysign(PARKA_IMPL_R_SELECT(z.re < 0, large, small), z.im));
}

PARKA_FUNCTION PARKA_IMPL_C PARKA_IMPL_C_(polar)(PARKA_IMPL_R x, PARKA_IMPL_R angle) {
  return PARKA_IMPL_C_(make)(x * parka_cos(angle), x * parka_sin(angle));
}

PARKA_FUNCTION PARKA_IMPL_C PARKA_IMPL_C_(exp)(PARKA_IMPL_C z) {
  return PARKA_IMPL_C_(polar)(parka_exp(z.re), z.im);
}

PARKA_FUNCTION PARKA_IMPL_C PARKA_IMPL_C_(log)(PARKA_IMPL_C z) {
  return PARKA_IMPL_C_(make)(parka_log(PARKA_IMPL_C_(abs)(z)), PARKA_IMPL_C_(arg)(z));
}

#ifdef PARKA_IMPL_C_LANE

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(splat)(PARKA_IMPL_C_LANE z) {
  return PARKA_IMPL_C_(make)(PARKA_IMPL_R_(splat)(z.re), PARKA_IMPL_R_(splat)(z.im));
}

PARKA_INLINE PARKA_IMPL_C_LANE PARKA_IMPL_C_(lane)(PARKA_IMPL_C z, int lane) {
  const PARKA_IMPL_C_LANE one = {PARKA_IMPL_LANE(z.re, lane), PARKA_IMPL_LANE(z.im, lane)};
  return one;
}

PARKA_INLINE PARKA_IMPL_C_LANE PARKA_IMPL_C_(sum)(PARKA_IMPL_C z) {
  const PARKA_IMPL_C_LANE sum = {PARKA_IMPL_R_(sum)(z.re), PARKA_IMPL_R_(sum)(z.im)};
  return sum;
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(select)(PARKA_IMPL_C_MASK mask, PARKA_IMPL_C a,
                                                PARKA_IMPL_C b) {
  return PARKA_IMPL_C_(make)(PARKA_IMPL_R_(select)(mask, a.re, b.re),
                             PARKA_IMPL_R_(select)(mask, a.im, b.im));
}

#define PARKA_IMPL_C_LANES ((int)(sizeof(PARKA_IMPL_C) / sizeof(PARKA_IMPL_C_LANE)))

PARKA_FUNCTION PARKA_IMPL_C PARKA_IMPL_C_(load_tail)(const PARKA_IMPL_C_LANE *from, int64_t count,
                                                     PARKA_IMPL_C_LANE fill) {
  PARKA_IMPL_C z = PARKA_IMPL_C_(splat)(fill);
  for (int k = 0; k < PARKA_IMPL_C_LANES && k < count; ++k) {
    PARKA_IMPL_LANE(z.re, k) = from[k].re;
    PARKA_IMPL_LANE(z.im, k) = from[k].im;
  }
  return z;
}

PARKA_FUNCTION void PARKA_IMPL_C_(store_tail)(PARKA_IMPL_C_LANE *to, int64_t count,
                                              PARKA_IMPL_C z) {
  for (int k = 0; k < PARKA_IMPL_C_LANES && k < count; ++k) to[k] = PARKA_IMPL_C_(lane)(z, k);
}

PARKA_INLINE PARKA_IMPL_C PARKA_IMPL_C_(load)(const PARKA_IMPL_C_LANE *from) {
  return PARKA_IMPL_C_(load_tail)(from, PARKA_IMPL_C_LANES, from[0]);
}

PARKA_INLINE void PARKA_IMPL_C_(store)(PARKA_IMPL_C_LANE *to, PARKA_IMPL_C z) {
  PARKA_IMPL_C_(store_tail)(to, PARKA_IMPL_C_LANES, z);
}

#undef PARKA_IMPL_C_LANES
#undef PARKA_IMPL_C_LANE
#undef PARKA_IMPL_C_MASK

#endif

#undef PARKA_IMPL_R_SELECT
#undef PARKA_IMPL_R_
#undef PARKA_IMPL_C_
#undef PARKA_IMPL_R
#undef PARKA_IMPL_C

#endif
