#include <parka/kernel.h>

PARKA_REDUCE_ARRAY(fill_slots, i, (parka_sum_i64, slots), (int64_t, length)) {
  for (int64_t k = 0; k < length; k++) slots[k] += k + 1;
}

PARKA_REDUCE_ARRAY(column_maxima, (i, j), (parka_maxloc_f64, best), (int64_t, columns),
                   (const double *, x)) {
  parka_max_at(&best[j], x[i * columns + j], i);
}

PARKA_REDUCE_ARRAY(add_by_remainder, i, (parka_sum_f64, sums), (int64_t, length)) {
  sums[i % length] += 1 / (double)(i + 1);
}

PARKA_FUNCTION void add_twice(parka_bins_f64 bins, int64_t bin) {
  parka_scatter_add(bins, bin, 0.5);
  parka_scatter_add(bins, bin, 0.25);
}

PARKA_SCATTER(histogram, i, (parka_sum_u32, bins), (const int32_t *, keys)) {
  parka_scatter_add(bins, keys[i], 1);
}

PARKA_SCATTER(weigh, i, (parka_sum_f64, bins), (const int32_t *, keys)) {
  add_twice(bins, keys[i]);
}

PARKA_SCATTER(add_diagonals, (i, j), (parka_sum_i64, bins)) { parka_scatter_add(bins, i + j, -1); }

enum { ROW_LENGTH = 6 };

PARKA_REDUCE_ARRAY(add_rows, i, (parka_sum_f64, sums), (const double *PARKA_RESTRICT, x),
                   (const double *, y)) {
  for (int j = 0; j < ROW_LENGTH; j++) sums[j] += x[i * ROW_LENGTH + j] + y[i * ROW_LENGTH + j];
}
