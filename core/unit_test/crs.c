/* Compressed rows, against the dense matrix that they stand for. */
#include "crs_kernels.h"
#include "test.h"

static const int64_t *starts_of(parka_queue *q, parka_crs crs) {
  return test_download(q, crs.start.data, (size_t)(crs.rows + 1) * sizeof(int64_t));
}

static const int32_t *entries_of(parka_queue *q, parka_crs crs) {
  return test_download(q, crs.entries.data, (size_t)crs.entries.extent[0] * sizeof(int32_t));
}

static bool lists_rows_backwards(parka_queue *q, parka_crs crs, const int8_t *dense) {
  const int64_t *start = starts_of(q, crs);
  const int32_t *entries = entries_of(q, crs);
  int64_t next = 0;
  for (int64_t i = 0; i < crs.rows; i++) {
    if (!EXPECT_INT(start[i], next)) return false;
    for (int64_t j = crs.columns - 1; j >= 0; j--)
      for (int k = 0; k < dense[i * crs.columns + j]; k++)
        if (!EXPECT_INT(entries[next++], j)) return false;
  }
  return EXPECT_INT(start[crs.rows], next) && EXPECT_INT(crs.entries.extent[0], next);
}

static bool lists_columns(parka_queue *q, parka_crs transpose, const int8_t *dense,
                          const int64_t *origin, const int64_t *cells) {
  const int64_t *start = starts_of(q, transpose);
  const int32_t *entries = entries_of(q, transpose);
  int64_t next = 0;
  for (int64_t j = 0; j < transpose.rows; j++) {
    if (!EXPECT_INT(start[j], next)) return false;
    for (int64_t i = 0; i < transpose.columns; i++) {
      const int64_t cell = i * transpose.rows + j;
      for (int k = 0; k < dense[cell]; k++, next++)
        if (!EXPECT(entries[next] == i && cells[origin[next]] == cell &&
                    (k == 0 || origin[next] == origin[next - 1] + 1)))
          return false;
    }
  }
  return EXPECT_INT(start[transpose.rows], next);
}

TEST(random_matrices_compress_and_transpose) {
  uint64_t seed = 9;
  for (int trial = 0; trial < 40; trial += test_trial_step()) {
    const int64_t rows = test_between(&seed, 0, trial < 16 ? 2 : 400);
    const int64_t columns = test_between(&seed, 0, trial < 16 ? 2 : 400);
    const int64_t rarity = test_between(&seed, 0, 1) ? 1 : 300;
    int8_t *dense = test_alloc_host(rows * columns, 1);
    int64_t count = 0;
    for (int64_t k = 0; k < rows * columns; count += dense[k++])
      if (test_between(&seed, 0, rarity) == 0) dense[k] = (int8_t)test_between(&seed, 1, 2);
    const int8_t *uploaded = test_upload(q, dense, (size_t)(rows * columns));
    int64_t *cells = test_alloc(q, count, sizeof *cells);

    parka_crs crs = parka_crs_create(q, "matrix", rows, columns);
    parka_parallel_for(q, parka_range(0, rows), compress, crs, uploaded, nullptr);
    parka_crs_allocate(q, &crs);
    parka_parallel_for(q, parka_range(0, rows), compress, crs, uploaded, cells);
    parka_crs transpose;
    parka_crs_positions origin;
    parka_crs_transpose(q, "transpose", crs, &transpose, &origin);

    const size_t bytes = (size_t)count * sizeof *cells;
    const bool holds = lists_rows_backwards(q, crs, dense) &&
                       EXPECT(transpose.rows == columns && transpose.columns == rows) &&
                       lists_columns(q, transpose, dense, test_download(q, origin.data, bytes),
                                     test_download(q, cells, bytes));
    parka_view_release(q, &origin);
    parka_crs_release(q, &transpose);
    parka_crs_release(q, &crs);
    if (!holds) return;
  }
}

TEST(a_fill_that_differs_from_its_count_stays_in_its_row) {
  parka_crs crs = parka_crs_create(q, "graph", 2, 9);
  parka_parallel_for(q, parka_range(0, 2), add_run, crs, 1, 2);
  parka_crs_allocate(q, &crs);
  parka_parallel_for(q, parka_range(0, 1), add_run, crs, 1, 3);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "row = 0", "filled = 3", "counted = 2");
  EXPECT_INT(entries_of(q, crs)[2], 0);
  parka_parallel_for(q, parka_range(1, 2), add_run, crs, 8, 2);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "'graph'", "index 9", "extent 9", "axis 1");
  parka_parallel_for(q, parka_range(2, 3), add_run, crs, 0, 1);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "index 2", "extent 2", "axis 0");
  parka_crs_release(q, &crs);
}

TEST(bad_sizes_and_counts_are_errors_that_change_nothing) {
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_crs_create(q, "g", -1, 1), "'g'", "-1 rows");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_crs_create(q, "g", 1, (int64_t)1 << 32), "2147483648");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_crs_create(q, "g", INT64_MAX - 1, 1), "overflow");
  parka_crs crs = parka_crs_create(q, "g", 4, 4);
  parka_parallel_for(q, parka_range(2, 4), set_count, crs, -3);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_crs_allocate(q, &crs), "count -3 of row 2");
  parka_parallel_for(q, parka_range(0, 4), set_count, crs, (int64_t)1 << 62);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_crs_allocate(q, &crs), "overflow");
  EXPECT_INT(starts_of(q, crs)[4], (int64_t)1 << 62);

  parka_crs transpose = {};
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_crs_transpose(q, "t", crs, &transpose, nullptr), "not yet");
  parka_parallel_for(q, parka_range(0, 4), set_count, crs, 2);
  parka_crs_allocate(q, &crs);
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_crs_allocate(q, &crs), "already");
  parka_parallel_for(q, parka_range(1, 4), set_entries, crs, 4);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_crs_transpose(q, "t", crs, &transpose, nullptr),
               "entry 2 is column 4");
  EXPECT(transpose.start.data == nullptr);
  parka_crs_release(q, &crs);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_crs_allocate(q, &crs), "released");
}

/* Sanitizers treat a failed allocation as the program's fault. */
TEST_ON(ON_ALL | IS_HUGE, running_out_of_memory_changes_nothing) {
  parka_crs crs = parka_crs_create(q, "g", 4, 4);
  parka_parallel_for(q, parka_range(0, 4), set_count, crs, (int64_t)1 << 52);
  EXPECT_ERROR(PARKA_ERROR_MEMORY, parka_crs_allocate(q, &crs), "'g'");
  EXPECT_INT(starts_of(q, crs)[4], (int64_t)1 << 52);
  parka_crs_release(q, &crs);
}
