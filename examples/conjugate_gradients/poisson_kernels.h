#ifndef POISSON_KERNELS_H
#define POISSON_KERNELS_H

#include <parka/kernel.h>

#include "matrix.h"

/* The solution is a product of three of these. The stencil is exact for a parabola. */
PARKA_FUNCTION double parabola(int64_t i, int64_t n) {
  const double x = (double)(i + 1) / (double)(n + 1);
  return 4 * x * (1 - x);
}

PARKA_FUNCTION void add_entry(parka_crs_writer *row, double *values, int64_t column, double value) {
  const int64_t position = parka_crs_add(row, column);
  if (position >= 0) values[position] = value;
}

/* The 7-point stencil. The first launch counts the entries, and the second writes them. */
PARKA_FOR(assemble, (i, j, k), (int64_t, n), (matrix, a)) {
  const int64_t point = (i * n + j) * n + k;
  parka_crs_writer row = parka_crs_begin_row(a.pattern, point);
  if (i > 0) add_entry(&row, a.values, point - n * n, -1);
  if (j > 0) add_entry(&row, a.values, point - n, -1);
  if (k > 0) add_entry(&row, a.values, point - 1, -1);
  add_entry(&row, a.values, point, 6);
  if (k + 1 < n) add_entry(&row, a.values, point + 1, -1);
  if (j + 1 < n) add_entry(&row, a.values, point + n, -1);
  if (i + 1 < n) add_entry(&row, a.values, point + n * n, -1);
  parka_crs_end_row(&row);
}

/* Minus the solution's Laplacian, times the square of the spacing. */
PARKA_FOR(set_source, (i, j, k), (int64_t, n), (double *, b)) {
  const double x = parabola(i, n), y = parabola(j, n), z = parabola(k, n);
  b[(i * n + j) * n + k] = 8 * (x * y + y * z + z * x) / (double)((n + 1) * (n + 1));
}

PARKA_REDUCE(largest_error, (i, j, k), (parka_max_f64, error), (int64_t, n), (const double *, x)) {
  const double exact = parabola(i, n) * parabola(j, n) * parabola(k, n);
  *error = parka_max(*error, parka_abs(x[(i * n + j) * n + k] - exact));
}

#endif
