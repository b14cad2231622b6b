/* The bins that a PARKA_SCATTER kernel adds to. Where it pays, they are a private copy that Parka
 * adds to the user's array afterwards. Like atomics, floating-point bins may round differently from
 * run to run. */
#ifndef PARKA_SCATTER_H
#define PARKA_SCATTER_H

#include <parka/atomic.h>
#include <parka/check.h>

/* The types that helpers take: parka_bins_i32, _i64, _u32, _u64, _f32 and _f64. */
#define PARKA_IMPL_BINS(suffix, type)                                                              \
  typedef struct {                                                                                 \
    type *data;                                                                                    \
    int64_t length;                                                                                \
    bool shared;                                                                                   \
  } parka_bins_##suffix, parka_bins_of_parka_sum_##suffix

PARKA_IMPL_BINS(i32, int32_t);
PARKA_IMPL_BINS(i64, int64_t);
PARKA_IMPL_BINS(u32, uint32_t);
PARKA_IMPL_BINS(u64, uint64_t);
PARKA_IMPL_BINS(f32, float);
PARKA_IMPL_BINS(f64, double);

/* bins[bin] += amount. A checked build tests `bin`. */
#define parka_scatter_add(bins, bin, amount)                                                       \
  do {                                                                                             \
    const int64_t parka_bin = (bin);                                                               \
    const __typeof__(*(bins).data) parka_amount = (amount);                                        \
    if (PARKA_CHECKED && !parka_check_index(NULL, 0, parka_bin, (bins).length)) break;             \
    if ((bins).shared)                                                                             \
      parka_atomic_add(&(bins).data[parka_bin], parka_amount);                                     \
    else                                                                                           \
      (bins).data[parka_bin] += parka_amount;                                                      \
  } while (0)

#endif
