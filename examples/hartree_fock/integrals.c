#include "integrals.h"

/* The rows of a triangle differ in length. */
static parka_team_policy team_per_row(triangle t) {
  return parka_teams(t.rows, .schedule = PARKA_DYNAMIC);
}

integrals integrals_create(parka_queue *q, int64_t n, double spacing) {
  const int64_t pair_count = n * (n + 1) / 2;
  pair *pairs = parka_alloc(q, "pairs", pair_count, sizeof *pairs);
  double *overlap = parka_alloc_pinned(q, "overlap", n * n, sizeof *overlap);
  double *core = parka_alloc_pinned(q, "core", n * n, sizeof *core);
  parka_parallel_for(q, parka_box((0, n), (0, n)), make_pairs, n, spacing, pairs, overlap, core);

  triangle t = {.pairs = pairs, .pair_count = pair_count};
  MPI_Comm_rank(MPI_COMM_WORLD, &t.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &t.ranks);
  t.rows = (pair_count - t.rank + t.ranks - 1) / t.ranks;
  t.values = parka_alloc_uninitialized(q, "repulsions", t.rows * pair_count, sizeof *t.values);
  parka_parallel_for(q, team_per_row(t), integrate, t);

  parka_fence(q);
  return (integrals){q, n, overlap, core, pairs, t};
}

void integrals_destroy(integrals *chain) {
  parka_free(chain->queue, chain->overlap);
  parka_free(chain->queue, chain->core);
  parka_free(chain->queue, chain->pairs);
  parka_free(chain->queue, chain->repulsions.values);
}

void build_fock(const integrals *chain, double *density, double *fock) {
  parka_queue *q = chain->queue;
  const int64_t n = chain->n;
  /* Parka caches memory, so these are cheap after the first time. */
  double *d = parka_alloc_uninitialized(q, "density", n * n, sizeof *d);
  parka_exact_accumulator *g = parka_alloc(q, "two-electron terms", n * n, sizeof *g);

  /* LAPACK's last bits may differ between nodes, which would then stop at different iterations. */
  MPI_Bcast(density, (int)(n * n), MPI_DOUBLE, 0, MPI_COMM_WORLD);
  parka_copy(q, d, density, (size_t)(n * n) * sizeof *d);
  parka_parallel_for(q, team_per_row(chain->repulsions), contract, chain->repulsions, n, d, g);
  parka_mpi_exact_sum(q, MPI_COMM_WORLD, g, fock, n * n);

  for (int64_t i = 0; i < n; i++)
    for (int64_t j = 0; j <= i; j++)
      fock[i * n + j] = fock[j * n + i] =
          fock[i * n + j] + fock[j * n + i] + chain->core[i * n + j];

  parka_free(q, d);
  parka_free(q, g);
}
