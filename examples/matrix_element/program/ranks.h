/* The processes that share a cross section: those of mpirun, or else just this one. */
#ifndef ME_RANKS_H
#define ME_RANKS_H

#include <parka/exact_accumulator.h>
#include <parka/policy.h>

/* This process's rank, and its part of the events. */
typedef struct rank_share {
  int rank;
  parka_range_policy events;
} rank_share;

rank_share ranks_start(int64_t events);

/* Rounds the sum of each part over all ranks, and ends the cooperation. */
void ranks_finish(const parka_exact_accumulator *parts, double *sums, int64_t count);

#endif
