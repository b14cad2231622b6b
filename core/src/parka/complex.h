/* Complex numbers for kernels: structs {re, im} of double (parka_c64), float (parka_c32),
 * parka_f64v (parka_c64v) and parka_f32v (parka_c32v).
 *
 * parka_c64 and parka_c32 have the layout of C's and Fortran's complex types. Infinite parts get no
 * special treatment. Each function exists for all four types; `x` and `angle` are real.
 *
 *   parka_c64_make(re, im)          parka_c64_zero()               parka_c64_polar(x, angle)
 *   parka_c64_add(a, b)             parka_c64_sub(a, b)            parka_c64_neg(z)
 *   parka_c64_conj(z)               parka_c64_times_i(z)           parka_c64_times_minus_i(z)
 *   parka_c64_mul(a, b)             parka_c64_div(a, b)            parka_c64_inverse(z)
 *   parka_c64_sqrt(z)               parka_c64_exp(z)               parka_c64_log(z)
 *   parka_c64_abs(z)                parka_c64_arg(z)
 *   parka_c64_norm(z)               re * re + im * im
 *   parka_c64_scale(z, x)           z * x
 *   parka_c64_scale_add(z, x, c)    z * x + c
 *   parka_c64_conj_mul(a, b)        conj(a) * b
 *   parka_c64_mul_add(a, b, c)      c + a * b, in four fused operations
 *   parka_c64_mul_sub(a, b, c)      c - a * b, likewise
 *
 * The SIMD types also have these, with `count` and `fill` as in <parka/simd.h>:
 *
 *   parka_c64v parka_c64v_splat(parka_c64 z)
 *   parka_c64  parka_c64v_lane(z, int lane)
 *   parka_c64  parka_c64v_sum(z)
 *   parka_c64v parka_c64v_select(mask, a, b)
 *   parka_c64v parka_c64v_load(const parka_c64 *from)
 *   parka_c64v parka_c64v_load_tail(const parka_c64 *from, count, parka_c64 fill)
 *   void       parka_c64v_store(parka_c64 *to, z)
 *   void       parka_c64v_store_tail(parka_c64 *to, count, z) */
#ifndef PARKA_COMPLEX_H
#define PARKA_COMPLEX_H

#include <parka/simd.h>

#define PARKA_IMPL_C parka_c64
#define PARKA_IMPL_R double
#include <parka/impl/complex_template.h>

#define PARKA_IMPL_C parka_c32
#define PARKA_IMPL_R float
#include <parka/impl/complex_template.h>

#define PARKA_IMPL_C parka_c64v
#define PARKA_IMPL_R parka_f64v
#define PARKA_IMPL_C_MASK parka_f64m
#define PARKA_IMPL_C_LANE parka_c64
#include <parka/impl/complex_template.h>

#define PARKA_IMPL_C parka_c32v
#define PARKA_IMPL_R parka_f32v
#define PARKA_IMPL_C_MASK parka_f32m
#define PARKA_IMPL_C_LANE parka_c32
#include <parka/impl/complex_template.h>

#endif
