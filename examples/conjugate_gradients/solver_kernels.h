/* An iteration is three passes. Each dot product rides on the pass that makes its vector, and stays
 * in device memory for the next. */
#ifndef SOLVER_KERNELS_H
#define SOLVER_KERNELS_H

#include <parka/kernel.h>

#include "matrix.h"

typedef const double *PARKA_RESTRICT input;
typedef double *PARKA_RESTRICT output;

/* A batch goes on past an exact solution, where this would be 0 / 0. */
PARKA_FUNCTION double ratio(double a, double b) { return a / (b == 0 ? 1 : b); }

PARKA_REDUCE(start, i, (parka_sum_f64, rr), (input, b), (output, r), (output, p)) {
  r[i] = p[i] = b[i];
  *rr += b[i] * b[i];
}

/* A GPU thread loads a stencil's worth of entries before it uses any. Its neighbours' rows lie in
 * the same cache lines, which would be gone if it came back for each. */
enum { AHEAD = PARKA_DEVICE_PASS ? 7 : 1 };

PARKA_REDUCE(multiply, i, (parka_sum_f64, pap), (matrix, a), (input, p), (output, ap)) {
  const int64_t end = parka_crs_end(a.pattern, i);
  double sum = 0;
  for (int64_t first = parka_crs_begin(a.pattern, i); first < end; first += AHEAD) {
    const int left = (int)(end - first);
    double value[AHEAD];
    int32_t column[AHEAD];
    PARKA_UNROLL
    for (int k = 0; k < AHEAD; k++) {
      value[k] = k < left ? a.values[first + k] : 0;
      column[k] = k < left ? parka_at(a.pattern.entries, first + k) : (int32_t)i;
    }
    PARKA_UNROLL
    for (int k = 0; k < AHEAD; k++) sum += value[k] * p[column[k]];
  }
  ap[i] = sum;
  *pap += p[i] * sum;
}

/* Here and below the loads come first, so that a GPU divides while it waits for them. */
PARKA_REDUCE(update_residual, i, (parka_sum_f64, rr), (input, old_rr), (input, pap), (input, ap),
             (output, r)) {
  const double residual = r[i], product = ap[i];
  r[i] = residual - ratio(*old_rr, *pap) * product;
  *rr += r[i] * r[i];
}

/* Moving x here, and not with r, saves reading p twice. */
PARKA_FOR(advance, i, (input, old_rr), (input, rr), (input, pap), (input, r), (output, x),
          (output, p)) {
  const double solution = x[i], direction = p[i], residual = r[i];
  x[i] = solution + ratio(*old_rr, *pap) * direction;
  p[i] = residual + ratio(*rr, *old_rr) * direction;
}

#endif
