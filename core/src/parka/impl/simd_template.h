/* The operations of <parka/simd.h>, which includes this once for each lane type PARKA_IMPL_T, with
 * its vector PARKA_IMPL_V, mask PARKA_IMPL_M and lane count PARKA_IMPL_LANES. */
#include <parka/math.h>

#ifdef PARKA_IMPL_V

#define PARKA_IMPL_V_(name) PARKA_IMPL_PASTE(PARKA_IMPL_V, _##name)
#define PARKA_IMPL_M_(name) PARKA_IMPL_PASTE(PARKA_IMPL_M, _##name)
#define PARKA_IMPL_UNALIGNED PARKA_IMPL_PASTE(parka_impl_unaligned_, PARKA_IMPL_V)

typedef PARKA_IMPL_V PARKA_IMPL_UNALIGNED __attribute__((aligned(sizeof(PARKA_IMPL_T))));

PARKA_INLINE PARKA_IMPL_V PARKA_IMPL_V_(splat)(PARKA_IMPL_T x) {
  const PARKA_IMPL_V zero = {0};
  return x - zero; /* Adding zero would lose -0. */
}

PARKA_INLINE PARKA_IMPL_T PARKA_IMPL_V_(lane)(PARKA_IMPL_V v, int lane) {
  return PARKA_IMPL_LANE(v, lane);
}

PARKA_INLINE PARKA_IMPL_V PARKA_IMPL_V_(with_lane)(PARKA_IMPL_V v, int lane, PARKA_IMPL_T x) {
  PARKA_IMPL_LANE(v, lane) = x;
  return v;
}

PARKA_INLINE PARKA_IMPL_V PARKA_IMPL_V_(iota)(void) {
  PARKA_IMPL_V v = {0};
  PARKA_UNROLL
  for (int k = 0; k < PARKA_IMPL_LANES; ++k) PARKA_IMPL_LANE(v, k) = (PARKA_IMPL_T)k;
  return v;
}

PARKA_INLINE PARKA_IMPL_V PARKA_IMPL_V_(load)(const PARKA_IMPL_T *from) {
  return *(const PARKA_IMPL_UNALIGNED *)from;
}

PARKA_INLINE void PARKA_IMPL_V_(store)(PARKA_IMPL_T *to, PARKA_IMPL_V v) {
  *(PARKA_IMPL_UNALIGNED *)to = v;
}

/* The body of a load that reads `element`, an expression of the lane `k`, in the lanes in use. */
#define PARKA_IMPL_RETURN_LOADED(element)                                                          \
  PARKA_IMPL_V v = PARKA_IMPL_V_(splat)(fill);                                                     \
  PARKA_UNROLL                                                                                     \
  for (int k = 0; k < PARKA_IMPL_LANES; ++k)                                                       \
    if (k < count) PARKA_IMPL_LANE(v, k) = (element);                                              \
  return v

PARKA_FUNCTION PARKA_IMPL_V PARKA_IMPL_V_(load_strided)(const PARKA_IMPL_T *from, int64_t stride,
                                                        int64_t count, PARKA_IMPL_T fill) {
  PARKA_IMPL_RETURN_LOADED(from[k * stride]);
}

PARKA_FUNCTION PARKA_IMPL_V PARKA_IMPL_V_(gather)(const PARKA_IMPL_T *from, const int32_t *at,
                                                  int64_t count, PARKA_IMPL_T fill) {
  PARKA_IMPL_RETURN_LOADED(from[at[k]]);
}

PARKA_FUNCTION PARKA_IMPL_V PARKA_IMPL_V_(gather_i64)(const PARKA_IMPL_T *from, const int64_t *at,
                                                      int64_t count, PARKA_IMPL_T fill) {
  PARKA_IMPL_RETURN_LOADED(from[at[k]]);
}

PARKA_FUNCTION void PARKA_IMPL_V_(store_strided)(PARKA_IMPL_T *to, int64_t stride, int64_t count,
                                                 PARKA_IMPL_V v) {
  for (int k = 0; k < PARKA_IMPL_LANES && k < count; ++k) to[k * stride] = PARKA_IMPL_LANE(v, k);
}

