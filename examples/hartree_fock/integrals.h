/* The parallel part: a chain's integrals, shared among the ranks, and Fock matrices from them. */
#ifndef INTEGRALS_H
#define INTEGRALS_H

#include <parka/mpi.h>

#include "kernels.h"

typedef struct integrals {
  parka_queue *queue;
  int64_t n;
  double *overlap, *core; /* n x n, which the host can read */
  pair *pairs;
  triangle repulsions;
} integrals;

/* For n hydrogen atoms on a line, `spacing` bohr apart. */
integrals integrals_create(parka_queue *q, int64_t n, double spacing);

void integrals_destroy(integrals *chain);

/* Both matrices are the host's. Collective, and every rank uses the density of rank 0. */
void build_fock(const integrals *chain, double *density, double *fock);

#endif
