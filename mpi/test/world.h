/* The ranks that run these tests. */
#ifndef PARKA_TEST_WORLD_H
#define PARKA_TEST_WORLD_H

#include <parka/mpi.h>

typedef struct world {
  MPI_Comm comm;
  int rank, size;
  int left, right; /* on a ring */
} world;

/* Starts MPI on first use, at MPI_THREAD_FUNNELED. */
world test_world(void);

#endif
