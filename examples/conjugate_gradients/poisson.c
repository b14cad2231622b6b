#include "poisson.h"

#include <parka/parka.h>

#include "poisson_kernels.h"

static parka_box3_policy cube(int64_t n) { return parka_box((0, n), (0, n), (0, n)); }

poisson poisson_create(parka_queue *q, int64_t n) {
  const int64_t rows = n * n * n;
  matrix a = {.pattern = parka_crs_create(q, "A", rows, rows)};
  parka_parallel_for(q, cube(n), assemble, n, a);
  parka_crs_allocate(q, &a.pattern);
  a.values = parka_alloc(q, "A's values", parka_view_size(a.pattern.entries), sizeof *a.values);
  parka_parallel_for(q, cube(n), assemble, n, a);

  double *b = parka_alloc(q, "b", rows, sizeof *b);
  parka_parallel_for(q, cube(n), set_source, n, b);
  return (poisson){n, a, b};
}

void poisson_destroy(parka_queue *q, poisson *problem) {
  parka_crs_release(q, &problem->a.pattern);
  parka_free(q, problem->a.values);
  parka_free(q, problem->b);
}

double poisson_error(parka_queue *q, const poisson *problem, const double *x) {
  double error = 0;
  parka_parallel_reduce(q, cube(problem->n), largest_error, &error, problem->n, x);
  return error;
}
