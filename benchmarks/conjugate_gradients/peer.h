/* What the benchmark asks of each way to write conjugate gradients. All ways use the example's
 * matrix and its three passes, and give the host every residual. */
#ifndef PEER_H
#define PEER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

constexpr int PEER_BATCH = 20;

/* A x = b in compressed rows, in the memory of the default space's device. */
typedef struct linear_system {
  int64_t rows;
  const int64_t *start;
  const int32_t *columns;
  const double *values, *b;
  double *x; /* zero at the start */
} linear_system;

/* Sets up, and then runs batches for as long as peer_continues says to. */
typedef void peer_solve(const linear_system *system);

/* Takes the r . r of each iteration of a batch, on the host. */
int peer_continues(const double rr[PEER_BATCH]);

peer_solve cuda_thread_per_row, cuda_loads_ahead, cuda_staged_rows;
peer_solve kokkos_host_scalars, kokkos_device_scalars, kokkos_graph, kokkos_graph_loads_ahead;

/* Starts Kokkos, if its default space is the one of that name in Parka. */
int kokkos_start(const char *space, int device);
void kokkos_stop(void);

#ifdef __cplusplus
}
#endif

#endif