PARKA_INLINE PARKA_IMPL_V PARKA_IMPL_V_(load_tail)(const PARKA_IMPL_T *from, int64_t count,
                                                   PARKA_IMPL_T fill) {
  if (__builtin_expect(count >= PARKA_IMPL_LANES, 1)) return PARKA_IMPL_V_(load)(from);
  return PARKA_IMPL_V_(load_strided)(from, 1, count, fill);
}

PARKA_INLINE void PARKA_IMPL_V_(store_tail)(PARKA_IMPL_T *to, int64_t count, PARKA_IMPL_V v) {
  if (__builtin_expect(count >= PARKA_IMPL_LANES, 1))
    PARKA_IMPL_V_(store)(to, v);
  else
    PARKA_IMPL_V_(store_strided)(to, 1, count, v);
}

/* True is all ones on a CPU and 1 on a GPU. Reading only the lowest bit makes & | ^ ~ agree. */
PARKA_INLINE bool PARKA_IMPL_M_(lane)(PARKA_IMPL_M mask, int lane) {
  return (PARKA_IMPL_LANE(mask, lane) & 1) != 0;
}

PARKA_INLINE PARKA_IMPL_M PARKA_IMPL_M_(not)(PARKA_IMPL_M mask) { return ~mask; }

PARKA_INLINE PARKA_IMPL_M PARKA_IMPL_M_(first)(int64_t count) {
  return PARKA_IMPL_V_(iota)() < (PARKA_IMPL_T)count;
}

PARKA_INLINE bool PARKA_IMPL_M_(all)(PARKA_IMPL_M mask) {
#if PARKA_DEVICE_PASS
  return PARKA_IMPL_M_(lane)(mask, 0);
#else
  return parka_impl_all_true((parka_f64m)mask);
#endif
}

PARKA_INLINE bool PARKA_IMPL_M_(any)(PARKA_IMPL_M mask) { return !PARKA_IMPL_M_(all)(~mask); }

PARKA_INLINE PARKA_IMPL_V PARKA_IMPL_V_(select)(PARKA_IMPL_M mask, PARKA_IMPL_V a, PARKA_IMPL_V b) {
#if PARKA_DEVICE_PASS
  return PARKA_IMPL_M_(lane)(mask, 0) ? a : b;
#else
  return PARKA_IMPL_BLEND(PARKA_IMPL_V, PARKA_IMPL_M, mask, a, b);
#endif
}

/* The body of a function that folds the upper half of `v` onto the lower until one lane is left. */
#define PARKA_IMPL_RETURN_FOLDED(expression)                                                       \
  PARKA_IMPL_T lanes[PARKA_IMPL_LANES];                                                            \
  PARKA_IMPL_V_(store)(lanes, v);                                                                  \
  PARKA_UNROLL                                                                                     \
  for (int k = PARKA_IMPL_LANES - 1; k > 0; --k) {                                                 \
    const int partner = k - (k >= 8 ? 8 : k >= 4 ? 4 : k >= 2 ? 2 : 1);                            \
    const PARKA_IMPL_T a = lanes[partner], b = lanes[k];                                           \
    lanes[partner] = (expression);                                                                 \
  }                                                                                                \
  return lanes[0]

PARKA_INLINE PARKA_IMPL_T PARKA_IMPL_V_(sum)(PARKA_IMPL_V v) { PARKA_IMPL_RETURN_FOLDED(a + b); }

PARKA_INLINE PARKA_IMPL_T PARKA_IMPL_V_(lowest)(PARKA_IMPL_V v) {
  PARKA_IMPL_RETURN_FOLDED(parka_min(a, b));
}

PARKA_INLINE PARKA_IMPL_T PARKA_IMPL_V_(highest)(PARKA_IMPL_V v) {
  PARKA_IMPL_RETURN_FOLDED(parka_max(a, b));
}

#undef PARKA_IMPL_RETURN_FOLDED
#undef PARKA_IMPL_RETURN_LOADED
#undef PARKA_IMPL_UNALIGNED
#undef PARKA_IMPL_M_
#undef PARKA_IMPL_V_
#undef PARKA_IMPL_LANES
#undef PARKA_IMPL_M
#undef PARKA_IMPL_V
#undef PARKA_IMPL_T

#endif
