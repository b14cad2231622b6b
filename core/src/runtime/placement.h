/* This process's part of a node that it may share with other ranks. */
#ifndef PARKA_RUNTIME_PLACEMENT_H
#define PARKA_RUNTIME_PLACEMENT_H

#include <parka/error.h>

#include "runtime/numbers.h"

/* Fails if $PARKA_DEVICE or a launcher's variable is mistyped, even where no GPU is in use. */
parka_status parka_check_placement(void);

/* The default among `count` GPUs. */
parka_status parka_place_device(int count, int *device);

/* The most threads that an OpenMP queue takes unless the user asks for a number. */
parka_status parka_place_threads(int *threads);

/* For a thread that Parka has started. Under OMP_PROC_BIND it would share its creator's one CPU, so
 * this lets it run on all of OpenMP's places. */
void parka_unbind_thread(void);

/* The threads for a rank that may run on `own` of the `job` CPUs that `ranks` ranks have on the
 * node. Launchers bind ranks in turn to equal sets of CPUs, be they cores, sockets or the node. */
static inline int parka_share_cpus(int own, int job, int ranks) {
  const int64_t sets = parka_most(1, (job + own / 2) / own);
  return (int)parka_most(1, own / parka_pieces(ranks, sets));
}

#endif
