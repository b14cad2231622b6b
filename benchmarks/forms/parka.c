/* The Parka form. An operation's first way is the one reported, and uses default settings. */
#include <parka/parka.h>
#include <parka/sort.h>

#include "parka_kernels.h"

#define WAY(name) static void name(bench_problem *p, [[maybe_unused]] int setting)

static parka_graph *graph;
static parka_queue *extra_queues[BENCH_MAX_QUEUES];

static parka_queue *extra_queue(const bench_problem *p, int k) {
  if (extra_queues[k] == nullptr)
    extra_queues[k] = parka_queue_create(parka_queue_space(p->queue), parka_queue_device(p->queue),
                                         &(parka_queue_options){.async = true});
  return extra_queues[k];
}

static void reset(void) {
  parka_graph_destroy(graph);
  graph = nullptr;
  for (int k = 0; k < BENCH_MAX_QUEUES; k++) {
    parka_queue_destroy(extra_queues[k]);
    extra_queues[k] = nullptr;
  }
}

static parka_range_policy all(const bench_problem *p) { return parka_range(0, p->count); }

static parka_box2_policy box2(const bench_problem *p) {
  return parka_box((0, p->extent[0]), (0, p->extent[1]));
}

static parka_box3_policy interior(const bench_problem *p) {
  return parka_box((1, p->extent[0] - 1), (1, p->extent[1] - 1), (1, p->extent[2] - 1));
}

WAY(run_triad) {
  parka_parallel_for(p->queue, all(p), triad, p->x, p->y, p->out);
  parka_fence(p->queue);
}

WAY(run_triad_f32) {
  parka_parallel_for(p->queue, all(p), triad_f32, p->x, p->y, p->out);
  parka_fence(p->queue);
}

WAY(run_box_triad) {
  parka_parallel_for(p->queue, box2(p), box_triad, p->extent[1], p->x, p->y, p->out);
  parka_fence(p->queue);
}

static void launch_rows(parka_queue *queue, const bench_problem *p) {
  for (int64_t first = 0; first < p->count; first += p->extent[1])
    parka_parallel_for(queue, parka_range(first, first + p->extent[1]), triad, p->x, p->y, p->out);
}

WAY(run_launches) {
  launch_rows(p->queue, p);
  parka_fence(p->queue);
}

WAY(run_async_launches) {
  launch_rows(extra_queue(p, 0), p);
  parka_fence(extra_queue(p, 0));
}

WAY(run_graph) {
  if (graph == nullptr) {
    parka_graph_begin(p->queue);
    launch_rows(p->queue, p);
    graph = parka_graph_end(p->queue);
  }
  parka_graph_replay(graph);
  parka_fence(p->queue);
}

WAY(run_heavy) {
  parka_parallel_for(p->queue, all(p), churn, BENCH_HEAVY_STEPS, p->x, p->out);
  parka_fence(p->queue);
}

WAY(run_stencil) {
  parka_parallel_for(p->queue, interior(p), stencil, p->extent[1] * p->extent[2], p->extent[2],
                     p->x, p->out);
  parka_fence(p->queue);
}

WAY(run_view_stencil) {
  const int64_t *n = p->extent;
  const const_grid x = parka_view_wrap(const_grid, "x", (const double *)p->x, n[0], n[1], n[2]);
  const grid out = parka_view_wrap(grid, "out", (double *)p->out, n[0], n[1], n[2]);
  parka_parallel_for(p->queue, interior(p), view_stencil, x, out);
  parka_fence(p->queue);
}

WAY(run_change_layout) {
  const int64_t *n = p->extent;
  const const_rows x = parka_view_wrap(const_rows, "x", (const double *)p->x, n[0], n[1]);
  const by_columns out = parka_view_wrap(by_columns, "out", (double *)p->out, n[0], n[1]);
  parka_deep_copy(p->queue, out, x);
}

WAY(run_team_transpose) {
  const int64_t tiles = (p->extent[0] + TILE - 1) / TILE * ((p->extent[1] + TILE - 1) / TILE);
  parka_parallel_for(
      p->queue,
      parka_teams(tiles, .lanes = TILE, .scratch = parka_scratch_bytes(double, TILE *TILE_PITCH)),
      transpose_tile, p->extent[0], p->extent[1], p->x, p->out);
  parka_fence(p->queue);
}

WAY(run_random) {
  parka_parallel_for(p->queue, parka_range(0, p->count / 2), uniform_pairs, 1, p->count / 2,
                     p->out);
  parka_fence(p->queue);
}

