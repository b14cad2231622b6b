#include <parka/exact.h>
#include <parka/kernel.h>

PARKA_REDUCE(exact_sum, i, (parka_exact_sum_f64, total), (const double *, x)) {
  parka_exact_add(total, x[i]);
}

PARKA_REDUCE(partial_sum, i, (parka_exact_partial_f64, total), (const double *, x)) {
  parka_exact_add(total, x[i]);
}

/* The path that GPUs take, run on every space. */
PARKA_REDUCE(sum_by_terms, i, (parka_exact_sum_f64, total), (const double *, x)) {
  parka_impl_exact_add_to_terms(total, x[i]);
}

PARKA_REDUCE(sum_of_squares, i, (parka_exact_sum_f64, total), (const double *, x),
             (const double *, y)) {
  parka_exact_add(total, x[i] * x[i]);
  parka_impl_exact_add_to_terms(total, y[i] * y[i]);
  parka_exact_add(total, -x[i]);
  parka_exact_add(total, -y[i]);
}

/* Up to six addends in straight-line code, which is more than a total has terms. */
PARKA_REDUCE(sum_of_runs, (i, j), (parka_exact_sum_f64, total), (int64_t, columns), (int, run),
             (const double *, x)) {
  const double *own = x + (i * columns + j) * run;
  PARKA_UNROLL
  for (int k = 0; k < 6; k++)
    if (k < run) parka_exact_add(total, own[k]);
}

PARKA_FOR(add_atomically, i, (const double *, x), (parka_exact_accumulator *, sum)) {
  parka_exact_atomic_add(sum, x[i]);
}

PARKA_FOR(round_sum, i, (const parka_exact_accumulator *, sum), (double *, out)) {
  out[i] = parka_exact_round(&sum[i]);
}

/* Each team gathers every league_size-th addend in scratch, then merges that into the sum. */
PARKA_TEAM_FOR(add_through_scratch, team, (int64_t, n), (const double *, x),
               (parka_exact_accumulator *, sum)) {
  parka_exact_accumulator *own = parka_scratch(team, parka_exact_accumulator, 1);
  const parka_exact_accumulator zero = {{0}};
  parka_single(team) {
    *own = zero;
  }
  parka_team_barrier(team);
  parka_thread_for(team, j, 0, n) {
    if (j % parka_league_size(team) == parka_league_rank(team)) parka_exact_atomic_add(own, x[j]);
  }
  parka_team_barrier(team);
  parka_single(team) {
    parka_exact_atomic_merge(sum, own);
  }
}

PARKA_TEAM_FOR(sum_in_team, team, (int64_t, n), (const double *, x), (double *, out)) {
  parka_exact_total total;
  parka_thread_reduce(team, j, 0, n, (parka_exact_sum_f64, total)) {
    parka_exact_add(&total, x[j]);
  }
  parka_single(team) {
    *out = parka_exact_rounded(&total);
  }
}
