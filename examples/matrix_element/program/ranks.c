#include "ranks.h"

#include "options.h"

#include <stdlib.h>

#if ME_HAS_MPI
#include <parka/mpi.h>
#endif

/* Open MPI, MPICH and Slurm set one of these. MPI_Init without a launcher is slow at best. */
static bool was_launched(void) {
  return getenv("OMPI_COMM_WORLD_RANK") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

rank_share ranks_start(int64_t events) {
  rank_share own = {0, parka_range(0, events)};
  if (!was_launched()) return own;
#if ME_HAS_MPI
  int provided;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &own.rank);
  own.events = parka_mpi_range(MPI_COMM_WORLD, 0, events);
  return own;
#else
  fail("this build has no MPI, so every rank would do all the work; start it without mpirun");
#endif
}

void ranks_finish(const parka_exact_accumulator *parts, double *sums, int64_t count) {
#if ME_HAS_MPI
  if (was_launched()) {
    parka_mpi_exact_sum(parka_default_queue(), MPI_COMM_WORLD, parts, sums, count);
    MPI_Finalize();
    return;
  }
#endif
  for (int64_t i = 0; i < count; i++) sums[i] = parka_exact_round(&parts[i]);
}
