#include <parka/kernel.h>

/* Each reducer alone, as only then can it skip lanes that lose. `x` is a box of 3 axes. */
#define AT(t) (parka_sum_##t)(x[(i * rows + j) * columns + k] * (double)scale)
#define BOX_KERNEL(op, t)                                                                          \
  PARKA_REDUCE(op##_##t, (i, j, k), (parka_##op##_##t, value), (int64_t, rows),                    \
               (int64_t, columns), (const double *, x), (int64_t, scale))
#define BOX_KERNELS(t)                                                                             \
  BOX_KERNEL(sum, t) { *value += AT(t); }                                                          \
  BOX_KERNEL(max, t) { *value = parka_max(*value, AT(t)); }                                        \
  BOX_KERNEL(minloc, t) { parka_min_at(value, AT(t), (i * rows + j) * columns + k); }

BOX_KERNELS(f64)
BOX_KERNELS(f32)
BOX_KERNELS(i64)
BOX_KERNELS(u32)

PARKA_REDUCE(least, i, (parka_min_f64, low), (const double *, x)) { *low = parka_min(*low, x[i]); }
PARKA_REDUCE(least_reversed, i, (parka_min_f64, low), (const double *, x)) {
  *low = parka_min(x[i], *low);
}
