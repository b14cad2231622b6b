/* A plain kernel of each pattern. If one spills, so does every user's kernel of that kind. */
#include <parka/exact.h>
#include <parka/kernel.h>
#include <parka/view.h>

PARKA_VIEW(field, double, 3, PARKA_ROW_MAJOR);

PARKA_FOR(axpy, i, (double, a), (const double *, x), (double *, y)) { y[i] += a * x[i]; }

PARKA_FOR(checked_divide, i, (const double *, x), (double *, y)) {
  if (parka_check(x[i] != 0, i, x[i])) y[i] /= x[i];
}

PARKA_FOR(stencil, (i, j, k), (field, u), (field, v)) {
  parka_at(v, i, j, k) = parka_at(u, i - 1, j, k) + parka_at(u, i + 1, j, k) +
                         parka_at(u, i, j - 1, k) + parka_at(u, i, j + 1, k) +
                         parka_at(u, i, j, k - 1) + parka_at(u, i, j, k + 1);
}

PARKA_FOR(six_axes, (a, b, c, d, e, f), (double *, x)) { x[a + b + c + d + e + f] = 1; }

PARKA_REDUCE(dot, i, (parka_sum_f64, sum), (const double *, x), (const double *, y)) {
  *sum += x[i] * y[i];
}

PARKA_REDUCE(least, i, (parka_minloc_f64, best), (const double *, x)) {
  parka_min_at(best, x[i], i);
}

PARKA_REDUCE(exact_sum, i, (parka_exact_sum_f64, sum), (const double *, x)) {
  parka_exact_add(sum, x[i]);
}

PARKA_REDUCE(box_sum, (i, j, k), (parka_sum_f64, sum), (field, u)) { *sum += parka_at(u, i, j, k); }

PARKA_REDUCE_ARRAY(column_sums, i, (parka_sum_f64, sums), (const double *, a), (int, columns)) {
  for (int k = 0; k < columns; k++) sums[k] += a[i * columns + k];
}

PARKA_SCAN(offsets, i, (parka_sum_i32, sum), final, (const int32_t *, x), (int32_t *, y)) {
  if (final) y[i] = *sum;
  *sum += x[i];
}

PARKA_SCAN(running_sum, i, (parka_sum_f64, sum), final, (const double *, x), (double *, y)) {
  *sum += x[i];
  if (final) y[i] = *sum;
}

PARKA_SCATTER(histogram, i, (parka_sum_f64, bins), (const int *, bin), (const double *, x)) {
  parka_scatter_add(bins, bin[i], x[i]);
}

PARKA_TEAM_FOR(row_offsets, team, (const double *, a), (double *, y), (int64_t, columns)) {
  const int64_t first = parka_league_rank(team) * columns;
  double *row = parka_scratch(team, double, columns);
  parka_team_copy(team, row, a + first, columns);
  parka_team_barrier(team);
  double sum;
  parka_thread_scan(team, j, 0, columns, (parka_sum_f64, sum), final) {
    if (final) y[first + j] = sum;
    sum += row[j];
  }
}

PARKA_TEAM_REDUCE(bilinear_form, team, (parka_sum_f64, total), (const double *, a),
                  (const double *, x), (int64_t, n)) {
  const int64_t row = parka_league_rank(team);
  double sum;
  parka_thread_reduce(team, j, 0, n, (parka_sum_f64, sum)) {
    sum += a[row * n + j] * x[j];
  }
  parka_single(team) {
    *total += x[row] * sum;
  }
}
