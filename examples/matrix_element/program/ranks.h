/* The processes that share a cross section: those of mpirun, or else just this one. */
#ifndef ME_RANKS_H
#define ME_RANKS_H

#include <parka/exact_accumulator.h>

typedef struct ranks {
  int rank, count;
} ranks;

ranks ranks_start(void);

/* Rounds the sum of each part over all ranks, and ends the cooperation. */
void ranks_finish(const parka_exact_accumulator *parts, double *sums, int64_t count);

#endif
