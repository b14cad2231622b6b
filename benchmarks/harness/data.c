#include "data.h"

#include <math.h>
#include <parka/parka.h>
#include <stdlib.h>
#include <string.h>

#include "data_kernels.h"

static data_type type_of(bench_operation operation) {
  switch (operation) {
  case BENCH_TRIAD_F32:
  case BENCH_SUM_F32:
  case BENCH_DOT_F32: return DATA_F32;
  case BENCH_SUM_I32:
  case BENCH_SCAN_I32:
  case BENCH_HISTOGRAM:
  case BENCH_SORT_U32: return DATA_I32;
  case BENCH_SCAN_I64:
  case BENCH_HEAVY:
  case BENCH_PIPELINE: return DATA_I64;
  default: return DATA_F64;
  }
}

static size_t size_of(data_type type) { return type == DATA_F32 || type == DATA_I32 ? 4 : 8; }

static void *own(bench_data *data, void *memory) {
  return data->owned[data->owned_count++] = memory;
}

static void *array(bench_data *data, data_type type, int64_t count) {
  const int shift = data->of->flags & BENCH_SHIFTED ? 1 : 0;
  char *memory = own(data, parka_alloc_uninitialized(data->problem.queue, "benchmark",
                                                     count + shift, size_of(type)));
  return memory + (size_t)shift * size_of(type);
}

static uint64_t next_seed(const bench_data *data) { return bench_mix((uint64_t)data->owned_count); }

static void *fill(bench_data *data, void *values, data_type type, int64_t count, double low,
                  double high) {
  parka_parallel_for(data->problem.queue, parka_range(0, count), fill_uniform, values, type,
                     next_seed(data), low, high);
  return values;
}

/* Signed values keep partial sums small, so that float and int32 can hold them. */
static void *input(bench_data *data, data_type type, int64_t count) {
  const double bound = type == DATA_I32 || type == DATA_I64 ? 1000 : 1;
  return fill(data, array(data, type, count), type, count, -bound, bound);
}

static void output(bench_data *data, data_type type, int64_t count) {
  data->problem.out = array(data, type, count);
  data->out_bytes = (size_t)count * size_of(type);
}

static void make_sparse_matrix(bench_data *data) {
  bench_problem *p = &data->problem;
  const int64_t entries = start_of_row(p->count);
  int32_t *row_start = array(data, DATA_I32, p->count + 1);
  int32_t *column = array(data, DATA_I32, entries);
  parka_parallel_for(p->queue, parka_range(0, p->count + 1), fill_sparsity, row_start, column,
                     p->count);
  p->row_start = row_start;
  p->column = column;
  p->matrix = input(data, DATA_F64, entries);
}

static void make_arrays(bench_data *data) {
  bench_problem *p = &data->problem;
  const data_type type = type_of(data->of->operation);
  const int64_t n = p->count;
  switch (data->of->operation) {
  case BENCH_ALLOCATE: return;
  case BENCH_RANDOM: output(data, type, n); return;
  case BENCH_TRIAD:
  case BENCH_TRIAD_F32:
  case BENCH_BOX_TRIAD:
  case BENCH_LAUNCHES:
  case BENCH_ASYNC_LAUNCHES:
  case BENCH_GRAPH: output(data, type, n); [[fallthrough]];
  case BENCH_DOT:
  case BENCH_DOT_F32: p->y = input(data, type, n); break;
  case BENCH_SPMV: make_sparse_matrix(data); [[fallthrough]];
  case BENCH_HEAVY:
  case BENCH_STENCIL:
  case BENCH_VIEW_STENCIL:
  case BENCH_TRANSPOSE:
  case BENCH_TEAM_TRANSPOSE:
  case BENCH_SCAN_I64:
  case BENCH_SCAN_I32:
  case BENCH_SCAN: output(data, type, n); break;
  case BENCH_EXACT_SUM: {
    double *x = array(data, type, n);
    parka_parallel_for(p->queue, parka_range(0, n / 2), fill_cancelling, x, n, next_seed(data),
                       p->parameter);
    p->x = x;
    return;
  }
  case BENCH_HISTOGRAM:
    output(data, type, BENCH_BINS);
    p->x = fill(data, array(data, DATA_F64, n), DATA_F64, n, 0, 1);
    return;
  case BENCH_SORT_U32:
    output(data, type, n);
    p->work = array(data, type, n);
    p->x = fill(data, array(data, type, n), type, n, INT32_MIN, INT32_MAX);
    return;
  case BENCH_YAX:
    p->matrix = input(data, type, n);
    p->y = input(data, type, p->extent[0]);
    p->x = input(data, type, p->extent[1]);
    return;
  case BENCH_DOWNLOAD:
    data->out_bytes = (size_t)n * sizeof(double);
    p->out = data->pageable = malloc(data->out_bytes);
    if (p->out == nullptr) parka_raise("malloc", PARKA_ERROR_MEMORY, "%zu bytes", data->out_bytes);
    p->work = array(data, type, n);
    break;
  case BENCH_PIPELINE:
    data->out_bytes = (size_t)n * sizeof(uint64_t);
    p->out = own(data, parka_alloc_pinned(p->queue, "out", n, sizeof(uint64_t)));
    p->work = array(data, type, n);
    p->x = fill(data, own(data, parka_alloc_pinned(p->queue, "x", n, sizeof(uint64_t))), type, n, 0,
                1e18);
    return;
  default: break;
  }
  p->x = input(data, type, n);
}

