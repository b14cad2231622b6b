#include "host_crew.h"

#include <sched.h>
#include <string.h>

#include "runtime/numbers.h"

/* A wait that outlasts this many yields is long, and sleeps. */
enum { YIELDS = 2000, SLEEP_NANOSECONDS = 50000 };

void parka_impl_crew_barrier(parka_impl_crew *crew) {
  const unsigned round = atomic_load_explicit(&crew->round, memory_order_relaxed);
  if (atomic_fetch_add_explicit(&crew->arrived, 1, memory_order_acq_rel) == crew->size - 1) {
    atomic_store_explicit(&crew->arrived, 0, memory_order_relaxed);
    atomic_store_explicit(&crew->round, round + 1, memory_order_release);
    return;
  }
  for (int64_t looks = 0; atomic_load_explicit(&crew->round, memory_order_acquire) == round;
       looks++) {
    if (looks < crew->spins)
      parka_relax();
    else if (looks < crew->spins + YIELDS)
      sched_yield();
    else
      parka_sleep(SLEEP_NANOSECONDS);
  }
}

void parka_impl_crew_fold(parka_impl_crew *crew, int rank, void *value, int count,
                          void (*join)(void *, const void *), void *into) {
  crew->values[rank] = value;
  parka_impl_crew_barrier(crew);
  for (int other = 0; other < count; other++) join(into, crew->values[other]);
  parka_impl_crew_barrier(crew);
}

void parka_impl_crew_broadcast(parka_impl_crew *crew, int rank, void *value, size_t bytes,
                               int root) {
  crew->values[rank] = value;
  parka_impl_crew_barrier(crew);
  if (rank != root) memcpy(value, crew->values[root], bytes);
  parka_impl_crew_barrier(crew);
}
