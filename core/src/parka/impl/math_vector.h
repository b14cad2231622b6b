/* The functions behind <parka/math.h> for a CPU's vectors. On a GPU the scalar ones serve. */
#ifndef PARKA_IMPL_MATH_VECTOR_H
#define PARKA_IMPL_MATH_VECTOR_H

#include <parka/impl/math_scalar.h>

#if !PARKA_DEVICE_PASS

/* The body of a function whose result has `expression` in lane `k`. */
#define PARKA_IMPL_RETURN_LANES(V, expression)                                                     \
  V result = {0};                                                                                  \
  for (size_t k = 0; k < sizeof result / sizeof result[0]; ++k) result[k] = expression;            \
  return result

#define PARKA_IMPL_VECTOR_1(name)                                                                  \
  PARKA_FUNCTION parka_f32v PARKA_IMPL_TYPED(parka_impl_##name, f32v)(parka_f32v x) {              \
    PARKA_IMPL_RETURN_LANES(parka_f32v, name##f(x[k]));                                            \
  }                                                                                                \
  PARKA_FUNCTION parka_f64v PARKA_IMPL_TYPED(parka_impl_##name, f64v)(parka_f64v x) {              \
    PARKA_IMPL_RETURN_LANES(parka_f64v, name(x[k]));                                               \
  }
#define PARKA_IMPL_VECTOR_2(name)                                                                  \
  PARKA_FUNCTION parka_f32v PARKA_IMPL_TYPED(parka_impl_##name, f32v)(parka_f32v a,                \
                                                                      parka_f32v b) {              \
    PARKA_IMPL_RETURN_LANES(parka_f32v, name##f(a[k], b[k]));                                      \
  }                                                                                                \
  PARKA_FUNCTION parka_f64v PARKA_IMPL_TYPED(parka_impl_##name, f64v)(parka_f64v a,                \
                                                                      parka_f64v b) {              \
    PARKA_IMPL_RETURN_LANES(parka_f64v, name(a[k], b[k]));                                         \
  }

PARKA_IMPL_EACH_LIBM_1(PARKA_IMPL_VECTOR_1)
PARKA_IMPL_EACH_LIBM_2(PARKA_IMPL_VECTOR_2)

/* clang turns a loop over lanes into one instruction; gcc does so only in some callers, so on x86
 * it is told which. `type` is ps or pd; -1 is every lane and 4 the current rounding mode. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__NVCOMPILER)
#define PARKA_IMPL_GCC_X86 1
#else
#define PARKA_IMPL_GCC_X86 0
#endif

#if PARKA_IMPL_GCC_X86 && PARKA_VECTOR_BYTES == 64
#define PARKA_IMPL_RETURN_SQRT(V, type, libm)                                                      \
  return __builtin_ia32_sqrt##type##512_mask(x, x, -1, 4)
#elif PARKA_IMPL_GCC_X86 && PARKA_VECTOR_BYTES == 32
#define PARKA_IMPL_RETURN_SQRT(V, type, libm) return __builtin_ia32_sqrt##type##256(x)
#elif PARKA_IMPL_GCC_X86
#define PARKA_IMPL_RETURN_SQRT(V, type, libm) return __builtin_ia32_sqrt##type(x)
#else
#define PARKA_IMPL_RETURN_SQRT(V, type, libm) PARKA_IMPL_RETURN_LANES(V, libm(x[k]))
#endif

#if PARKA_IMPL_GCC_X86 && PARKA_VECTOR_BYTES == 64
#define PARKA_IMPL_RETURN_FMA(V, type, libm)                                                       \
  return __builtin_ia32_vfmadd##type##512_mask(a, b, c, -1, 4)
#elif PARKA_IMPL_GCC_X86 && PARKA_VECTOR_BYTES == 32 && defined(__FMA__)
#define PARKA_IMPL_RETURN_FMA(V, type, libm) return __builtin_ia32_vfmadd##type##256(a, b, c)
#else
#define PARKA_IMPL_RETURN_FMA(V, type, libm) PARKA_IMPL_RETURN_LANES(V, libm(a[k], b[k], c[k]))
#endif

#define PARKA_IMPL_BLEND(V, M, mask, a, b) (V)(((mask) & (M)(a)) | (~(mask) & (M)(b)))

#define PARKA_IMPL_VECTOR_BASICS(V, M, suffix, type, libm_suffix, magnitude_bits)                  \
  PARKA_INLINE V PARKA_IMPL_TYPED(parka_impl_min, suffix)(V a, V b) {                              \
    const M take_b = (b < a) | (b != b);                                                           \
    return PARKA_IMPL_BLEND(V, M, take_b, b, a);                                                   \
  }                                                                                                \
  PARKA_INLINE V PARKA_IMPL_TYPED(parka_impl_max, suffix)(V a, V b) {                              \
    const M take_b = (b > a) | (b != b);                                                           \
    return PARKA_IMPL_BLEND(V, M, take_b, b, a);                                                   \
  }                                                                                                \
  PARKA_INLINE V PARKA_IMPL_TYPED(parka_impl_abs, suffix)(V x) {                                   \
    return (V)((M)x & (magnitude_bits));                                                           \
  }                                                                                                \
  PARKA_INLINE V PARKA_IMPL_TYPED(parka_impl_sqrt, suffix)(V x) {                                  \
    PARKA_IMPL_RETURN_SQRT(V, type, sqrt##libm_suffix);                                            \
  }                                                                                                \
  PARKA_INLINE V PARKA_IMPL_TYPED(parka_impl_fma, suffix)(V a, V b, V c) {                         \
    PARKA_IMPL_RETURN_FMA(V, type, fma##libm_suffix);                                              \
  }

/* gcc declares the lane masks of some built-ins signed and of others unsigned. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
PARKA_IMPL_VECTOR_BASICS(parka_f32v, parka_f32m, f32v, ps, f, INT32_MAX)
PARKA_IMPL_VECTOR_BASICS(parka_f64v, parka_f64m, f64v, pd, , INT64_MAX)
#pragma GCC diagnostic pop

#endif

#endif