void bench_make_data(parka_queue *queue, const bench_case *of, bool is_tiny, bench_data *data) {
  *data = (bench_data){.of = of, .problem = {queue, .count = 1, .parameter = of->parameter}};
  const int64_t tiny = of->extent[2] > 0 ? 22 : of->extent[1] > 0 ? 70 : 5002;
  for (int a = 0; a < 3; a++) {
    const int64_t extent = of->extent[a] > 0 ? of->extent[a] : 1;
    data->problem.extent[a] = is_tiny && extent > tiny ? tiny : extent;
    data->problem.count *= data->problem.extent[a];
  }
  make_arrays(data);
  parka_fence(queue);
}

void bench_free_data(bench_data *data) {
  while (data->owned_count > 0) parka_free(data->problem.queue, data->owned[--data->owned_count]);
  free(data->pageable);
  parka_fence(data->problem.queue);
  parka_memory_trim();
}

void bench_poison(bench_data *data) {
  bench_problem *p = &data->problem;
  /* NaN as a floating-point number. */
  const int poison = 0xFF;
  memset(&p->result, poison, sizeof p->result);
  if (data->pageable != nullptr)
    memset(p->out, poison, data->out_bytes);
  else if (p->out != nullptr)
    parka_memset_async(p->queue, p->out, poison, data->out_bytes);
  parka_fence(p->queue);
}

static bool agrees(double found, checked_sum expected, data_type type) {
  const double rounding = type == DATA_F32 ? 2e-7 : type == DATA_F64 ? 1e-13 : 0;
  return fabs(found - expected.sum) <= rounding * expected.magnitude;
}

static bool has_sum(const bench_problem *p, data_type type, const void *y, double found) {
  checked_sum expected;
  parka_parallel_reduce(p->queue, parka_range(0, p->count), sum_products, &expected, type, p->x, y,
                        0, 1);
  return agrees(found, expected, type);
}

static bool has_column_sums(const bench_problem *p) {
  for (int c = 0; c < BENCH_COLUMNS; c++) {
    checked_sum expected;
    parka_parallel_reduce(p->queue, parka_range(0, p->extent[0]), sum_products, &expected, DATA_F64,
                          p->x, nullptr, c, BENCH_COLUMNS);
    if (!agrees(p->result.columns[c], expected, DATA_F64)) return false;
  }
  return true;
}

static bool has_bilinear_form(const bench_problem *p) {
  checked_sum expected;
  parka_parallel_reduce(p->queue, parka_box((0, p->extent[0]), (0, p->extent[1])), sum_bilinear,
                        &expected, p->extent[1], p->y, p->matrix, p->x);
  return agrees(p->result.sum, expected, DATA_F64);
}

static int64_t below(const bench_problem *p, const double *values, double bound) {
  int64_t count = -1;
  parka_parallel_reduce(p->queue, parka_range(0, p->count), count_below, &count, values, bound);
  return count;
}

static bool has_max(const bench_problem *p) {
  return below(p, p->x, p->result.max) < p->count &&
         below(p, p->x, nextafter(p->result.max, HUGE_VAL)) == p->count;
}

static bool has_min(const bench_problem *p) {
  return below(p, p->x, p->result.min) == 0 &&
         below(p, p->x, nextafter(p->result.min, HUGE_VAL)) > 0;
}

static bool has_min_location(const bench_problem *p) {
  if (p->result.index < 0 || p->result.index >= p->count) return false;
  double there = HUGE_VAL;
  parka_copy(p->queue, &there, (const double *)p->x + p->result.index, sizeof there);
  return there == p->result.min && has_min(p);
}

