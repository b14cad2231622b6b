/* The kernels of the Parka form, as a user would first write them. */
#include <parka/exact.h>
#include <parka/kernel.h>
#include <parka/random.h>
#include <parka/view.h>

#include "problem.h"

PARKA_FOR(triad, i, (const double *, x), (const double *, y), (double *, out)) {
  out[i] = x[i] + 3 * y[i];
}

PARKA_FOR(triad_f32, i, (const float *, x), (const float *, y), (float *, out)) {
  out[i] = x[i] + 3 * y[i];
}

PARKA_FOR(box_triad, (i, j), (int64_t, columns), (const double *, x), (const double *, y),
          (double *, out)) {
  out[i * columns + j] = x[i * columns + j] + 3 * y[i * columns + j];
}

PARKA_FOR(churn, i, (int, steps), (const uint64_t *, x), (uint64_t *, out)) {
  out[i] = bench_churn(x[i], steps);
}

PARKA_FOR(stencil, (i, j, k), (int64_t, plane), (int64_t, row), (const double *, x),
          (double *, out)) {
  const int64_t at = i * plane + j * row + k;
  out[at] = bench_stencil_at(x + at, plane, row);
}

PARKA_VIEW(const_grid, const double, 3, PARKA_ROW_MAJOR);
PARKA_VIEW(grid, double, 3, PARKA_ROW_MAJOR);
PARKA_VIEW(const_rows, const double, 2, PARKA_ROW_MAJOR);
PARKA_VIEW(by_columns, double, 2, PARKA_COLUMN_MAJOR);

PARKA_FOR(view_stencil, (i, j, k), (const_grid, x), (grid, out)) {
  parka_at(out, i, j, k) =
      BENCH_LAPLACIAN(parka_at(x, i, j, k), parka_at(x, i - 1, j, k), parka_at(x, i + 1, j, k),
                      parka_at(x, i, j - 1, k), parka_at(x, i, j + 1, k), parka_at(x, i, j, k - 1),
                      parka_at(x, i, j, k + 1));
}

enum { TILE = 32, TILE_PITCH = TILE + 1 };

PARKA_TEAM_FOR(transpose_tile, team, (int64_t, rows), (int64_t, columns), (const double *, x),
               (double *, out)) {
  double *tile = parka_scratch(team, double, TILE *TILE_PITCH);
  const int64_t across = (columns + TILE - 1) / TILE;
  const int64_t top = parka_league_rank(team) / across * TILE;
  const int64_t left = parka_league_rank(team) % across * TILE;
  const int64_t height = parka_min(rows - top, (int64_t)TILE);
  const int64_t width = parka_min(columns - left, (int64_t)TILE);
  parka_thread_for(team, i, 0, height) {
    parka_lane_for(team, j, 0, width) {
      tile[i * TILE_PITCH + j] = x[(top + i) * columns + left + j];
    }
  }
  parka_team_barrier(team);
  parka_thread_for(team, j, 0, width) {
    parka_lane_for(team, i, 0, height) {
      out[(left + j) * rows + top + i] = tile[i * TILE_PITCH + j];
    }
  }
}

/* One call of Philox gives two doubles. */
PARKA_FOR(uniform_pairs, i, (uint64_t, seed), (int64_t, pairs), (double *, out)) {
  parka_random stream = parka_random_stream(seed, i);
  out[i] = parka_random_uniform(&stream);
  out[pairs + i] = parka_random_uniform(&stream);
}

PARKA_REDUCE(sum, i, (parka_sum_f64, total), (const double *, x)) { *total += x[i]; }

PARKA_REDUCE(sum_f32, i, (parka_sum_f32, total), (const float *, x)) { *total += x[i]; }

PARKA_REDUCE(sum_i32, i, (parka_sum_i32, total), (const int32_t *, x)) { *total += x[i]; }

PARKA_REDUCE(box2_sum, (i, j), (parka_sum_f64, total), (int64_t, row), (const double *, x)) {
  *total += x[i * row + j];
}

PARKA_REDUCE(box3_sum, (i, j, k), (parka_sum_f64, total), (int64_t, plane), (int64_t, row),
             (const double *, x)) {
  *total += x[i * plane + j * row + k];
}

