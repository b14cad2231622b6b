/* A crew: the host threads that serve one team after another. */
#ifndef PARKA_HOST_CREW_H
#define PARKA_HOST_CREW_H

#include <parka/host/team.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct parka_impl_crew {
  int size;
  int spins;     /* looks at the barrier before a thread gives up its core */
  void **values; /* where each thread shows the others its value */
  pthread_mutex_t lock;
  pthread_cond_t round_ended;
  alignas(64) atomic_int arrived;
  atomic_int sleepers;
  alignas(64) atomic_uint round;
} parka_impl_crew;

#endif
