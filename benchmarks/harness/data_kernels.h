/* Kernels that make each case's data and check its results. A check counts the cells that are
 * right, so a check that does not run cannot pass. */
#include <parka/kernel.h>

#include "problem.h"

typedef enum data_type { DATA_F64, DATA_F32, DATA_I64, DATA_I32 } data_type;

PARKA_FUNCTION uint64_t random_bits(uint64_t seed, int64_t i) {
  return bench_mix(seed + (uint64_t)i);
}

PARKA_FUNCTION double random_unit(uint64_t seed, int64_t i) {
  return (double)(int64_t)(random_bits(seed, i) >> 11) * 0x1p-53;
}

PARKA_FUNCTION double element(const void *data, data_type type, int64_t i) {
  if (type == DATA_F64) return ((const double *)data)[i];
  if (type == DATA_F32) return (double)((const float *)data)[i];
  return type == DATA_I64 ? (double)((const int64_t *)data)[i] : ((const int32_t *)data)[i];
}

/* Uniform from `low` to `high`. */
PARKA_FOR(fill_uniform, i, (void *, data), (data_type, type), (uint64_t, seed), (double, low),
          (double, high)) {
  const double value = low + (high - low) * random_unit(seed, i);
  if (type == DATA_F64) ((double *)data)[i] = value;
  if (type == DATA_F32) ((float *)data)[i] = (float)value;
  if (type == DATA_I64) ((int64_t *)data)[i] = (int64_t)value;
  if (type == DATA_I32) ((int32_t *)data)[i] = (int32_t)value;
}

/* The second half cancels the first, but for two ones in the middle: the exact sum is 2. */
PARKA_FOR(fill_cancelling, i, (double *, data), (int64_t, count), (uint64_t, seed),
          (double, decades)) {
  const double size = parka_pow(10.0, decades * (random_unit(seed, i) - 0.5));
  const double value = random_bits(seed, i) & 1 ? size : -size;
  const bool is_middle = i == count / 2 - 1;
  data[i] = is_middle ? 1 : value;
  data[count - 1 - i] = is_middle ? 1 : -value;
}

/* Rows have 4 to 12 entries, within 128 columns of the diagonal. */
PARKA_FUNCTION int32_t start_of_row(int64_t row) {
  return (int32_t)(8 * row + (row > 0 ? (int64_t)(random_bits(0, row) % 5) - 2 : 0));
}

PARKA_FOR(fill_sparsity, row, (int32_t *, row_start), (int32_t *, column), (int64_t, rows)) {
  row_start[row] = start_of_row(row);
  for (int32_t k = start_of_row(row); row < rows && k < start_of_row(row + 1); k++) {
    const int64_t near = row + (int64_t)(random_bits(1, k) % 256) - 128;
    column[k] = (int32_t)(near < 0 || near >= rows ? row : near);
  }
}

PARKA_FUNCTION bool is_near(double found, double expected, double tolerance) {
  return parka_abs(found - expected) <= tolerance;
}

PARKA_REDUCE(right_triads, i, (parka_sum_i64, right), (data_type, type), (const void *, x),
             (const void *, y), (const void *, out)) {
  *right += is_near(element(out, type, i), element(x, type, i) + 3 * element(y, type, i),
                    type == DATA_F32 ? 1e-6 : 1e-14);
}

PARKA_REDUCE(right_churns, i, (parka_sum_i64, right), (int, steps), (const uint64_t *, x),
             (const uint64_t *, out)) {
  *right += out[i] == bench_churn(x[i], steps);
}

PARKA_REDUCE(right_stencils, (i, j, k), (parka_sum_i64, right), (int64_t, plane), (int64_t, row),
             (const double *, x), (const double *, out)) {
  const int64_t at = i * plane + j * row + k;
  *right += is_near(out[at], bench_stencil_at(x + at, plane, row), 1e-13);
}

PARKA_REDUCE(right_transposes, (i, j), (parka_sum_i64, right), (int64_t, rows), (int64_t, columns),
             (const double *, x), (const double *, out)) {
  *right += out[j * rows + i] == x[i * columns + j];
}

PARKA_REDUCE(right_prefixes, i, (parka_sum_i64, right), (data_type, type), (const void *, x),
             (const void *, out)) {
  const double expected = i > 0 ? element(out, type, i - 1) + element(x, type, i - 1) : 0;
  *right += is_near(element(out, type, i), expected, 1e-7);
}

PARKA_REDUCE(right_products, row, (parka_sum_i64, right), (bench_problem, problem)) {
  double sum = 0;
  for (int32_t k = problem.row_start[row]; k < problem.row_start[row + 1]; k++)
    sum += problem.matrix[k] * ((const double *)problem.x)[problem.column[k]];
  *right += is_near(((const double *)problem.out)[row], sum, 1e-13);
}

PARKA_REDUCE(count_ordered, i, (parka_sum_i64, ordered), (const uint32_t *, keys)) {
  *ordered += i == 0 || keys[i - 1] <= keys[i];
}

PARKA_REDUCE(count_below, i, (parka_sum_i64, below), (const double *, x), (double, bound)) {
  *below += x[i] < bound;
}

/* Fingerprints that do not depend on the order. */
PARKA_REDUCE(hash_keys, i, (parka_sum_u64, hash), (const uint32_t *, keys)) {
  *hash += bench_mix(keys[i]);
}

PARKA_REDUCE(hash_bins, i, (parka_sum_u64, hash), (const double *, x)) {
  *hash += bench_mix((uint64_t)(int)(x[i] * (int)BENCH_BINS));
}

PARKA_REDUCERS(checked_sum, (parka_sum_f64, sum), (parka_sum_f64, magnitude));

PARKA_FUNCTION void add_term(checked_sum *total, double term) {
  total->sum += term;
  total->magnitude += parka_abs(term);
}

/* Of every `stride`th x from `first`, times y unless that is null. */
PARKA_REDUCE(sum_products, i, (checked_sum, total), (data_type, type), (const void *, x),
             (const void *, y), (int64_t, first), (int64_t, stride)) {
  const int64_t at = first + i * stride;
  add_term(total, element(x, type, at) * (y != nullptr ? element(y, type, at) : 1));
}

PARKA_REDUCE(sum_bilinear, (i, j), (checked_sum, total), (int64_t, columns), (const double *, y),
             (const double *, matrix), (const double *, x)) {
  add_term(total, y[i] * matrix[i * columns + j] * x[j]);
}
