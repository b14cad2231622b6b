#include <parka/crs.h>
#include <parka/kernel.h>

/* Lists column j of row i as often as the dense matrix says, from the last column down. */
PARKA_FOR(compress, i, (parka_crs, crs), (const int8_t *, dense), (int64_t *, cells)) {
  parka_crs_writer row = parka_crs_begin_row(crs, i);
  for (int64_t j = crs.columns - 1; j >= 0; j--) {
    for (int k = 0; k < dense[i * crs.columns + j]; k++) {
      const int64_t position = parka_crs_add(&row, j);
      if (position >= 0) cells[position] = i * crs.columns + j;
    }
  }
  parka_crs_end_row(&row);
}

PARKA_FOR(add_run, i, (parka_crs, crs), (int64_t, first), (int64_t, count)) {
  parka_crs_writer row = parka_crs_begin_row(crs, i);
  for (int64_t k = 0; k < count; k++) parka_crs_add(&row, first + k);
  parka_crs_end_row(&row);
}

PARKA_FOR(set_count, i, (parka_crs, crs), (int64_t, count)) { parka_crs_count(crs, i) = count; }

PARKA_FOR(set_entries, i, (parka_crs, crs), (int32_t, column)) {
  for (int64_t k = parka_crs_begin(crs, i); k < parka_crs_end(crs, i); k++)
    parka_at(crs.entries, k) = column;
}