PARKA_REDUCE(exact_sum, i, (parka_exact_sum_f64, total), (const double *, x)) {
  parka_exact_add(total, x[i]);
}

PARKA_REDUCE(dot, i, (parka_sum_f64, total), (const double *, x), (const double *, y)) {
  *total += x[i] * y[i];
}

PARKA_REDUCE(dot_f32, i, (parka_sum_f32, total), (const float *, x), (const float *, y)) {
  *total += x[i] * y[i];
}

PARKA_REDUCE(largest, i, (parka_max_f64, top), (const double *, x)) {
  *top = parka_max(*top, x[i]);
}

PARKA_REDUCE(least_at, i, (parka_minloc_f64, best), (const double *, x)) {
  parka_min_at(best, x[i], i);
}

PARKA_REDUCERS(four_values, (parka_sum_f64, sum), (parka_sum_f64, squares), (parka_min_f64, min),
               (parka_max_f64, max));

PARKA_REDUCE(moments, i, (four_values, all), (const double *, x)) {
  all->sum += x[i];
  all->squares += x[i] * x[i];
  all->min = parka_min(all->min, x[i]);
  all->max = parka_max(all->max, x[i]);
}

PARKA_REDUCE_ARRAY(column_sums, i, (parka_sum_f64, sums), (const double *, x)) {
  for (int j = 0; j < BENCH_COLUMNS; j++) sums[j] += x[i * BENCH_COLUMNS + j];
}

PARKA_REDUCE_ARRAY(box_column_sums, (i, j), (parka_sum_f64, sums), (const double *, x)) {
  sums[j] += x[i * BENCH_COLUMNS + j];
}

#define DEFINE_SCAN(name, reducer)                                                                 \
  PARKA_SCAN(name, i, (reducer, before), final, (const reducer *, x), (reducer *, out)) {          \
    const reducer value = x[i];                                                                    \
    if (final) out[i] = *before;                                                                   \
    *before += value;                                                                              \
  }
DEFINE_SCAN(scan_i64, parka_sum_i64)
DEFINE_SCAN(scan_i32, parka_sum_i32)
DEFINE_SCAN(scan_f64, parka_sum_f64)

PARKA_SCATTER(histogram, i, (parka_sum_u32, bins), (const double *, x)) {
  parka_scatter_add(bins, (int)(x[i] * (int)BENCH_BINS), 1);
}

PARKA_TEAM_REDUCE(yax, team, (parka_sum_f64, total), (int64_t, columns), (const double *, y),
                  (const double *, matrix), (const double *, x)) {
  const int64_t row = parka_league_rank(team);
  double product = 0;
  parka_thread_reduce(team, j, 0, columns, (parka_sum_f64, product)) {
    product += matrix[row * columns + j] * x[j];
  }
  parka_single(team) {
    *total += y[row] * product;
  }
}

PARKA_FOR(spmv, row, (const int32_t *, row_start), (const int32_t *, column),
          (const double *, matrix), (const double *, x), (double *, out)) {
  double product = 0;
  for (int32_t k = row_start[row]; k < row_start[row + 1]; k++) product += matrix[k] * x[column[k]];
  out[row] = product;
}

enum { ROWS_PER_TEAM = 64 };

PARKA_TEAM_FOR(lane_spmv, team, (int64_t, rows), (const int32_t *, row_start),
               (const int32_t *, column), (const double *, matrix), (const double *, x),
               (double *, out)) {
  const int64_t first = parka_league_rank(team) * ROWS_PER_TEAM;
  parka_thread_for(team, row, first, parka_min(first + ROWS_PER_TEAM, rows)) {
    double product = 0;
    parka_lane_reduce(team, k, row_start[row], row_start[row + 1], (parka_sum_f64, product)) {
      product += matrix[k] * x[column[k]];
    }
    parka_single_lane(team) {
      out[row] = product;
    }
  }
}

PARKA_TEAM_FOR(team_spmv, team, (const int32_t *, row_start), (const int32_t *, column),
               (const double *, matrix), (const double *, x), (double *, out)) {
  const int64_t row = parka_league_rank(team);
  double product = 0;
  parka_thread_reduce(team, k, row_start[row], row_start[row + 1], (parka_sum_f64, product)) {
    product += matrix[k] * x[column[k]];
  }
  parka_single(team) {
    out[row] = product;
  }
}
