#include <parka/kernel.h>

PARKA_FUNCTION double checked_root(int64_t i, double x) {
  return parka_check(parka_min(x, 1.0) >= 0, i, x) ? parka_sqrt(x) : 0;
}

PARKA_FOR(roots, i, (double *, x)) { x[i] = checked_root(i, x[i]); }

PARKA_REDUCE(always_fails, i, (parka_sum_i32, count)) { *count += !parka_check(i < 0); }

/* The barrier after the check would hang if a failure ended the thread. */
PARKA_TEAM_FOR(fails_before_a_barrier, team) {
  parka_check(parka_team_rank(team) != 0 || parka_league_rank(team) != 2, parka_league_rank(team));
  parka_team_barrier(team);
}

PARKA_TEAM_FOR(overdraws, team) {
  double *x = parka_scratch(team, double, 1000);
  parka_single(team) {
    x[999] = 1;
  }
}

PARKA_SCATTER(misses_the_bins, i, (parka_sum_i32, bins)) { parka_scatter_add(bins, i, 1); }

PARKA_FOR(clear_before, i, (double *, end)) { end[-1 - i] = 0; }