WAY(run_sum) { parka_parallel_reduce(p->queue, all(p), sum, &p->result.sum, p->x); }

WAY(run_sum_f32) {
  float total = 0;
  parka_parallel_reduce(p->queue, all(p), sum_f32, &total, p->x);
  p->result.sum = (double)total;
}

WAY(run_sum_i32) {
  int32_t total = 0;
  parka_parallel_reduce(p->queue, all(p), sum_i32, &total, p->x);
  p->result.sum = total;
}

WAY(run_box2_sum) {
  parka_parallel_reduce(p->queue, box2(p), box2_sum, &p->result.sum, p->extent[1], p->x);
}

WAY(run_box3_sum) {
  const int64_t *n = p->extent;
  parka_parallel_reduce(p->queue, parka_box((0, n[0]), (0, n[1]), (0, n[2])), box3_sum,
                        &p->result.sum, n[1] * n[2], n[2], p->x);
}

WAY(run_exact_sum) { parka_parallel_reduce(p->queue, all(p), exact_sum, &p->result.sum, p->x); }

WAY(run_dot) { parka_parallel_reduce(p->queue, all(p), dot, &p->result.sum, p->x, p->y); }

WAY(run_dot_f32) {
  float total = 0;
  parka_parallel_reduce(p->queue, all(p), dot_f32, &total, p->x, p->y);
  p->result.sum = (double)total;
}

WAY(run_max) { parka_parallel_reduce(p->queue, all(p), largest, &p->result.max, p->x); }

WAY(run_minloc) {
  parka_minloc_f64 best;
  parka_parallel_reduce(p->queue, all(p), least_at, &best, p->x);
  p->result.min = best.value;
  p->result.index = best.index;
}

WAY(run_moments) {
  four_values found;
  parka_parallel_reduce(p->queue, all(p), moments, &found, p->x);
  p->result.sum = found.sum;
  p->result.squares = found.squares;
  p->result.min = found.min;
  p->result.max = found.max;
}

WAY(run_column_sums) {
  parka_parallel_reduce_array(p->queue, parka_range(0, p->extent[0]), column_sums,
                              p->result.columns, BENCH_COLUMNS, p->x);
}

WAY(run_box_column_sums) {
  parka_parallel_reduce_array(p->queue, parka_box((0, p->extent[0]), (0, BENCH_COLUMNS)),
                              box_column_sums, p->result.columns, BENCH_COLUMNS, p->x);
}

WAY(run_scan_i64) { parka_parallel_scan(p->queue, all(p), scan_i64, nullptr, p->x, p->out); }
WAY(run_scan_i32) { parka_parallel_scan(p->queue, all(p), scan_i32, nullptr, p->x, p->out); }
WAY(run_scan_f64) { parka_parallel_scan(p->queue, all(p), scan_f64, nullptr, p->x, p->out); }

WAY(run_histogram) {
  parka_memset_async(p->queue, p->out, 0, BENCH_BINS * sizeof(uint32_t));
  parka_parallel_scatter(p->queue, all(p), histogram, p->out, BENCH_BINS, p->x);
  parka_fence(p->queue);
}

WAY(run_sort) {
  uint32_t *keys = p->out;
  parka_copy_async(p->queue, keys, p->x, (size_t)p->count * sizeof *keys);
  parka_sort(p->queue, keys, p->count);
  parka_fence(p->queue);
}

/* A setting is a team size for GPUs. */
static parka_team_policy team_per_row(const bench_problem *p, int setting) {
  const bool is_set = setting > 0 && parka_space_is_gpu(parka_queue_space(p->queue));
  return parka_teams(p->extent[0], .size = is_set ? setting : 0);
}

WAY(run_yax) {
  parka_parallel_reduce(p->queue, team_per_row(p, setting), yax, &p->result.sum, p->extent[1], p->y,
                        p->matrix, p->x);
}

WAY(run_spmv) {
  parka_parallel_for(p->queue, all(p), spmv, p->row_start, p->column, p->matrix, p->x, p->out);
  parka_fence(p->queue);
}

WAY(run_team_spmv) {
  parka_parallel_for(p->queue, team_per_row(p, setting), team_spmv, p->row_start, p->column,
                     p->matrix, p->x, p->out);
  parka_fence(p->queue);
}

WAY(run_lane_spmv) {
  const int64_t rows = all(p).end;
  parka_parallel_for(
      p->queue,
      parka_teams((rows + ROWS_PER_TEAM - 1) / ROWS_PER_TEAM,
                  .size = parka_space_is_gpu(parka_queue_space(p->queue)) ? ROWS_PER_TEAM : 0,
                  .lanes = setting),
      lane_spmv, rows, p->row_start, p->column, p->matrix, p->x, p->out);
  parka_fence(p->queue);
}

