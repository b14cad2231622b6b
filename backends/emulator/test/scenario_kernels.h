#include <parka/collection.h>
#include <parka/crs.h>
#include <parka/kernel.h>

PARKA_VIEW(rows, int64_t, 2, PARKA_ROW_MAJOR);
PARKA_VIEW(columns, int64_t, 2, PARKA_COLUMN_MAJOR);
PARKA_COLLECTION(records, (int64_t, key), (int64_t, value), (bool, keep));

PARKA_FOR(count_down, i, (records, r)) {
  parka_item(r, key, i) = -i;
  parka_item(r, value, i) = i;
  parka_item(r, keep, i) = i % 2 == 0;
}

PARKA_FOR(link_to_next, i, (parka_crs, graph)) {
  parka_crs_writer row = parka_crs_begin_row(graph, i);
  parka_crs_add(&row, (i + 1) % graph.columns);
  parka_crs_end_row(&row);
}

PARKA_FOR(number, i, (int64_t *, x), (int64_t, first)) { x[i] = first + i; }

PARKA_REDUCE(add, i, (parka_sum_i64, sum), (const int64_t *, x)) { *sum += x[i]; }

PARKA_REDUCE(count_box, (i, j), (parka_sum_i64, sum)) { *sum += 1; }

PARKA_REDUCE_ARRAY(count_odd, i, (parka_sum_i64, counts), (const int64_t *, x)) {
  counts[x[i] % 2] += 1;
}

PARKA_SCAN(add_up, i, (parka_sum_i64, sum), final, (const int64_t *, x)) { *sum += x[i]; }

PARKA_SCATTER(bin_odd, i, (parka_sum_i64, bins), (const int64_t *, x)) {
  parka_scatter_add(bins, x[i] % 2, 1);
}

PARKA_TEAM_REDUCE(add_in_teams, team, (parka_sum_i64, sum), (const int64_t *, x)) {
  int64_t *near = parka_scratch(team, int64_t, 1);
  int64_t *far = parka_large_scratch(team, int64_t, 1);
  parka_single(team) {
    *near = x[parka_league_rank(team)];
    *far = *near;
    *sum += *far;
  }
}
