#include <parka/kernel.h>
#include <parka/view.h>

PARKA_VIEW(vector, double, 1, PARKA_ROW_MAJOR);
PARKA_VIEW(const_vector, const double, 1, PARKA_ROW_MAJOR);
PARKA_VIEW(strided_vector, double, 1, PARKA_STRIDED);
PARKA_VIEW(matrix, double, 2, PARKA_ROW_MAJOR);
PARKA_VIEW(const_matrix, const double, 2, PARKA_STRIDED);
PARKA_VIEW(fortran_matrix, double, 2, PARKA_COLUMN_MAJOR);
PARKA_VIEW(tensor, int32_t, 6, PARKA_ROW_MAJOR);
PARKA_VIEW(fortran_tensor, int32_t, 6, PARKA_COLUMN_MAJOR);
PARKA_VIEW(cube, int32_t, 3, PARKA_STRIDED);

PARKA_FOR(number_matrix, (i, j), (matrix, a)) { parka_at(a, i, j) = (double)(100 * i + j); }

PARKA_FOR(number_tensors, (i, j, k, l, m, n), (tensor, c), (fortran_tensor, f)) {
  const int32_t digits = (int32_t)(((((i * 10 + j) * 10 + k) * 10 + l) * 10 + m) * 10 + n);
  parka_at(c, i, j, k, l, m, n) = digits;
  parka_at(f, i, j, k, l, m, n) = digits;
}

PARKA_REDUCE(sum_matrix, (i, j), (parka_sum_f64, sum), (const_matrix, a)) {
  *sum += parka_at(a, i, j);
}

/* Reverses each row by way of a view over scratch, and adds it to the row's total. */
PARKA_TEAM_FOR(reverse_rows, team, (matrix, a), (vector, totals)) {
  const int64_t i = parka_league_rank(team);
  const vector row = parka_subview(vector, a, i, parka_all);
  const int64_t n = parka_view_size(row);
  const vector held = parka_view_over(vector, parka_scratch(team, double, n), n);
  const const_vector source = parka_view_as(const_vector, row);
  parka_team_for(team, j, 0, n) {
    parka_at(held, j) = parka_at(source, j);
  }
  parka_team_barrier(team);
  parka_team_for(team, j, 0, n) {
    parka_at(row, j) = parka_at(held, n - 1 - j);
    parka_atomic_add(&parka_at(totals, i), parka_at(held, j));
  }
}

PARKA_FOR(cut_past_the_end, i, (matrix, a)) {
  const matrix part = parka_subview(matrix, a, parka_all, parka_slice(i, a.extent[1] + 2));
  if (parka_view_size(part) > 0) parka_at(part, 0, 0) = -1;
}
