/* A crew: the host threads that serve one team after another. */
#ifndef PARKA_HOST_CREW_H
#define PARKA_HOST_CREW_H

#include <parka/host/team.h>
#include <stdatomic.h>

typedef struct parka_impl_crew {
  int size;
  int spins;     /* looks at the barrier before a thread gives up its core */
  void **values; /* where each thread shows the others its value */
  _Alignas(64) atomic_int arrived;
  _Alignas(64) atomic_uint round;
} parka_impl_crew;

#endif
