/* Times an iteration of the conjugate gradients example and of its peers, and checks that they
 * agree. The arguments are the points along an edge of each cube to solve. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "peer.h"
#include "poisson.h"
#include "solver.h"

static_assert(BATCH == PEER_BATCH, "all ways must wait equally often");

/* The first batch of a solve is a warm-up. After a few more, a small cube is solved. */
enum { BATCHES = 4, LEAST_POINTS = 16, LEAST_ROUNDS = 3, MOST_ROUNDS = 40, MOST_WAYS = 8 };

typedef struct way {
  const char *name;
  peer_solve *solve;
  double seconds[MOST_ROUNDS * (BATCHES - 1)]; /* for each batch */
  int samples;
  double first_rr[BATCH];
  double fingerprint; /* of x: its distance from a fixed vector */
} way;

static struct {
  way *way;
  int batches;
  double since;
} running;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int peer_continues(const double rr[PEER_BATCH]) {
  way *w = running.way;
  if (running.batches++ == 0)
    memcpy(w->first_rr, rr, sizeof w->first_rr);
  else
    w->seconds[w->samples++] = now() - running.since;
  running.since = now();
  return running.batches < BATCHES;
}

static poisson problem;

static void parka_example(const linear_system *system) {
  parka_queue *q = parka_default_queue();
  double bb = 0, rr[BATCH];
  solver s = solver_create(q, problem.a, problem.b, &bb);
  do solver_iterate(&s, rr);
  while (peer_continues(rr));
  parka_copy(q, system->x, s.x, (size_t)system->rows * sizeof *s.x);
  solver_destroy(&s);
}

static void solve_once(parka_queue *q, way *w) {
  const parka_crs pattern = problem.a.pattern;
  double *x = parka_alloc(q, "x", pattern.rows, sizeof *x);
  parka_fence(q);
  running.way = w;
  running.batches = 0;
  w->solve(&(linear_system){pattern.rows, pattern.start.data, pattern.entries.data,
                            problem.a.values, problem.b, x});
  w->fingerprint = poisson_error(q, &problem, x);
  parka_free(q, x);
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_microseconds(way *w) {
  qsort(w->seconds, (size_t)w->samples, sizeof *w->seconds, ascending);
  return 1e6 * w->seconds[w->samples / 2] / BATCH;
}

/* The example's source is so smooth that rounding alone parts two histories within 20 iterations.
 */
static void use_random_source(parka_queue *q) {
  const size_t rows = (size_t)problem.a.pattern.rows;
  double *b = parka_alloc_pinned(q, "random source", problem.a.pattern.rows, sizeof *b);
  unsigned short state[3] = {1, 2, 3};
  for (size_t i = 0; i < rows; i++) b[i] = erand48(state) - 0.5;
  parka_copy(q, problem.b, b, rows * sizeof *b);
  parka_free(q, b);
}

static bool agree(const way *a, const way *b) {
  for (int k = 0; k < BATCH; k++)
    if (!(fabs(a->first_rr[k] / b->first_rr[k] - 1) < 1e-9)) return false;
  return fabs(a->fingerprint / b->fingerprint - 1) < 1e-6;
}

/* The ways take turns, so that a change in the machine's speed affects them alike. */
static bool compare(parka_queue *q, long n, way *ways, int count) {
  problem = poisson_create(q, n);
  use_random_source(q);
  for (int k = 0; k < count; k++) ways[k].samples = 0;
  const double end = now() + 1;
  for (int round = 0; round < LEAST_ROUNDS || (round < MOST_ROUNDS && now() < end); round++)
    for (int k = 0; k < count; k++) solve_once(q, &ways[k]);
  poisson_destroy(q, &problem);

  bool all_agree = true;
  for (way *w = ways; w < ways + count; w++) {
    printf("%6ld  %-24s %12.2f %8.2f  %s\n", n, w->name, median_microseconds(w),
           median_microseconds(w) / median_microseconds(ways), agree(w, ways) ? "yes" : "NO");
    all_agree &= agree(w, ways);
  }
  return all_agree;
}

static long points_in(const char *text) {
  char *rest = nullptr;
  const long n = strtol(text, &rest, 10);
  if (*rest == '\0' && n >= LEAST_POINTS && n <= MAX_POINTS) return n;
  (void)fprintf(stderr,
                "parka-bench-cg: POINTS is '%s', and must be a whole number from %d to %d\n", text,
                LEAST_POINTS, MAX_POINTS);
  exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  for (int k = 1; k < argc; k++) points_in(argv[k]);
  parka_queue *q = parka_default_queue();
  const parka_space space = parka_queue_space(q);

  static way ways[MOST_WAYS] = {{.name = "Parka", .solve = parka_example}};
  int count = 1;
#ifdef HAS_CUDA
  if (space == PARKA_CUDA) {
    ways[count++] = (way){.name = "CUDA, thread per row", .solve = cuda_thread_per_row};
    ways[count++] = (way){.name = "CUDA, loads ahead", .solve = cuda_loads_ahead};
    ways[count++] = (way){.name = "CUDA, staged rows", .solve = cuda_staged_rows};
  }
#endif
#ifdef HAS_KOKKOS
  const bool has_kokkos = kokkos_start(parka_space_name(space), parka_queue_device(q));
  if (has_kokkos) {
    ways[count++] = (way){.name = "Kokkos, host scalars", .solve = kokkos_host_scalars};
    ways[count++] = (way){.name = "Kokkos, device scalars", .solve = kokkos_device_scalars};
    ways[count++] = (way){.name = "Kokkos, graph", .solve = kokkos_graph};
    ways[count++] = (way){.name = "Kokkos, graph, ahead", .solve = kokkos_graph_loads_ahead};
  }
#endif

  parka_device_info device;
  parka_describe_device(space, parka_queue_device(q), &device);
  printf("%s: %s\n%6s  %-24s %12s %8s  %s\n", parka_space_name(space), device.name, "points", "way",
         "us/iteration", "/ Parka", "agrees");
  bool all_agree = true;
  if (argc == 1) {
    all_agree &= compare(q, 20, ways, count);
    all_agree &= compare(q, 200, ways, count);
  }
  for (int k = 1; k < argc; k++) all_agree &= compare(q, points_in(argv[k]), ways, count);

#ifdef HAS_KOKKOS
  if (has_kokkos) kokkos_stop();
#endif
  return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
