/* Structures of arrays. */
#include "collection_kernels.h"
#include "test.h"

TEST(columns_and_scalars_make_the_round_trip) {
  uint64_t seed = 1;
  for (int trial = 0; trial < 24; trial++) {
    const int64_t n = trial < 12 ? (1 << trial) / 2 : test_between(&seed, 1, 3000);
    particles p = parka_collection_create(particles, q, "electrons", n);
    particles host = parka_collection_mirror_copy(q, p);
    EXPECT((host.x == p.x) == !parka_space_is_gpu(parka_queue_space(q)));
    *host.step = 0.5;
    for (int64_t i = 0; i < n; i++) {
      parka_item(host, x, i) += (double)i;
      parka_item(host, v, i) += (float)(4 * i);
    }
    parka_collection_copy_async(q, p, host);
    parka_parallel_for(q, parka_range(0, n), drift, p);
    parka_collection_copy(q, host, p);
    EXPECT(*host.moved == n && *host.step == 0.5);
    for (int64_t i = 0; i < n; i++)
      if (!EXPECT(host.x[i] == (double)(3 * i) && host.label[i] == n % 100)) break;
    parka_collection_release(q, &host);
    parka_collection_release(q, &p);
  }
}

TEST(members_are_aligned_and_disjoint_in_one_allocation) {
  enum { N = 1001 };
  parka_memory_usage before;
  parka_memory_usage after;
  parka_memory_usage_of(q, &before);
  particles p = parka_collection_create(particles, q, "p", N);
  parka_memory_usage_of(q, &after);
  EXPECT_INT(after.hits + after.misses, before.hits + before.misses + 1);
  const void *starts[] = {p.x, p.label, p.step, p.v, p.moved};
  const void *ends[] = {p.x + N, p.label + N, p.step + 1, p.v + N};
  for (int k = 0; k < 5; k++) EXPECT_INT((uintptr_t)starts[k] % PARKA_ALIGNMENT, 0);
  for (int k = 0; k < 4; k++) EXPECT(ends[k] <= starts[k + 1]);

  particles second = p;
  parka_collection_retain(&second);
  parka_collection_release(q, &p);
  EXPECT(p.x == nullptr && p.moved == nullptr && parka_collection_size(p) == 0);
  EXPECT_INT(*(int32_t *)test_download(q, second.moved, sizeof(int32_t)), 0);
  parka_collection_release(q, &second);
  parka_memory_usage_of(q, &after);
  EXPECT_INT(after.live_bytes, before.live_bytes);
}

TEST(bad_sizes_are_errors_that_change_nothing) {
  particles p;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, p = parka_collection_create(particles, q, "p", -1), "'p'",
               "-1");
  EXPECT(p.x == nullptr);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_collection_create(particles, q, "p", INT64_MAX / 17),
               "overflow");

  particles few = parka_collection_create(particles, q, "few", 3);
  particles more = parka_collection_create(particles, q, "more", 4);
  parka_parallel_for(q, parka_range(0, 3), drift, few);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_collection_copy(q, few, more), "'few'", "3 items",
               "'more' has 4");
  EXPECT_INT(*(int32_t *)test_download(q, few.moved, sizeof(int32_t)), 3);
  parka_collection_release(q, &few);
  parka_collection_release(q, &more);
}

/* Sanitizers treat a failed allocation as the program's fault. */
TEST_ON(ON_ALL | IS_HUGE, running_out_of_memory_changes_nothing) {
  particles p;
  EXPECT_ERROR(PARKA_ERROR_MEMORY, p = parka_collection_create(particles, q, "p", (int64_t)1 << 54),
               "'p'");
  EXPECT(p.step == nullptr && parka_collection_size(p) == 0);
}