/* Each quartile is within six standard deviations of where it belongs. */
static bool looks_uniform(const bench_problem *p) {
  const double n = (double)p->count;
  for (int quarters = 1; quarters < 4; quarters++)
    if (fabs((double)below(p, p->out, quarters / 4.0) - n * quarters / 4) > 3 * sqrt(n))
      return false;
  return below(p, p->out, 0) == 0 && below(p, p->out, nextafter(1, 2)) == p->count;
}

static bool has_histogram(const bench_problem *p) {
  uint32_t bins[BENCH_BINS];
  uint64_t hash = 0;
  parka_copy(p->queue, bins, p->out, sizeof bins);
  parka_parallel_reduce(p->queue, parka_range(0, p->count), hash_bins, &hash, p->x);
  uint64_t found = 0;
  for (uint64_t bin = 0; bin < BENCH_BINS; bin++) found += bins[bin] * bench_mix(bin);
  return found == hash;
}

static bool is_sorted_copy(const bench_problem *p) {
  const parka_range_policy all = parka_range(0, p->count);
  int64_t ordered = 0;
  uint64_t before = 0, after = 1;
  parka_parallel_reduce(p->queue, all, count_ordered, &ordered, p->out);
  parka_parallel_reduce(p->queue, all, hash_keys, &before, p->x);
  parka_parallel_reduce(p->queue, all, hash_keys, &after, p->out);
  return ordered == p->count && before == after;
}

static bool has_stencil(const bench_problem *p) {
  const int64_t *n = p->extent;
  int64_t right = 0;
  parka_parallel_reduce(p->queue, parka_box((1, n[0] - 1), (1, n[1] - 1), (1, n[2] - 1)),
                        right_stencils, &right, n[1] * n[2], n[2], p->x, p->out);
  return right == (n[0] - 2) * (n[1] - 2) * (n[2] - 2);
}

/* For the operations with one output per input. */
static int64_t right_cells(const bench_data *data, bench_operation operation) {
  const bench_problem *p = &data->problem;
  const parka_range_policy all = parka_range(0, p->count);
  const data_type type = type_of(operation);
  int64_t right = 0;
  switch (operation) {
  case BENCH_HEAVY:
  case BENCH_PIPELINE:
    parka_parallel_reduce(p->queue, all, right_churns, &right,
                          operation == BENCH_HEAVY ? BENCH_HEAVY_STEPS : BENCH_PIPELINE_STEPS, p->x,
                          p->out);
    break;
  case BENCH_DOWNLOAD:
    parka_copy(p->queue, p->work, p->out, data->out_bytes);
    parka_parallel_reduce(p->queue, all, right_churns, &right, 0, p->x, p->work);
    break;
  case BENCH_TRANSPOSE:
    parka_parallel_reduce(p->queue, parka_box((0, p->extent[0]), (0, p->extent[1])),
                          right_transposes, &right, p->extent[0], p->extent[1], p->x, p->out);
    break;
  case BENCH_SCAN_I64:
  case BENCH_SCAN_I32:
  case BENCH_SCAN:
    parka_parallel_reduce(p->queue, all, right_prefixes, &right, type, p->x, p->out);
    break;
  case BENCH_SPMV: parka_parallel_reduce(p->queue, all, right_products, &right, *p); break;
  default: parka_parallel_reduce(p->queue, all, right_triads, &right, type, p->x, p->y, p->out);
  }
  return right;
}

bool bench_is_right(bench_data *data, bool claims_exact) {
  const bench_problem *p = &data->problem;
  if (data->of->operation == BENCH_EXACT_SUM && claims_exact) return p->result.sum == 2;
  const bench_operation operation = bench_plain_operation(data->of->operation);
  switch (operation) {
  case BENCH_SUM:
  case BENCH_SUM_F32:
  case BENCH_SUM_I32:
  case BENCH_DOT:
  case BENCH_DOT_F32: return has_sum(p, type_of(operation), p->y, p->result.sum);
  case BENCH_MAX: return has_max(p);
  case BENCH_MINLOC: return has_min_location(p);
  case BENCH_MOMENTS:
    return has_sum(p, DATA_F64, nullptr, p->result.sum) &&
           has_sum(p, DATA_F64, p->x, p->result.squares) && has_min(p) && has_max(p);
  case BENCH_COLUMN_SUMS: return has_column_sums(p);
  case BENCH_YAX: return has_bilinear_form(p);
  case BENCH_STENCIL: return has_stencil(p);
  case BENCH_RANDOM: return looks_uniform(p);
  case BENCH_HISTOGRAM: return has_histogram(p);
  case BENCH_SORT_U32: return is_sorted_copy(p);
  case BENCH_ALLOCATE: return p->result.index == 1;
  default: return right_cells(data, operation) == p->count;
  }
}
