#include <parka/kernel.h>

PARKA_FOR(fill, i, (int64_t *, x), (int64_t, value)) { x[i] = value; }

/* Steps that give another result in any other order. */
PARKA_FOR(step, i, (int64_t *, x), (int64_t, addend)) { x[i] = (3 * x[i] + addend) % 1000003; }

PARKA_FOR(successor, i, (const int64_t *, x), (int64_t *, y)) { y[i] = x[i] + 1; }

PARKA_REDUCE(add, i, (parka_sum_i64, sum), (const int64_t *, x)) { *sum += x[i]; }

PARKA_SCAN(add_up, i, (parka_sum_i64, sum), final, (const int64_t *, x), (int64_t *, y)) {
  *sum += x[i];
  if (final) y[i] = *sum;
}

PARKA_TEAM_REDUCE(add_in_teams, team, (parka_sum_i64, sum), (const int64_t *, x)) {
  int64_t *own = parka_large_scratch(team, int64_t, 1);
  parka_single(team) {
    *own = x[parka_league_rank(team)];
    *sum += *own;
  }
}
