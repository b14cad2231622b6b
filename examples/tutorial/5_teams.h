#include <parka/kernel.h>

PARKA_FOR(make_scores, (i, j), (int64_t, columns), (double *, a)) {
  a[i * columns + j] = (double)i + log((double)(j + 1));
}

/* Every thread of a team runs the whole body, and the inner loops share their iterations out. */
PARKA_TEAM_FOR(softmax, team, (int64_t, columns), (double *, a)) {
  double *row = &a[parka_league_rank(team) * columns];

  /* Scratch is the team's own. On a GPU it is shared memory, so the row is read only once. */
  double *kept = parka_scratch(team, double, columns);
  parka_team_copy(team, kept, row, columns);
  parka_team_barrier(team);

  /* An inner reduction sets its variable in every thread. */
  double top, sum;
  parka_team_reduce(team, j, 0, columns, (parka_max_f64, top)) {
    top = parka_max(top, kept[j]);
  }
  parka_team_reduce(team, j, 0, columns, (parka_sum_f64, sum)) {
    sum += exp(kept[j] - top);
  }
  parka_team_for(team, j, 0, columns) {
    row[j] = exp(kept[j] - top) / sum;
  }
}
