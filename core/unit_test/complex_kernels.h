#include <parka/kernel.h>

#include "kernel_facts.h"

enum { OPERATIONS = 22, CASES = 48 };

#define REAL_RESULT(C, x) C##_make(x, C##_zero().im)
#define ALL_OPERATIONS(C, a, b, c)                                                                 \
  {C##_add(a, b),                                                                                  \
   C##_sub(a, b),                                                                                  \
   C##_neg(a),                                                                                     \
   C##_conj(a),                                                                                    \
   C##_times_i(a),                                                                                 \
   C##_times_minus_i(a),                                                                           \
   C##_mul(a, b),                                                                                  \
   C##_conj_mul(a, b),                                                                             \
   C##_mul_add(a, b, c),                                                                           \
   C##_mul_sub(a, b, c),                                                                           \
   C##_scale(a, (b).re),                                                                           \
   C##_scale_add(a, (b).re, c),                                                                    \
   C##_div(a, b),                                                                                  \
   C##_inverse(a),                                                                                 \
   C##_sqrt(a),                                                                                    \
   C##_exp(a),                                                                                     \
   C##_log(a),                                                                                     \
   C##_polar((a).re, (b).re),                                                                      \
   C##_zero(),                                                                                     \
   REAL_RESULT(C, C##_norm(a)),                                                                    \
   REAL_RESULT(C, C##_abs(a)),                                                                     \
   REAL_RESULT(C, C##_arg(a))}

/* Case i takes in[i], in[i + 1] and in[i + 2], and writes one column of out[OPERATIONS][CASES]. */
#define SCALAR_KERNEL(name, C)                                                                     \
  PARKA_FOR(name, i, (const C *, in), (C *, out)) {                                                \
    const C results[OPERATIONS] = ALL_OPERATIONS(C, in[i], in[i + 1], in[i + 2]);                  \
    for (int64_t k = 0; k < OPERATIONS; k++) out[k * CASES + i] = results[k];                      \
  }

#define VECTOR_KERNEL(name, C, Lane, lanes)                                                        \
  PARKA_FOR(name, i, (const Lane *, in), (Lane *, out)) {                                          \
    if (i % (lanes) != 0) return;                                                                  \
    const C a = C##_load(in + i), b = C##_load(in + i + 1), c = C##_load(in + i + 2);              \
    const C results[OPERATIONS] = ALL_OPERATIONS(C, a, b, c);                                      \
    for (int64_t k = 0; k < OPERATIONS; k++) C##_store(out + k * CASES + i, results[k]);           \
  }

SCALAR_KERNEL(operations_c64, parka_c64)
SCALAR_KERNEL(operations_c32, parka_c32)
VECTOR_KERNEL(operations_c64v, parka_c64v, parka_c64, PARKA_F64_LANES)
VECTOR_KERNEL(operations_c32v, parka_c32v, parka_c32, PARKA_F32_LANES)

PARKA_FUNCTION bool is_near(parka_c64 z, double re, double im) {
  return parka_hypot(z.re - re, z.im - im) <= 1e-15 * parka_hypot(re, im);
}

/* The square of `scale` is out of range. */
PARKA_REDUCE(range_ends, i, (parka_sum_i32, false_line), (double, scale)) {
  const parka_c64 z = parka_c64_make(3 * scale, 4 * scale);
  FACT(is_near(parka_c64_div(z, parka_c64_make(scale, 2 * scale)), 2.2, -0.4));
  FACT(is_near(parka_c64_inverse(z), 0.12 / scale, -0.16 / scale));
  FACT(is_near(parka_c64_make(parka_c64_abs(z), 0), 5 * scale, 0));
  FACT(is_near(parka_c64_sqrt(z), 2 * parka_sqrt(scale), parka_sqrt(scale)));
}

PARKA_REDUCE(branch_cut, i, (parka_sum_i32, false_line), (double, zero)) {
  FACT(is_near(parka_c64_sqrt(parka_c64_make(-4, zero)), 0, 2));
  FACT(is_near(parka_c64_sqrt(parka_c64_make(-4, -zero)), 0, -2));
  FACT(is_near(parka_c64_sqrt(parka_c64_make(zero, zero)), 0, 0));
  FACT(is_near(parka_c64_log(parka_c64_make(-1, -zero)), 0, -PARKA_PI));
}

PARKA_REDUCE(complex_lanes, i, (parka_sum_i32, false_line), (parka_c64, z)) {
  const parka_c64 fill = parka_c64_make(7, 8);
  for (int count = 0; count <= PARKA_F64_LANES; count++) {
    parka_c64 memory[PARKA_F64_LANES + 1] = {{0, 0}};
    parka_c64v_store_tail(memory, count, parka_c64v_splat(z));
    FACT(is_near(memory[count], 0, 0));
    const parka_c64v loaded = parka_c64v_load_tail(memory, count, fill);
    FACT(is_near(parka_c64v_lane(loaded, PARKA_F64_LANES - 1), count < PARKA_F64_LANES ? 7 : z.re,
                 count < PARKA_F64_LANES ? 8 : z.im));
    const parka_c64v used = parka_c64v_select(parka_f64m_first(count), loaded, parka_c64v_zero());
    FACT(is_near(parka_c64v_sum(used), count * z.re, count * z.im));
  }
}
