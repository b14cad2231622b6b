/* Explicit vectors of the width being compiled for. */
#ifndef BENCH_OPENMP_VECTORS_H
#define BENCH_OPENMP_VECTORS_H

#include <stdint.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#define INTRINSIC(name) _mm512_##name
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#define INTRINSIC(name) _mm256_##name
#else
#define VECTOR_BYTES 16
#ifdef __SSE2__
#define INTRINSIC(name) _mm_##name
#endif
#endif

/* These may be read and written at any element's address. */
typedef double f64v __attribute__((vector_size(VECTOR_BYTES), aligned(8), may_alias));
typedef float f32v __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));
typedef int32_t i32v __attribute__((vector_size(VECTOR_BYTES), aligned(4), may_alias));

#define LANES(type) ((int64_t)(VECTOR_BYTES / sizeof(type)))

static inline f64v load(const double *from) { return *(const f64v *)from; }
static inline f64v splat(double value) { return value - (f64v){}; }
static inline double least(double a, double b) { return a < b ? a : b; }
static inline double most(double a, double b) { return a > b ? a : b; }

#ifdef INTRINSIC
static inline f64v least_lanes(f64v a, f64v b) { return INTRINSIC(min_pd)(a, b); }
static inline f64v most_lanes(f64v a, f64v b) { return INTRINSIC(max_pd)(a, b); }
#else
static inline f64v least_lanes(f64v a, f64v b) {
  return (f64v){least(a[0], b[0]), least(a[1], b[1])};
}
static inline f64v most_lanes(f64v a, f64v b) { return (f64v){most(a[0], b[0]), most(a[1], b[1])}; }
#endif

/* Folds the lanes of `vector` in a tree, leaving `joined`, an expression of a and b, in lane 0. */
#define FOLD_LANES(type, vector, joined)                                                           \
  _Pragma("GCC unroll 4") for (int64_t half = LANES(type) / 2; half > 0; half /= 2)                \
      _Pragma("GCC unroll 8") for (int64_t lane = 0; lane < half; lane++) {                        \
    const type a = (vector)[lane], b = (vector)[lane + half];                                      \
    (vector)[lane] = (joined);                                                                     \
  }

#endif
