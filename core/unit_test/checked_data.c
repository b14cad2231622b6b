/* Views, collections and compressed rows in a checked build, which links the same library as the
 * other suites. */
#include <math.h>

#include "checked_data_kernels.h"
#include "test.h"

TEST(an_empty_view_has_no_index_0_even_after_its_release) {
  char label[] = "halo";
  vector halo = parka_view_create(vector, q, label, 0);
  parka_parallel_for(q, parka_range(0, 1), set_vector, halo);
  parka_view_release(q, &halo);
  label[0] = '\0';
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "set_vector", "'halo'", "index 0", "extent 0");
}

TEST(one_past_the_end_is_not_written_and_the_next_launch_works) {
  double *cells = test_alloc(q, 12, sizeof *cells);
  const vector x = parka_view_wrap(vector, "x", cells + 1, 10);
  parka_parallel_for(q, parka_range(10, 11), set_vector, x);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "set_vector", "'x'", "index 10", "extent 10");
  parka_parallel_for(q, parka_range(-1, 0), set_vector, x);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "index -1");
  parka_parallel_for(q, parka_range(0, 10), set_vector, x);
  const double *seen = test_download(q, cells, 12 * sizeof *cells);
  for (int k = 0; k < 12; k++) EXPECT_REAL(seen[k], k >= 1 && k <= 10);
}

TEST(each_axis_is_tested_though_the_offset_is_inside) {
  matrix a = parka_view_create(matrix, q, "a", 3, 4);
  parka_parallel_for(q, parka_box((3, 4), (0, 1)), set_matrix, a);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "index 3", "extent 3", "axis 0");
  const matrix left = parka_subview(matrix, a, parka_all, parka_slice(0, 2));
  parka_parallel_for(q, parka_box((0, 1), (2, 3)), set_matrix, left);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "'a'", "index 2", "extent 2", "axis 1");
  matrix host = parka_view_mirror_copy(q, a);
  for (int k = 0; k < 12; k++) EXPECT_INT(host.data[k], 0);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_at(host, 5, 9) = 1, "outside a kernel", "index 5");
  parka_view_release(q, &host);
  parka_view_release(q, &a);
}

TEST(a_view_without_a_label_is_tested_too) {
  const vector none = {};
  parka_parallel_for(q, parka_range(0, 1), set_vector, none);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "unlabelled", "index 0", "extent 0");
}

TEST(collections_and_counts_test_their_index) {
  hits all = parka_collection_create(hits, q, "hits", 64);
  parka_parallel_for(q, parka_range(0, 65), set_energy, all);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "'hits'", "index 64", "extent 64");
  EXPECT_INT(*(int32_t *)test_download(q, all.total, sizeof *all.total), 0);
  parka_collection_release(q, &all);

  parka_crs rows = parka_crs_create(q, "rows", 4, 4);
  parka_parallel_for(q, parka_range(-1, 4), set_count, rows);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "'rows'", "index -1", "extent 4");
  parka_crs_release(q, &rows);
}

TEST(fresh_memory_is_poisoned_unless_it_is_zeroed) {
  vector x = parka_view_create_uninitialized(vector, q, "x", 100);
  hits all = parka_collection_create_uninitialized(hits, q, "hits", 100);
  const double *cells = test_download(q, x.data, 100 * sizeof *cells);
  const float *energies = test_download(q, all.energy, 100 * sizeof *energies);
  for (int k = 0; k < 100; k++) EXPECT(isnan(cells[k]) && isnan(energies[k]));
  EXPECT_INT(*(int32_t *)test_download(q, all.total, sizeof *all.total), -1);
  parka_collection_release(q, &all);
  parka_view_release(q, &x);

  x = parka_view_create(vector, q, "x", 100);
  vector mirror = parka_view_mirror(q, x);
  EXPECT_REAL(parka_at(mirror, 99), mirror.data == x.data ? 0 : NAN);
  parka_view_release(q, &mirror);
  parka_view_release(q, &x);
}
