/* Explicit SIMD for kernels: parka_f64v and parka_f32v, vectors on a CPU and one lane on a GPU.
 *
 * + - * / work between vectors, and between a vector and a scalar of its lane type. Comparisons
 * give masks (parka_f64m, parka_f32m), which combine with & | ^. Every function of <parka/math.h>
 * takes vectors. Each function below also exists with f32 for f64 and float for double.
 *
 * Addresses need only the alignment of one lane. A `count` is the number of lanes in use and may
 * be any value: lanes from `count` on touch no memory, and a load sets them to `fill`.
 *
 *   parka_f64v parka_f64v_splat(double x)                       x in every lane
 *   parka_f64v parka_f64v_iota(void)                            0, 1, 2, ...
 *   double     parka_f64v_lane(v, int lane)
 *   parka_f64v parka_f64v_with_lane(v, int lane, double x)      a copy with one lane replaced
 *
 *   parka_f64v parka_f64v_load(from)                            from[k]
 *   parka_f64v parka_f64v_load_tail(from, count, fill)
 *   parka_f64v parka_f64v_load_strided(from, stride, count, fill)        from[k * stride]
 *   parka_f64v parka_f64v_gather(from, const int32_t *at, count, fill)   from[at[k]]
 *   parka_f64v parka_f64v_gather_i64(from, const int64_t *at, count, fill)
 *   void       parka_f64v_store(to, v)
 *   void       parka_f64v_store_tail(to, count, v)
 *   void       parka_f64v_store_strided(to, stride, count, v)
 *
 *   parka_f64m parka_f64m_first(count)                          true in the lanes below count
 *   parka_f64m parka_f64m_not(mask)
 *   bool       parka_f64m_lane(mask, int lane)
 *   bool       parka_f64m_any(mask), parka_f64m_all(mask)
 *   parka_f64v parka_f64v_select(mask, a, b)                    a where true, b where false
 *
 *   double     parka_f64v_sum(v)                                the lanes added in a fixed tree
 *   double     parka_f64v_lowest(v), parka_f64v_highest(v)      NaN if any lane is */
#ifndef PARKA_SIMD_H
#define PARKA_SIMD_H

#include <parka/math.h>
#include <parka/simd_types.h>

#define PARKA_IMPL_T double
#define PARKA_IMPL_V parka_f64v
#define PARKA_IMPL_M parka_f64m
#define PARKA_IMPL_LANES PARKA_F64_LANES
#include <parka/impl/simd_template.h>

#define PARKA_IMPL_T float
#define PARKA_IMPL_V parka_f32v
#define PARKA_IMPL_M parka_f32m
#define PARKA_IMPL_LANES PARKA_F32_LANES
#include <parka/impl/simd_template.h>

#if PARKA_DEVICE_PASS
typedef float parka_impl_f32_half;
#define PARKA_IMPL_CONVERT_LANES(x, type) ((type)(x))
#else
typedef float parka_impl_f32_half __attribute__((vector_size(PARKA_VECTOR_BYTES / 2)));
#define PARKA_IMPL_CONVERT_LANES(x, type) __builtin_convertvector(x, type)
#endif

/* Reads PARKA_F64_LANES floats as doubles. */
PARKA_INLINE parka_f64v parka_f64v_load_f32(const float *from) {
  parka_impl_f32_half narrow;
  __builtin_memcpy(&narrow, from, sizeof narrow);
  return PARKA_IMPL_CONVERT_LANES(narrow, parka_f64v);
}

/* Rounds each lane to float and writes PARKA_F64_LANES of them. */
PARKA_INLINE void parka_f64v_store_f32(float *to, parka_f64v v) {
  const parka_impl_f32_half narrow = PARKA_IMPL_CONVERT_LANES(v, parka_impl_f32_half);
  __builtin_memcpy(to, &narrow, sizeof narrow);
}

/* The lanes of `v` from part * PARKA_F64_LANES on, as doubles; part < PARKA_F64V_PER_F32V. */
PARKA_INLINE parka_f64v parka_f32v_widen(parka_f32v v, int part) {
  float lanes[PARKA_F32_LANES];
  parka_f32v_store(lanes, v);
  return parka_f64v_load_f32(lanes + (ptrdiff_t)part * PARKA_F64_LANES);
}

/* The inverse: PARKA_F64V_PER_F32V vectors of doubles, rounded into one of floats. */
PARKA_INLINE parka_f32v parka_f32v_narrow(const parka_f64v *parts) {
  parka_f32v v = {0};
  PARKA_UNROLL
  for (int k = 0; k < PARKA_F32_LANES; ++k)
    PARKA_IMPL_LANE(v, k) = (float)PARKA_IMPL_LANE(parts[k / PARKA_F64_LANES], k % PARKA_F64_LANES);
  return v;
}

#endif
