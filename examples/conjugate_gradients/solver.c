#include "solver.h"

#include "solver_kernels.h"

solver solver_create(parka_queue *q, matrix a, const double *b, double *bb) {
  const int64_t n = a.pattern.rows;
  solver s = {.queue = q,
              .x = parka_alloc(q, "x", n, sizeof(double)),
              .r = parka_alloc(q, "r", n, sizeof(double)),
              .p = parka_alloc(q, "p", n, sizeof(double)),
              .ap = parka_alloc(q, "A p", n, sizeof(double)),
              .pap = parka_alloc(q, "p . A p", 1, sizeof(double)),
              .rr = parka_alloc(q, "r . r", BATCH, sizeof(double))};
  const parka_range_policy rows = parka_range(0, n);

  /* A batch starts from the last r . r of the one before. */
  double *old_rr = &s.rr[BATCH - 1];
  parka_parallel_reduce_async(q, rows, start, old_rr, b, s.r, s.p);
  parka_copy(q, bb, old_rr, sizeof *bb);

  parka_graph_begin(q);
  for (double *rr = s.rr; rr < s.rr + BATCH; old_rr = rr++) {
    parka_parallel_reduce_async(q, rows, multiply, s.pap, a, s.p, s.ap);
    parka_parallel_reduce_async(q, rows, update_residual, rr, old_rr, s.pap, s.ap, s.r);
    parka_parallel_for(q, rows, advance, old_rr, rr, s.pap, s.r, s.x, s.p);
  }
  s.batch = parka_graph_end(q);
  return s;
}

void solver_iterate(const solver *s, double rr[BATCH]) {
  parka_graph_replay(s->batch);
  parka_copy(s->queue, rr, s->rr, BATCH * sizeof *rr);
}

void solver_destroy(solver *s) {
  parka_graph_destroy(s->batch);
  double *const arrays[] = {s->x, s->r, s->p, s->ap, s->pap, s->rr};
  for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++) parka_free(s->queue, arrays[k]);
}
