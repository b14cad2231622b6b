/* Making, cutting, indexing and owning views. */
#include "test.h"
#include "view_kernels.h"

static matrix numbered(parka_queue *q, int64_t rows, int64_t columns) {
  const matrix a = parka_view_create(matrix, q, "a", rows, columns);
  parka_parallel_for(q, parka_box((0, rows), (0, columns)), number_matrix, a);
  return a;
}

static size_t live_bytes(parka_queue *q) {
  parka_memory_usage usage;
  parka_memory_usage_of(q, &usage);
  return usage.live_bytes;
}

TEST(a_new_view_is_zeroed_and_has_its_shape_and_a_copy_of_its_label) {
  char label[] = "field";
  fortran_matrix a = parka_view_create(fortran_matrix, q, label, 3, 5);
  label[0] = 'y';
  EXPECT_TEXT(a.label, "field");
  EXPECT_INT(parka_view_rank(a), 2);
  EXPECT_INT(parka_view_size(a), 15);
  EXPECT(a.extent[0] == 3 && a.extent[1] == 5 && a.stride[0] == 1 && a.stride[1] == 3);
  EXPECT(parka_view_is_contiguous(a));
  const double *cells = test_download(q, a.data, 15 * sizeof *cells);
  for (int k = 0; k < 15; k++) EXPECT_REAL(cells[k], 0);
  parka_view_release(q, &a);
  EXPECT(a.data == nullptr && parka_view_size(a) == 0);
}

TEST(six_indices_follow_each_layout) {
  tensor c = parka_view_create(tensor, q, "c", 2, 3, 1, 4, 2, 5);
  fortran_tensor f = parka_view_create(fortran_tensor, q, "f", 2, 3, 1, 4, 2, 5);
  parka_parallel_for(q, parka_box((0, 2), (0, 3), (0, 1), (0, 4), (0, 2), (0, 5)), number_tensors,
                     c, f);
  const int32_t *in_c = test_download(q, c.data, 240 * sizeof *in_c);
  const int32_t *in_f = test_download(q, f.data, 240 * sizeof *in_f);
  for (int k = 0; k < 240; k++) {
    EXPECT_INT(in_c[k],
               k / 120 * 100000 + k / 40 % 3 * 10000 + k / 10 % 4 * 100 + k / 5 % 2 * 10 + k % 5);
    EXPECT_INT(in_f[k],
               k % 2 * 100000 + k / 2 % 3 * 10000 + k / 6 % 4 * 100 + k / 24 % 2 * 10 + k / 48);
  }
  cube part = parka_view_mirror_copy(
      q, parka_subview(cube, f, 1, parka_slice(1, 3), 0, parka_all, 1, parka_slice(2, 5)));
  EXPECT(part.extent[0] == 2 && part.extent[1] == 4 && part.extent[2] == 3);
  EXPECT_INT(parka_at(part, 1, 3, 2), 120314);
  parka_view_release(q, &part);
  parka_view_release(q, &c);
  parka_view_release(q, &f);
}

TEST(subviews_share_their_parents_elements) {
  matrix a = numbered(q, 6, 7);
  const matrix block = parka_subview(matrix, a, parka_slice(1, 3), parka_slice(2, 5));
  const strided_vector column = parka_subview(strided_vector, block, parka_all, 1);
  EXPECT(column.data == a.data + 10 && column.extent[0] == 2 && column.stride[0] == 7);
  EXPECT(!parka_view_is_contiguous(block));
  EXPECT(parka_view_is_contiguous(parka_subview(matrix, a, parka_slice(1, 3), parka_all)));
  EXPECT_INT(parka_subview(matrix, a, parka_slice(6, 6), parka_slice(0, 0)).extent[0], 0);
  double sum = 0;
  parka_parallel_reduce(q, parka_box((0, 2), (0, 3)), sum_matrix, &sum,
                        parka_view_as(const_matrix, block));
  EXPECT_REAL(sum, 102 + 103 + 104 + 202 + 203 + 204);
  parka_view_release(q, &a);
}

