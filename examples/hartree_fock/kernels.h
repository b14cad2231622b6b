#ifndef KERNELS_H
#define KERNELS_H

#include <parka/exact.h>
#include <parka/kernel.h>

#include "gaussians.h"

/* The integrals (ij|kl) with kl <= ij form a triangle, whose rows are dealt to the ranks in turn.
 * Each row is one team's. */
typedef struct triangle {
  const pair *pairs;
  int64_t pair_count, rows; /* this rank's rows are pair_count apart in `values` */
  int rank, ranks;
  double *values;
} triangle;

/* Also gives the overlap matrix and the one-electron Hamiltonian. */
PARKA_FOR(make_pairs, (i, j), (int64_t, n), (double, spacing), (pair *, pairs), (double *, overlap),
          (double *, core)) {
  if (j > i) return;
  pair *own = &pairs[i * (i + 1) / 2 + j];
  own->i = i;
  own->j = j;
  double s = 0, h = 0;
  for (int k = 0; k < PRODUCTS; k++) {
    const product p =
        product_of(k / PRIMITIVES, (double)i * spacing, k % PRIMITIVES, (double)j * spacing);
    own->products[k] = p;
    s += p.charge;
    h += p.kinetic;
    for (int atom = 0; atom < n; atom++)
      h -= p.charge * potential(p.exponent, p.centre - atom * spacing);
  }
  overlap[i * n + j] = overlap[j * n + i] = s;
  core[i * n + j] = core[j * n + i] = h;
}

/* An integral that symmetry makes its own twin is halved, so that each can count eight times. */
PARKA_TEAM_FOR(integrate, team, (triangle, t)) {
  const int64_t row = parka_league_rank(team), ij = row * t.ranks + t.rank;
  const pair *bra = &t.pairs[ij];
  parka_thread_for(team, kl, 0, ij + 1) {
    const pair *ket = &t.pairs[kl];
    const double weight =
        (bra->i == bra->j ? 0.5 : 1) * (ket->i == ket->j ? 0.5 : 1) * (ij == kl ? 0.5 : 1);
    t.values[row * t.pair_count + kl] = weight * repulsion(bra, ket);
  }
}

/* Adds J - K / 2 for density d to g, less the transposed terms. Nothing here depends on the order
 * of additions, and so not on how rows are dealt to ranks, teams and threads. */
PARKA_TEAM_FOR(contract, team, (triangle, t), (int64_t, n), (const double *, d),
               (parka_exact_accumulator *, g)) {
  const int64_t row = parka_league_rank(team), ij = row * t.ranks + t.rank;
  const int64_t i = t.pairs[ij].i, j = t.pairs[ij].j;
  parka_exact_total coulomb;
  parka_thread_reduce(team, kl, 0, ij + 1, (parka_exact_sum_f64, coulomb)) {
    const int64_t k = t.pairs[kl].i, l = t.pairs[kl].j;
    const double v = t.values[row * t.pair_count + kl];
    parka_exact_add(&coulomb, 2 * v * d[k * n + l]);
    parka_exact_atomic_add(&g[k * n + l], 2 * v * d[i * n + j]);
    parka_exact_atomic_add(&g[i * n + k], -0.5 * v * d[j * n + l]);
    parka_exact_atomic_add(&g[i * n + l], -0.5 * v * d[j * n + k]);
    parka_exact_atomic_add(&g[j * n + k], -0.5 * v * d[i * n + l]);
    parka_exact_atomic_add(&g[j * n + l], -0.5 * v * d[i * n + k]);
  }
  parka_single(team) {
    parka_exact_atomic_add(&g[i * n + j], parka_exact_rounded(&coulomb));
  }
}

#endif
