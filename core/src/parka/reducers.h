/* The built-in reducers, named parka_OP_TYPE. TYPE is i32, i64, u32, u64, f32 or f64.
 *
 *   OP               value                  identity              the body writes
 *   sum, prod        a number               0, 1                  *v += x;  *v *= x;
 *   min, max         a number               largest, lowest       *v = parka_min(*v, x);
 *   minloc, maxloc   {value, index}         the same, INT64_MAX   parka_min_at(v, x, i);
 *   minmax           {min, max}             both                  parka_minmax(v, x);
 *   band, bor        an integer             all ones, 0           *v &= x;  *v |= x;
 *   land, lor        an integer, 0 or 1     1, 0                  *v = *v && x;
 *
 * parka_sum_c32 and parka_sum_c64 add complex numbers, and exact.h has the exact sum.
 *
 * The largest and lowest floating-point values are the infinities. A NaN in the data makes a
 * minimum or maximum NaN, with the index of the first one. Ties go to the lowest index. */
#ifndef PARKA_REDUCERS_H
#define PARKA_REDUCERS_H

#include <parka/complex.h>
#include <parka/math.h>
#include <parka/reducer.h>

/* Offer `x`, found at `index`, to a minloc or maxloc value. */
#define parka_min_at(best, x, index) PARKA_IMPL_OFFER(>=, best, x, index)
#define parka_max_at(best, x, index) PARKA_IMPL_OFFER(<=, best, x, index)

/* Widens a minmax value to hold `x`. */
#define parka_minmax(bounds, x)                                                                    \
  do {                                                                                             \
    __typeof__(&*(bounds)) const parka_bounds = (bounds);                                          \
    const __typeof__(parka_bounds->min) parka_x = (x);                                             \
    parka_bounds->min = parka_min(parka_bounds->min, parka_x);                                     \
    parka_bounds->max = parka_max(parka_bounds->max, parka_x);                                     \
  } while (0)

/* Without branches, so that it vectorises. */
#define PARKA_IMPL_OFFER(no_better, best, x, at)                                                   \
  do {                                                                                             \
    __typeof__(&*(best)) const parka_best = (best);                                                \
    const __typeof__(parka_best->value) parka_new = (x), parka_old = parka_best->value;            \
    const int64_t parka_at = (at);                                                                 \
    const bool parka_wins = PARKA_IMPL_IS_KNOWN(parka_best->index == INT64_MAX) |                  \
                            (!(parka_new no_better parka_old) & !PARKA_IMPL_IS_NAN(parka_old)) |   \
                            (((parka_new == parka_old) | PARKA_IMPL_IS_NAN(parka_new)) &           \
                             (parka_at < parka_best->index));                                      \
    parka_best->value = parka_wins ? parka_new : parka_old;                                        \
    parka_best->index = parka_wins ? parka_at : parka_best->index;                                 \
  } while (0)
#define PARKA_IMPL_IS_NAN(x) ((x) != +(x))
#define PARKA_IMPL_IS_KNOWN(fact) (PARKA_IF_HOST(__builtin_constant_p(fact) ? (fact) :) 0)