TEST(kernels_make_subviews_and_views_over_scratch) {
  matrix a = numbered(q, 5, 40);
  vector totals = parka_view_create_pinned(vector, q, "totals", 5);
  parka_parallel_for(q, parka_teams(5, .scratch = parka_scratch_bytes(double, 40)), reverse_rows, a,
                     totals);
  matrix seen = parka_view_mirror_copy(q, a);
  for (int i = 0; i < 5; i++) {
    EXPECT_REAL(parka_at(totals, i), 4000 * i + 780);
    for (int j = 0; j < 40; j++) EXPECT_REAL(parka_at(seen, i, j), 100 * i + 39 - j);
  }
  parka_view_release(q, &seen);
  parka_view_release(q, &totals);
  parka_view_release(q, &a);
}

TEST(a_subview_outside_its_parent_is_an_error_and_is_empty) {
  matrix a = numbered(q, 4, 3);
  matrix part;
  EXPECT_ERROR(PARKA_ERROR_CHECK, part = parka_subview(matrix, a, parka_slice(2, 5), parka_all),
               "'a'", "index 4", "extent 4", "axis 0");
  EXPECT(part.extent[0] == 0 && part.extent[1] == 0);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_subview(vector, a, -1, parka_all), "index -1");
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_subview(vector, a, 0, parka_slice(-2, 1)), "index -2");
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_subview(vector, a, 0, parka_slice(2, 1)), "begin = 2",
               "end = 1");
  parka_parallel_for(q, parka_range(0, 1), cut_past_the_end, a);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "cut_past_the_end", "'a'", "extent 3");
  EXPECT_REAL(*(double *)test_download(q, a.data, sizeof(double)), 0);
  parka_view_release(q, &a);
}

TEST(the_last_owner_frees) {
  const size_t before = live_bytes(q);
  matrix a = parka_view_create(matrix, q, "a", 100, 100);
  vector borrowed = parka_subview(vector, a, 0, parka_all);
  vector kept = parka_subview(vector, a, 1, parka_all);
  parka_view_retain(&kept);
  parka_view_release(q, &borrowed);
  EXPECT_INT(parka_view_owners(a), 2);
  parka_view_release(q, &a);
  parka_view_release(q, &a);
  EXPECT_INT(parka_view_owners(kept), 1);
  EXPECT(live_bytes(q) > before);
  parka_view_release(q, &kept);
  EXPECT_INT(live_bytes(q), before);
}

TEST(a_mirror_aliases_exactly_when_the_host_can_reach_the_view) {
  matrix a = numbered(q, 3, 4);
  matrix mirror = parka_view_mirror(q, a);
  EXPECT((mirror.data == a.data) == !parka_space_is_gpu(parka_queue_space(q)));
  parka_deep_copy(q, mirror, a);
  parka_view_release(q, &a);
  EXPECT_REAL(parka_at(mirror, 2, 3), 203);
  matrix again = parka_view_mirror(q, mirror);
  EXPECT(again.data == mirror.data && parka_view_owners(again) == 2);
  parka_view_release(q, &again);
  parka_view_release(q, &mirror);
}

TEST(a_wrapped_pointer_stays_the_users) {
  double cells[] = {0, 1, -1, 10, 11, -1};
  matrix padded = parka_view_wrap_strided(matrix, "padded", cells, (2, 3), (2, 1));
  EXPECT_REAL(parka_at(padded, 1, 1), 11);
  const fortran_matrix columns = parka_view_wrap(fortran_matrix, "columns", cells, 3, 2);
  EXPECT_REAL(parka_at(columns, 1, 1), 11);
  EXPECT_INT(parka_view_owners(padded), 0);
  parka_view_release(q, &padded);
  EXPECT_REAL(cells[4], 11);
}

