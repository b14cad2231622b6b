/* Poisson's equation on n x n x n points inside the unit cube, as the system A x = b. */
#ifndef POISSON_H
#define POISSON_H

#include "matrix.h"

/* The most for which a column fits in 32 bits. */
enum { MAX_POINTS = 1290 };

typedef struct poisson {
  int64_t n;
  matrix a;
  double *b;
} poisson;

poisson poisson_create(parka_queue *q, int64_t n);

void poisson_destroy(parka_queue *q, poisson *problem);

/* The largest difference between x and the analytic solution, whose peak is 1. */
double poisson_error(parka_queue *q, const poisson *problem, const double *x);

#endif