/* `joined` is an expression of `a` and `b`. */
#define PARKA_IMPL_NUMBER_JOIN(op, suffix, type, identity, joined, regroups)                       \
  PARKA_INLINE void parka_impl_init_##op##_##suffix(type *value) { *value = (identity); }          \
  PARKA_INLINE void parka_impl_join_##op##_##suffix(type *into, const type *from) {                \
    const type a = *into, b = *from;                                                               \
    *into = (joined);                                                                              \
  }                                                                                                \
  PARKA_IMPL_REDUCER(parka_##op##_##suffix, type, parka_impl_init_##op##_##suffix,                 \
                     parka_impl_join_##op##_##suffix, type, *, regroups)

#define PARKA_IMPL_NUMBER_REDUCER(op, suffix, ...)                                                 \
  PARKA_IMPL_NUMBER_JOIN(op, suffix, __VA_ARGS__)                                                  \
  PARKA_IMPL_WHOLE_LANES(parka_##op##_##suffix)                                                    \
  PARKA_IMPL_END_REDUCER(parka_##op##_##suffix)

#define PARKA_IMPL_EXTREME_REDUCER(op, suffix, type, identity, loses)                              \
  PARKA_IMPL_NUMBER_JOIN(op, suffix, type, identity, parka_##op(a, b), PARKA_IMPL_REGROUPS)        \
  PARKA_IMPL_EXTREME_LANES(parka_##op##_##suffix, loses)                                           \
  PARKA_IMPL_END_REDUCER(parka_##op##_##suffix)

#define PARKA_IMPL_LOCATION_REDUCER(op, suffix)                                                    \
  struct parka_##op##loc_##suffix {                                                                \
    parka_##op##_##suffix value;                                                                   \
    int64_t index;                                                                                 \
  };                                                                                               \
  PARKA_INLINE void parka_impl_init_##op##loc_##suffix(struct parka_##op##loc_##suffix *best) {    \
    parka_init_parka_##op##_##suffix(&best->value);                                                \
    best->index = INT64_MAX;                                                                       \
  }                                                                                                \
  PARKA_INLINE void parka_impl_join_##op##loc_##suffix(                                            \
      struct parka_##op##loc_##suffix *into, const struct parka_##op##loc_##suffix *from) {        \
    parka_##op##_at(into, from->value, from->index);                                               \
  }                                                                                                \
  PARKA_IMPL_REDUCER(parka_##op##loc_##suffix, struct parka_##op##loc_##suffix,                    \
                     parka_impl_init_##op##loc_##suffix, parka_impl_join_##op##loc_##suffix,       \
                     struct parka_##op##loc_##suffix, *, PARKA_IMPL_REGROUPS)                      \
  PARKA_IMPL_LOCATION_LANES(parka_##op##loc_##suffix, parka_##op##_##suffix)                       \
  PARKA_IMPL_END_REDUCER(parka_##op##loc_##suffix)

#define PARKA_IMPL_ORDERED_REDUCERS(suffix, type, lowest, largest)                                 \
  PARKA_IMPL_EXTREME_REDUCER(min, suffix, type, largest, >);                                       \
  PARKA_IMPL_EXTREME_REDUCER(max, suffix, type, lowest, <);                                        \
  PARKA_IMPL_LOCATION_REDUCER(min, suffix);                                                        \
  PARKA_IMPL_LOCATION_REDUCER(max, suffix);                                                        \
  PARKA_REDUCERS(parka_minmax_##suffix, (parka_min_##suffix, min), (parka_max_##suffix, max))

/* Partial results wrap around, as they may overflow where the serial loop would not. */
#define PARKA_IMPL_INTEGER_REDUCERS(suffix, type, bits, lowest, largest)                           \
  PARKA_IMPL_NUMBER_REDUCER(sum, suffix, type, 0, (type)((bits)a + (bits)b), PARKA_IMPL_REORDERS); \
  PARKA_IMPL_NUMBER_REDUCER(prod, suffix, type, 1, (type)((bits)a * (bits)b),                      \
                            PARKA_IMPL_REORDERS);                                                  \
  PARKA_IMPL_NUMBER_REDUCER(band, suffix, type, ~(type)0, a &b, PARKA_IMPL_REORDERS);              \
  PARKA_IMPL_NUMBER_REDUCER(bor, suffix, type, 0, a | b, PARKA_IMPL_REORDERS);                     \
  PARKA_IMPL_NUMBER_REDUCER(land, suffix, type, 1, (a != 0) & (b != 0), PARKA_IMPL_REORDERS);      \
  PARKA_IMPL_NUMBER_REDUCER(lor, suffix, type, 0, (a | b) != 0, PARKA_IMPL_REORDERS);              \
  PARKA_IMPL_ORDERED_REDUCERS(suffix, type, lowest, largest)

#define PARKA_IMPL_REAL_REDUCERS(suffix, type, complex_suffix)                                     \
  PARKA_IMPL_NUMBER_REDUCER(sum, suffix, type, 0, a + b, 0);                                       \
  PARKA_IMPL_NUMBER_REDUCER(prod, suffix, type, 1, a *b, 0);                                       \
  PARKA_IMPL_ORDERED_REDUCERS(suffix, type, -(type)__builtin_huge_val(),                           \
                              (type)__builtin_huge_val());                                         \
  PARKA_INLINE void parka_impl_init_sum_##complex_suffix(parka_##complex_suffix *value) {          \
    *value = parka_##complex_suffix##_zero();                                                      \
  }                                                                                                \
  PARKA_INLINE void parka_impl_join_sum_##complex_suffix(parka_##complex_suffix *into,             \
                                                         const parka_##complex_suffix *from) {     \
    *into = parka_##complex_suffix##_add(*into, *from);                                            \
  }                                                                                                \
  PARKA_IMPL_REDUCER(parka_sum_##complex_suffix, parka_##complex_suffix,                           \
                     parka_impl_init_sum_##complex_suffix, parka_impl_join_sum_##complex_suffix,   \
                     parka_##complex_suffix, *, 0)                                                 \
  PARKA_IMPL_SPLIT_LANES(parka_sum_##complex_suffix, ~, (parka_sum_##suffix, re),                  \
                         (parka_sum_##suffix, im))                                                 \
  PARKA_IMPL_END_REDUCER(parka_sum_##complex_suffix)

PARKA_IMPL_INTEGER_REDUCERS(i64, int64_t, uint64_t, INT64_MIN, INT64_MAX);
PARKA_IMPL_INTEGER_REDUCERS(i32, int32_t, uint32_t, INT32_MIN, INT32_MAX);
PARKA_IMPL_INTEGER_REDUCERS(u64, uint64_t, uint64_t, 0, UINT64_MAX);
PARKA_IMPL_INTEGER_REDUCERS(u32, uint32_t, uint32_t, 0, UINT32_MAX);
PARKA_IMPL_REAL_REDUCERS(f64, double, c64);
PARKA_IMPL_REAL_REDUCERS(f32, float, c32);

#endif
