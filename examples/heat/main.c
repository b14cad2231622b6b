/* The heat equation in the unit cube, cut into one slab of planes for each MPI rank. */
#include <parka/mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "kernels.h"

enum { MAX_INTERVALS = 4096 };
constexpr double end_time = 1.0 / 64;

typedef struct slab {
  int64_t n;        /* intervals along each edge of the cube */
  int64_t planes;   /* this rank's, numbered from 1 */
  int below, above; /* the neighbouring ranks */
  parka_queue *bulk, *edge;
} slab;

static parka_box3_policy planes(const slab *s, int64_t begin, int64_t end) {
  return parka_box((begin, end), (1, s->n), (1, s->n));
}

static void exchange_halos(const slab *s, field u) {
  enum { UP, DOWN };
  const size_t bytes = (size_t)u.stride[0] * sizeof *u.data;
  const parka_mpi_message messages[] = {
      parka_mpi_send(&parka_at(u, s->planes, 0, 0), bytes, s->above, UP),
      parka_mpi_receive(&parka_at(u, 0, 0, 0), bytes, s->below, UP),
      parka_mpi_send(&parka_at(u, 1, 0, 0), bytes, s->below, DOWN),
      parka_mpi_receive(&parka_at(u, s->planes + 1, 0, 0), bytes, s->above, DOWN)};
  parka_mpi_exchange(s->edge, MPI_COMM_WORLD, messages, 4);
}

/* The interior needs no halo. It goes first, to run while the exchange blocks this thread. */
static void step(const slab *s, double rate, field u, field next) {
  parka_queue_wait_for(s->bulk, s->edge);
  parka_queue_wait_for(s->edge, s->bulk);
  parka_parallel_for(s->bulk, planes(s, 2, s->planes), diffuse, rate, u, next);
  exchange_halos(s, u);
  parka_parallel_for(s->edge, planes(s, 1, 2), diffuse, rate, u, next);
  parka_parallel_for(s->edge, planes(s, s->planes, s->planes + 1), diffuse, rate, u, next);
}

/* The L2 norm of the error at the end time. */
static double solve(const slab *s, grid g) {
  const int64_t n = s->n;
  field u = parka_view_create(field, s->bulk, "u", s->planes + 2, n + 1, n + 1);
  field next = parka_view_create(field, s->bulk, "next", s->planes + 2, n + 1, n + 1);
  parka_parallel_for(s->bulk, planes(s, 1, s->planes + 1), warm, g, u);

  /* The scheme is stable up to a rate of 1/6. */
  const double span = end_time * (double)(n * n);
  const int64_t steps = (int64_t)ceil(8 * span);
  for (int64_t t = 0; t < steps; t++) {
    step(s, span / (double)steps, u, next);
    const field old = u;
    u = next;
    next = old;
  }
  parka_queue_wait_for(s->bulk, s->edge);

  /* An exact sum is the same however its terms are dealt to ranks. */
  parka_exact_accumulator part;
  double sum = 0;
  parka_parallel_reduce(s->bulk, planes(s, 1, s->planes + 1), squared_error, &part, g, end_time, u);
  parka_mpi_exact_sum(s->bulk, MPI_COMM_WORLD, &part, &sum, 1);

  parka_view_release(s->bulk, &u);
  parka_view_release(s->bulk, &next);
  return sqrt(sum / (double)(n * n * n));
}

static void run(int rank, int ranks, int64_t n) {
  const parka_range_policy own = parka_mpi_range(MPI_COMM_WORLD, 1, n);
  /* The options give the host what a GPU has anyway: two queues that run side by side. */
  const parka_queue_options bulk = {.name = "bulk", .async = true};
  const parka_queue_options edge = {.name = "edge", .threads = 1};
  const slab s = {.n = n,
                  .planes = own.end - own.begin,
                  .below = rank > 0 ? rank - 1 : MPI_PROC_NULL,
                  .above = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL,
                  .bulk = parka_queue_create_beside(parka_default_queue(), &bulk),
                  .edge = parka_queue_create_beside(parka_default_queue(), &edge)};

  const double error = solve(&s, (grid){.spacing = 1 / (double)n, .offset = own.begin - 1});
  if (rank == 0) printf("error %.17g\n", error);

  parka_queue_destroy(s.bulk);
  parka_queue_destroy(s.edge);
}

int main(int argc, char **argv) {
  int provided = 0, rank = 0, ranks = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  char *rest = "";
  const long n = argc > 1 ? strtol(argv[1], &rest, 10) : 64;
  const int least = 2 * ranks + 1;
  const bool valid = argc <= 2 && *rest == '\0' && n >= least && n <= MAX_INTERVALS;
  if (valid)
    run(rank, ranks, n);
  else if (rank == 0)
    (void)fprintf(stderr,
                  "heat: the one argument, INTERVALS, must be a whole number from %d (two planes "
                  "for each rank) to %d\n",
                  least, MAX_INTERVALS);

  MPI_Finalize();
  return valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