TEST(resizing_keeps_indices_and_leaves_other_owners_alone) {
  matrix a = numbered(q, 4, 3);
  matrix old = a;
  parka_view_retain(&old);
  parka_view_resize(q, &a, 4, 3);
  EXPECT(a.data == old.data);
  parka_view_resize(q, &a, 2, 5);
  EXPECT(parka_view_owners(old) == 1 && old.extent[0] == 4);
  EXPECT_TEXT(a.label, "a");
  const double *cells = test_download(q, a.data, 10 * sizeof *cells);
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 5; j++) EXPECT_REAL(cells[5 * i + j], j < 3 ? 100 * i + j : 0);
  parka_view_release(q, &old);
  parka_view_release(q, &a);

  vector grown = {};
  parka_view_resize(q, &grown, 7);
  EXPECT(grown.extent[0] == 7 && parka_view_owners(grown) == 1);
  parka_view_release(q, &grown);
}

TEST(a_resized_host_view_is_still_the_hosts) {
  double cells[] = {1, 2};
  vector x = parka_view_wrap(vector, "x", cells, 2);
  parka_view_resize(q, &x, 3);
  parka_fence(q);
  EXPECT(parka_memory_kind_of(q, x.data) != PARKA_MEMORY_DEVICE);
  EXPECT(parka_at(x, 1) == 2 && parka_at(x, 2) == 0);
  parka_view_release(q, &x);
}

TEST(bad_shapes_are_errors_that_make_nothing) {
  const int64_t big = (int64_t)1 << 31;
  const size_t before = live_bytes(q);
  matrix a;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, a = parka_view_create(matrix, q, "a", 3, -2), "'a'", "-2",
               "axis 1");
  EXPECT(a.data == nullptr && a.extent[0] == 0);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_create(matrix, q, "a", big, big), "overflow");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_create(matrix, nullptr, "a", 1, 1),
               "queue is NULL");
  EXPECT_INT(live_bytes(q), before);

  double cell = 0;
  double *none = nullptr;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_wrap(vector, "w", &cell, -1), "'w'", "-1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_wrap(vector, "w", none, 1), "NULL");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_wrap_strided(vector, "w", &cell, (2, 2)),
               "needs 1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_wrap_strided(strided_vector, "w", &cell, (2, -1)),
               "stride -1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT,
               parka_view_wrap_strided(strided_vector, "w", &cell, (big, big)), "overflow");
}

TEST(a_failed_resize_or_release_changes_nothing) {
  matrix a = numbered(q, 2, 2);
  const double *data = a.data;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_resize(q, &a, -1, 2), "parka_view_resize", "-1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_view_resize(q, &a, INT64_MAX, 2), "overflow");
  parka_graph_begin(q);
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_view_release(q, &a), "graph");
  parka_graph_destroy(parka_graph_end(q));
  EXPECT(a.data == data && a.extent[0] == 2 && parka_view_owners(a) == 1);
  EXPECT_REAL(((double *)test_download(q, a.data, 4 * sizeof(double)))[3], 101);
  parka_view_release(q, &a);
}

/* Sanitizers treat a failed allocation as the program's fault. */
TEST_ON(ON_ALL | IS_HUGE, running_out_of_memory_changes_nothing) {
  matrix a;
  EXPECT_ERROR(PARKA_ERROR_MEMORY, a = parka_view_create(matrix, q, "vast", 1 << 30, 1 << 24),
               "vast");
  EXPECT(a.data == nullptr && a.extent[0] == 0);
  a = numbered(q, 2, 2);
  EXPECT_ERROR(PARKA_ERROR_MEMORY, parka_view_resize(q, &a, (int64_t)1 << 54, 2), "'a'");
  EXPECT(a.extent[0] == 2 && parka_view_owners(a) == 1);
  EXPECT_REAL(((double *)test_download(q, a.data, 4 * sizeof(double)))[3], 101);
  parka_view_release(q, &a);
}
