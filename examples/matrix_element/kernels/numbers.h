/* The number types of one precision, chosen by ME_AMPLITUDE_BITS and ME_COLOUR_BITS.
 * A `real` holds one number for each of LANES events: a SIMD vector on a CPU, a scalar on a GPU. */
#ifndef ME_NUMBERS_H
#define ME_NUMBERS_H

#include <parka/complex.h>
#include <parka/kernel.h>

/* Speed needs every helper inlined and unrolled. Where speed is not the point, that only costs
 * minutes of compile time, and more stack than an AMD GPU has. nvcc always optimises device code.
 */
#if defined(ME_SANITIZED) || !(defined(__OPTIMIZE__) || defined(__NVCC__))
#define HELPER PARKA_NOINLINE
#undef PARKA_UNROLL
#define PARKA_UNROLL
#else
#define HELPER PARKA_INLINE
#endif

#if ME_AMPLITUDE_BITS == 64
typedef double scalar;
typedef parka_f64v real;
typedef parka_c64v cplx;
#define REAL(operation) parka_f64v_##operation
#define CPLX(operation) parka_c64v_##operation
#define LANES PARKA_F64_LANES
#else
typedef float scalar;
typedef parka_f32v real;
typedef parka_c32v cplx;
#define REAL(operation) parka_f32v_##operation
#define CPLX(operation) parka_c32v_##operation
#define LANES PARKA_F32_LANES
#endif

/* The colour sum's types. A colour_real has the lanes of a real. */
#if ME_COLOUR_BITS == ME_AMPLITUDE_BITS
typedef scalar colour_scalar;
typedef real colour_real;
#define CONVERT(x, type) (x)
#elif PARKA_DEVICE_PASS
typedef float colour_scalar;
typedef float colour_real;
#define CONVERT(x, type) ((type)(x))
#else
typedef float colour_scalar;
typedef float colour_real __attribute__((vector_size(LANES * sizeof(float))));
#define CONVERT(x, type) __builtin_convertvector(x, type)
#endif

HELPER colour_real to_colour(real x) { return CONVERT(x, colour_real); }
HELPER real from_colour(colour_real x) { return CONVERT(x, real); }

/* `pointer` is to an even element, so a GPU may move two numbers with each instruction. */
#define PAIRED(type, pointer)                                                                      \
  ((type *)__builtin_assume_aligned(pointer, (LANES == 1 ? 2 : 1) * sizeof *(pointer)))

HELPER real zero(void) { return REAL(splat)(0); }

#endif
