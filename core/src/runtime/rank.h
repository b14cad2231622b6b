/* What the launcher of a parallel job tells its processes, read without calling MPI. */
#ifndef PARKA_RUNTIME_RANK_H
#define PARKA_RUNTIME_RANK_H

#include <parka/error.h>

typedef struct parka_rank {
  int in_job;    /* -1 without a launcher */
  int on_node;   /* 0 without a launcher */
  int node_size; /* the job's ranks on this node */
  int node_cpus; /* the job's CPUs on this node; 0 if the launcher does not say */
} parka_rank;

parka_status parka_find_rank(parka_rank *rank);

/* Reads the digits at `*text` as a number up to INT_MAX, and moves past them. */
bool parka_read_number(const char **text, int *number);

#endif
