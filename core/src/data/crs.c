#include <inttypes.h>
#include <parka/crs.h>
#include <parka/parka.h>
#include <parka/sort.h>

#include "data/crs_kernels.h"
#include "runtime/error.h"

constexpr int64_t MAX_COLUMNS = (int64_t)INT32_MAX + 1;

static parka_status check_size(const char *what, int64_t size, int64_t limit) {
  if (size >= 0 && size <= limit) return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_ARGUMENT, "%" PRId64 " %s is not from 0 to %" PRId64, size, what,
                    limit);
}

parka_crs parka_crs_create(parka_queue *queue, const char *label, int64_t rows, int64_t columns) {
  parka_crs crs = {};
  parka_status status = check_size("rows", rows, INT64_MAX - 1);
  if (status == PARKA_SUCCESS) status = check_size("columns", columns, MAX_COLUMNS);
  if (parka_report(__func__, label, status) != PARKA_SUCCESS) return crs;
  crs.start = parka_view_create(parka_crs_positions, queue, label, rows + 1);
  if (crs.start.data == nullptr) return crs;
  crs.rows = rows;
  crs.columns = columns;
  return crs;
}

static parka_status check_stage(const parka_crs *crs, bool needs_entries) {
  if (crs == nullptr || crs->start.data == nullptr)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the rows are NULL, or are released");
  if ((crs->entries.data != nullptr) == needs_entries) return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_STATE, "the entries are %s allocated",
                    needs_entries ? "not yet" : "already");
}

static parka_status check_counts(const crs_census *census, int64_t rows) {
  if (census->least.value < 0)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the count %" PRId64 " of row %" PRId64 " is below 0",
                      census->least.value, census->least.index);
  if (rows > 0 && census->most > INT64_MAX / rows)
    return parka_fail(PARKA_ERROR_ARGUMENT,
                      "%" PRId64 " rows of up to %" PRId64 " entries overflow %" PRId64, rows,
                      census->most, INT64_MAX);
  return PARKA_SUCCESS;
}

parka_status parka_crs_allocate(parka_queue *queue, parka_crs *crs) {
  const char *label = crs != nullptr ? crs->start.label : nullptr;
  const parka_status stage = check_stage(crs, false);
  if (stage != PARKA_SUCCESS) return parka_report(__func__, label, stage);
  const parka_range_policy rows = parka_range(0, crs->rows);
  int64_t *counts = crs->start.data + 1;
  crs_census census;
  PARKA_TRY(parka_parallel_reduce(queue, rows, crs_survey_counts, &census, counts));
  PARKA_TRY(parka_report(__func__, label, check_counts(&census, crs->rows)));
  crs->entries = parka_view_create(parka_crs_columns, queue, label, census.total);
  if (crs->entries.data == nullptr) return PARKA_ERROR_MEMORY;
  const parka_status status = parka_parallel_scan(queue, rows, crs_sum_counts, nullptr, counts);
  if (status != PARKA_SUCCESS) parka_view_release(queue, &crs->entries);
  return status;
}

parka_status parka_crs_release(parka_queue *queue, parka_crs *crs) {
  if (crs == nullptr) return PARKA_SUCCESS;
  PARKA_TRY(parka_view_release(queue, &crs->entries));
  crs->rows = crs->columns = 0;
  return parka_view_release(queue, &crs->start);
}

static parka_status check_transpose(parka_queue *queue, const parka_crs *crs,
                                    const parka_crs *transpose) {
  const char *call = "parka_crs_transpose";
  parka_status status = check_stage(crs, true);
  if (status == PARKA_SUCCESS) status = check_size("rows", crs->rows, MAX_COLUMNS);
  if (transpose == nullptr) status = parka_fail(PARKA_ERROR_ARGUMENT, "transpose is NULL");
  if (status != PARKA_SUCCESS) return parka_report(call, crs->start.label, status);
  parka_minloc_i64 stray;
  PARKA_TRY(parka_parallel_reduce(queue, parka_range(0, crs->entries.extent[0]), crs_find_stray,
                                  &stray, crs->entries.data, crs->columns));
  if (stray.value == INT64_MAX) return PARKA_SUCCESS;
  return parka_report(call, crs->start.label,
                      parka_fail(PARKA_ERROR_ARGUMENT,
                                 "entry %" PRId64 " is column %" PRId64 ", and there are %" PRId64,
                                 stray.value, stray.index, crs->columns));
}

/* A stable sort by column fixes the order, which atomic counters would not. The new entries hold
 * its keys meanwhile. */
static parka_status sort_by_column(parka_queue *queue, const parka_crs *crs, const parka_crs *made,
                                   int64_t *positions, int32_t *row_of) {
  const int64_t count = crs->entries.extent[0];
  uint32_t *keys = (uint32_t *)made->entries.data;
  PARKA_TRY(parka_parallel_for(queue, parka_range(0, count), crs_list_entries, crs->start.data,
                               crs->rows, crs->entries.data, keys, positions, row_of));
  PARKA_TRY(parka_sort_by_key(queue, keys, positions, count));
  PARKA_TRY(parka_parallel_for(queue, parka_range(0, made->rows), crs_find_starts, keys, count,
                               made->start.data));
  return parka_parallel_for(queue, parka_range(0, count), crs_gather_rows, row_of, positions,
                            made->entries.data);
}

parka_status parka_crs_transpose(parka_queue *queue, const char *label, parka_crs crs,
                                 parka_crs *transpose, parka_crs_positions *origin) {
  PARKA_TRY(check_transpose(queue, &crs, transpose));
  const int64_t count = crs.entries.extent[0];
  parka_crs made = parka_crs_create(queue, label, crs.columns, crs.rows);
  parka_crs_positions positions = {};
  parka_crs_columns row_of = {};
  if (made.start.data != nullptr)
    made.entries = parka_view_create_uninitialized(parka_crs_columns, queue, label, count);
  if (made.entries.data != nullptr)
    positions = parka_view_create_uninitialized(parka_crs_positions, queue, label, count);
  if (positions.data != nullptr)
    row_of = parka_view_create_uninitialized(parka_crs_columns, queue, label, count);
  const parka_status status = row_of.data != nullptr
                                  ? sort_by_column(queue, &crs, &made, positions.data, row_of.data)
                                  : PARKA_ERROR_MEMORY;
  parka_view_release(queue, &row_of);
  if (status == PARKA_SUCCESS && origin != nullptr)
    *origin = positions;
  else
    parka_view_release(queue, &positions);
  if (status == PARKA_SUCCESS)
    *transpose = made;
  else
    parka_crs_release(queue, &made);
  return status;
}