WAY(run_allocate) {
  void *memory = parka_alloc_uninitialized(p->queue, "block", p->count, 1);
  p->result.index = memory != nullptr;
  parka_free(p->queue, memory);
}

WAY(run_download) { parka_copy(p->queue, p->out, p->x, (size_t)p->count * sizeof(double)); }

WAY(run_pipeline) {
  const int64_t n = p->extent[1];
  const size_t bytes = (size_t)n * sizeof(uint64_t);
  for (int row = 0; row < p->extent[0]; row++) {
    parka_queue *queue = extra_queue(p, row % p->parameter);
    uint64_t *work = (uint64_t *)p->work + row * n;
    parka_copy_async(queue, work, (const uint64_t *)p->x + row * n, bytes);
    parka_parallel_for(queue, parka_range(0, n), churn, BENCH_PIPELINE_STEPS, work, work);
    parka_copy_async(queue, (uint64_t *)p->out + row * n, work, bytes);
  }
  for (int k = 0; k < p->parameter; k++) parka_fence(extra_queue(p, k));
}

static const bench_way ways[] = {
    {BENCH_TRIAD, "range", run_triad, 0},
    {BENCH_TRIAD_F32, "range", run_triad_f32, 0},
    {BENCH_BOX_TRIAD, "box", run_box_triad, 0},
    {BENCH_LAUNCHES, "range", run_launches, 0},
    {BENCH_ASYNC_LAUNCHES, "range", run_async_launches, 0},
    {BENCH_GRAPH, "graph", run_graph, 0},
    {BENCH_HEAVY, "range", run_heavy, 0},
    {BENCH_STENCIL, "box", run_stencil, 0},
    {BENCH_VIEW_STENCIL, "box", run_view_stencil, 0},
    {BENCH_TRANSPOSE, "deep copy", run_change_layout, 0},
    {BENCH_TEAM_TRANSPOSE, "team per tile", run_team_transpose, 0},
    {BENCH_RANDOM, "two per index", run_random, 0},
    {BENCH_SUM, "range", run_sum, 0},
    {BENCH_SUM_F32, "range", run_sum_f32, 0},
    {BENCH_SUM_I32, "range", run_sum_i32, 0},
    {BENCH_BOX2_SUM, "box", run_box2_sum, 0},
    {BENCH_BOX3_SUM, "box", run_box3_sum, 0},
    {BENCH_EXACT_SUM, "range", run_exact_sum, 0},
    {BENCH_DOT, "range", run_dot, 0},
    {BENCH_DOT_F32, "range", run_dot_f32, 0},
    {BENCH_MAX, "range", run_max, 0},
    {BENCH_MINLOC, "range", run_minloc, 0},
    {BENCH_MOMENTS, "range", run_moments, 0},
    {BENCH_COLUMN_SUMS, "range", run_column_sums, 0},
    {BENCH_COLUMN_SUMS, "box", run_box_column_sums, 0},
    {BENCH_SCAN_I64, "range", run_scan_i64, 0},
    {BENCH_SCAN_I32, "range", run_scan_i32, 0},
    {BENCH_SCAN, "range", run_scan_f64, 0},
    {BENCH_HISTOGRAM, "scatter", run_histogram, 0},
    {BENCH_SORT_U32, "sort", run_sort, 0},
    {BENCH_YAX, "team per row", run_yax, 0},
    {BENCH_YAX, "GPU teams of 16", run_yax, 16},
    {BENCH_YAX, "GPU teams of 32", run_yax, 32},
    {BENCH_YAX, "GPU teams of 256", run_yax, 256},
    {BENCH_SPMV, "range", run_spmv, 0},
    {BENCH_SPMV, "team per row", run_team_spmv, 0},
    {BENCH_SPMV, "GPU teams of 2", run_team_spmv, 2},
    {BENCH_SPMV, "2 lanes per row", run_lane_spmv, 2},
    {BENCH_SPMV, "4 lanes per row", run_lane_spmv, 4},
    {BENCH_ALLOCATE, "cache", run_allocate, 0},
    {BENCH_DOWNLOAD, "copy", run_download, 0},
    {BENCH_PIPELINE, "queues", run_pipeline, 0},
};

const bench_form bench_parka = {nullptr, ways, BENCH_LENGTH(ways), nullptr, reset};
