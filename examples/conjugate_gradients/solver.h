/* Conjugate gradients for a symmetric, positive definite matrix. */
#ifndef SOLVER_H
#define SOLVER_H

#include <parka/parka.h>

#include "matrix.h"

/* The iterations in one graph. The host hears from the device once for each batch. */
constexpr int BATCH = 20;

typedef struct solver {
  parka_queue *queue;
  double *x, *r, *p, *ap; /* the solution, residual and direction, and A p */
  double *pap, *rr;       /* p . A p, and r . r after each iteration of a batch */
  parka_graph *batch;
} solver;

/* Starts from x = 0, and sets `*bb` to b . b. The matrix must outlive the solver. */
solver solver_create(parka_queue *q, matrix a, const double *b, double *bb);

/* Runs one batch, and gives r . r after each of its iterations. */
void solver_iterate(const solver *s, double rr[BATCH]);

void solver_destroy(solver *s);

#endif
