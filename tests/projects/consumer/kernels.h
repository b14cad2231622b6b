#include <parka/kernel.h>

#include "step.h"

PARKA_FOR(multiples, i, (int64_t *, x)) { x[i] = STEP * i; }

PARKA_TEAM_REDUCE(add_rows, team, (parka_sum_i64, total), (int64_t, columns),
                  (const int64_t *, x)) {
  int64_t row = 0;
  parka_thread_reduce(team, j, 0, columns, (parka_sum_i64, row)) {
    row += x[parka_league_rank(team) * columns + j];
  }
  parka_single(team) {
    *total += row;
  }
}
