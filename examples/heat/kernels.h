#ifndef KERNELS_H
#define KERNELS_H

#include <parka/exact.h>
#include <parka/kernel.h>
#include <parka/view.h>

/* A rank's planes of the grid, with one more cell on every side: a halo, or a cold wall. */
PARKA_VIEW(field, double, 3, PARKA_ROW_MAJOR);

/* Where a field lies in the unit cube. */
typedef struct grid {
  double spacing;
  int64_t offset; /* the global index of the field's plane 0 */
} grid;

/* The analytic solution. */
PARKA_FUNCTION double temperature(grid g, int64_t i, int64_t j, int64_t k, double time) {
  const double angle = PARKA_PI * g.spacing;
  return exp(-3 * PARKA_PI * PARKA_PI * time) * sin(angle * (double)(g.offset + i)) *
         sin(angle * (double)j) * sin(angle * (double)k);
}

PARKA_FOR(warm, (i, j, k), (grid, g), (field, u)) {
  parka_at(u, i, j, k) = temperature(g, i, j, k, 0);
}

/* One step of forward Euler. `rate` is the time step over the square of the spacing. */
PARKA_FOR(diffuse, (i, j, k), (double, rate), (field, u), (field, next)) {
  const double around = parka_at(u, i - 1, j, k) + parka_at(u, i + 1, j, k) +
                        parka_at(u, i, j - 1, k) + parka_at(u, i, j + 1, k) +
                        parka_at(u, i, j, k - 1) + parka_at(u, i, j, k + 1);
  parka_at(next, i, j, k) = parka_at(u, i, j, k) + rate * (around - 6 * parka_at(u, i, j, k));
}

PARKA_REDUCE(squared_error, (i, j, k), (parka_exact_partial_f64, sum), (grid, g), (double, time),
             (field, u)) {
  const double error = parka_at(u, i, j, k) - temperature(g, i, j, k, time);
  parka_exact_add(sum, error * error);
}

#endif
