#include "host_crew.h"

#include <string.h>

#include "runtime/numbers.h"

static void end_round(parka_impl_crew *crew) {
  atomic_store_explicit(&crew->arrived, 0, memory_order_relaxed);
  crew->round++;
  if (crew->sleepers == 0) return;
  pthread_mutex_lock(&crew->lock);
  pthread_cond_broadcast(&crew->round_ended);
  pthread_mutex_unlock(&crew->lock);
}

void parka_impl_crew_barrier(parka_impl_crew *crew) {
  const unsigned round = crew->round;
  if (++crew->arrived == crew->size) {
    end_round(crew);
    return;
  }
  for (int looks = 0; looks < crew->spins; looks++) {
    if (crew->round != round) return;
    parka_relax();
  }
  pthread_mutex_lock(&crew->lock);
  crew->sleepers++;
  while (crew->round == round) pthread_cond_wait(&crew->round_ended, &crew->lock);
  crew->sleepers--;
  pthread_mutex_unlock(&crew->lock);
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
