/* The SIMD types: one vector register on a CPU, one lane on a GPU.
 *
 * The width belongs to the variant that runs, so these types are never kernel arguments and never
 * describe memory that the host also reads. <parka/simd.h> has their operations. */
#ifndef PARKA_SIMD_TYPES_H
#define PARKA_SIMD_TYPES_H

#include <parka/function.h>

/* parka_f64v and parka_f32v hold numbers. parka_f64m and parka_f32m hold what comparing them gives.
 * PARKA_F64_LANES and PARKA_F32_LANES count their lanes, also in `#if`. */
#if PARKA_DEVICE_PASS
typedef double parka_f64v;
typedef float parka_f32v;
typedef int parka_f64m;
typedef int parka_f32m;
#define PARKA_F64_LANES 1
#define PARKA_F32_LANES 1
#define PARKA_IMPL_LANE(vector, lane) ((void)(lane), (vector))
#else
typedef double parka_f64v __attribute__((vector_size(PARKA_VECTOR_BYTES)));
typedef float parka_f32v __attribute__((vector_size(PARKA_VECTOR_BYTES)));
typedef int64_t parka_f64m __attribute__((vector_size(PARKA_VECTOR_BYTES)));
typedef int32_t parka_f32m __attribute__((vector_size(PARKA_VECTOR_BYTES)));
#define PARKA_F64_LANES (PARKA_VECTOR_BYTES / 8)
#define PARKA_F32_LANES (PARKA_VECTOR_BYTES / 4)
#define PARKA_IMPL_LANE(vector, lane) (vector)[lane]

/* Of a mask with lanes of any size. Compilers find no short code for the plain loop. */
PARKA_INLINE bool parka_impl_all_true(parka_f64m mask) {
  typedef char PARKA_UNUSED bytes __attribute__((vector_size(PARKA_VECTOR_BYTES)));
#if defined(__AVX512BW__)
  return __builtin_ia32_cvtb2mask512((bytes)mask) == UINT64_MAX;
#elif PARKA_VECTOR_BYTES == 32
  return __builtin_ia32_pmovmskb256((bytes)mask) == -1;
#elif defined(__SSE2__) && PARKA_VECTOR_BYTES == 16
  return __builtin_ia32_pmovmskb128((bytes)mask) == 0xFFFF;
#else
  int64_t bits = -1;
  for (int k = 0; k < PARKA_F64_LANES; k++) bits &= mask[k];
  return bits == -1;
#endif
}
#endif

/* How many parka_f64v have as many lanes as one parka_f32v: 2 on a CPU, 1 on a GPU. */
#define PARKA_F64V_PER_F32V (PARKA_F32_LANES / PARKA_F64_LANES)

#endif
