/* Markers in host queues. */
#include "host_backend.h"
#include "runtime/numbers.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t some_reached = PTHREAD_COND_INITIALIZER;

void parka_host_reach_marker(parka_marker *marker) {
  pthread_mutex_lock(&lock);
  marker->moment = parka_nanoseconds();
  pthread_cond_broadcast(&some_reached);
  pthread_mutex_unlock(&lock);
}

parka_status parka_host_wait_marker(parka_marker *marker) {
  pthread_mutex_lock(&lock);
  while (marker->moment == 0) pthread_cond_wait(&some_reached, &lock);
  pthread_mutex_unlock(&lock);
  return PARKA_SUCCESS;
}

parka_status parka_host_query_marker(parka_marker *marker, bool *reached) {
  *reached = marker->moment != 0;
  return PARKA_SUCCESS;
}

parka_status parka_host_elapsed(const parka_marker *start, const parka_marker *stop,
                                double *seconds) {
  *seconds = 1e-9 * (double)(stop->moment - start->moment);
  return PARKA_SUCCESS;
}
