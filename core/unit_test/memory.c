/* Allocation, the cache and copies. */
#include <string.h>

#include "queue_kernels.h"
#include "test.h"

static parka_memory_usage usage_of(parka_queue *q) {
  parka_memory_usage usage = {};
  parka_memory_usage_of(q, &usage);
  return usage;
}

TEST(memory_is_aligned_and_zeroed_even_when_reused) {
  static const int64_t counts[] = {0, 1, 31, 1000, 100001};
  for (int k = 0; k < 10; k++) {
    const int64_t count = counts[k / 2];
    int64_t *x = parka_alloc(q, "x", count, sizeof *x);
    int64_t sum = -1;
    EXPECT(x != nullptr && (uintptr_t)x % PARKA_ALIGNMENT == 0);
    parka_parallel_reduce(q, parka_range(0, count), add, &sum, x);
    EXPECT_INT(sum, 0);
    parka_parallel_for(q, parka_range(0, count), fill, x, 9);
    parka_free(q, x);
  }
}

TEST(the_cache_reports_its_use_and_can_be_trimmed) {
  const size_t bytes = (size_t)1 << 20;
  parka_fence(q);
  parka_memory_trim();
  const parka_memory_usage before = usage_of(q);
  EXPECT_INT(before.cached_bytes, 0);
  void *first = parka_alloc_uninitialized(q, "first", 1, bytes);
  EXPECT_INT(usage_of(q).live_bytes, before.live_bytes + bytes);
  parka_free(q, first);
  EXPECT_INT(usage_of(q).cached_bytes, bytes);
  EXPECT(parka_alloc_uninitialized(q, "second", 1, bytes) == first);
  parka_free(q, first);
  const parka_memory_usage after = usage_of(q);
  EXPECT(after.hits == before.hits + 1 && after.misses == before.misses + 1);
  EXPECT(after.live_bytes == before.live_bytes && after.peak_bytes >= before.live_bytes + bytes);
  parka_fence(q);
  parka_memory_trim();
  EXPECT_INT(usage_of(q).cached_bytes, 0);
}

TEST_ON(ON_ALL | IS_HUGE, growing_allocations_do_not_pile_up_in_the_cache) {
  const size_t step = (size_t)8 << 20;
  for (int64_t k = 1; k <= 64; k++) parka_free(q, parka_alloc_uninitialized(q, "growing", k, step));
  EXPECT(usage_of(q).cached_bytes <= 128 * step);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, a_block_is_not_reused_under_a_running_kernel) {
  enum { COUNT = 1 << 20 };
  parka_queue *a = test_async_queue(q);
  int64_t *sum = parka_alloc_pinned(a, "sum", 1, sizeof *sum);
  int64_t *ones = parka_alloc(a, "ones", COUNT, sizeof *ones);
  parka_parallel_for(a, parka_range(0, COUNT), fill, ones, 1);
  parka_parallel_reduce(a, parka_range(0, COUNT), add, sum, ones);
  *sum = 0;
  test_barrier barrier;
  test_block(a, &barrier);
  parka_parallel_reduce_async(a, parka_range(0, COUNT), add, sum, ones);
  parka_free(a, ones);
  int64_t *nines = parka_alloc_uninitialized(q, "nines", COUNT, sizeof *nines);
  parka_parallel_for(q, parka_range(0, COUNT), fill, nines, 9);
  parka_fence(q);
  test_lift(&barrier);
  parka_queue_destroy(a);
  EXPECT_INT(*sum, 1048576);
  parka_free(q, nines);
  parka_free(q, sum);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, the_host_may_write_pinned_memory_at_once) {
  enum { COUNT = 1000 };
  parka_queue *busy = test_async_queue(q);
  int64_t *old = parka_alloc_pinned(busy, "old", COUNT, sizeof *old);
  parka_free(q, parka_alloc_pinned(q, "so that the cache has one", COUNT, sizeof *old));
  parka_parallel_for(q, parka_range(0, 1), fill, old, 0);
  parka_fence(q);
  test_barrier barrier;
  test_block(busy, &barrier);
  parka_parallel_for(busy, parka_range(0, COUNT), fill, old, 9);
  parka_free(busy, old);
  int64_t *fresh = parka_alloc_pinned(busy, "fresh", COUNT, sizeof *fresh);
  for (int i = 0; i < COUNT; i++) fresh[i] = 42;
  test_lift(&barrier);
  parka_queue_destroy(busy);
  for (int i = 0; i < COUNT && EXPECT_INT(fresh[i], 42); i++) {
  }
  parka_free(q, fresh);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, a_reached_event_releases_the_blocks_freed_before_it) {
  parka_queue *busy = test_async_queue(q);
  parka_event *event = parka_event_create();
  test_barrier barrier;
  void *block = parka_alloc_pinned(busy, "first", 54321, 1);
  parka_free(busy, block);
  parka_event_record(busy, event);
  test_block(busy, &barrier);
  parka_event_wait(event);
  void *again = parka_alloc_pinned(busy, "second", 54321, 1);
  EXPECT(again == block);
  test_lift(&barrier);
  parka_free(busy, again);
  parka_queue_destroy(busy);
  parka_event_destroy(event);
}

static void expect_round_trip(parka_queue *q, size_t bytes) {
  unsigned char *from = test_alloc_host((int64_t)bytes, 1);
  unsigned char *back = test_alloc_host((int64_t)bytes + 1, 1);
  for (size_t k = 0; k < bytes; k++) from[k] = (unsigned char)(k % 251 + 1);
  char *first = test_alloc(q, (int64_t)bytes + 1, 1);
  char *second = test_alloc(q, (int64_t)bytes + 1, 1);
  char *pinned = parka_alloc_pinned(q, "pinned", (int64_t)bytes, 1);
  parka_copy_async(q, first + 1, from, bytes);
  parka_copy_async(q, pinned, first + 1, bytes);
  parka_copy_async(q, first, pinned, bytes);
  parka_copy_async(q, second, first, bytes);
  parka_free(q, pinned);
  parka_copy(q, back, second, bytes);
  EXPECT(memcmp(from, back, bytes) == 0 && back[bytes] == 0);
  parka_copy(q, second + 1, from, bytes);
  EXPECT(memcmp(from, test_download(q, second + 1, bytes), bytes) == 0);
}

TEST(copies_go_between_all_kinds_of_memory) {
  expect_round_trip(q, 0);
  expect_round_trip(q, 1);
  expect_round_trip(q, 1000003);
}

TEST_ON(ON_ALL | IS_HUGE, large_copies_arrive_whole) { expect_round_trip(q, 100000007); }

TEST(memory_kinds_are_known) {
  const bool is_gpu = parka_space_is_gpu(parka_queue_space(q));
  char *pinned = parka_alloc_pinned(q, "pinned", 10, 1);
  EXPECT_INT(parka_memory_kind_of(q, &is_gpu), PARKA_MEMORY_HOST);
  EXPECT_INT(parka_memory_kind_of(q, pinned + 5), is_gpu ? PARKA_MEMORY_PINNED : PARKA_MEMORY_HOST);
  EXPECT_INT(parka_memory_kind_of(q, test_alloc(q, 1, 1)),
             is_gpu ? PARKA_MEMORY_DEVICE : PARKA_MEMORY_HOST);
  parka_free(q, pinned);
}

TEST_ON(ON_HOST, kernels_take_the_users_own_pointers) {
  int64_t x[100];
  parka_parallel_for(q, parka_range(0, 100), fill, x, 3);
  parka_fence(q);
  EXPECT(x[0] == 3 && x[99] == 3);
}

TEST(bad_sizes_are_errors) {
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, EXPECT(parka_alloc(q, "x", -1, 8) == nullptr),
               "parka_alloc 'x'", "count -1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_alloc(q, "x", INT64_MAX, 8), "overflow");
  EXPECT_ERROR(PARKA_ERROR_MEMORY, parka_alloc(q, "x", INT64_MAX, 2), "the limit is");
}

/* Sanitizers treat a failed allocation as the program's fault. */
TEST_ON(ON_ALL | IS_HUGE, the_program_goes_on_after_running_out_of_memory) {
  parka_free(q, parka_alloc(q, "cached", 1000, 1));
  EXPECT_ERROR(PARKA_ERROR_MEMORY, parka_alloc(q, "far too much", (int64_t)1 << 50, 8),
               "'far too much'", "9007199254740992 bytes", "allocated already");
  EXPECT_INT(usage_of(q).cached_bytes, 0);
  expect_round_trip(q, 1000);
}

TEST_ON(ON_GPU | IS_HUGE, the_cache_is_emptied_before_an_allocation_fails) {
  parka_device_info info;
  parka_describe_device(parka_queue_space(q), parka_queue_device(q), &info);
  const size_t percent = info.memory_bytes / 100;
  parka_free(q, parka_alloc_uninitialized(q, "first", 45, percent));
  void *second = parka_alloc_uninitialized(q, "second", 60, percent);
  EXPECT(second != nullptr);
  parka_free(q, second);
  parka_shutdown();
}

TEST(bad_frees_and_copies_are_errors_and_change_nothing) {
  const parka_status bad = PARKA_ERROR_ARGUMENT;
  char *x = parka_alloc(q, "x", 100, 1);
  char host[200] = {1};
  EXPECT_ERROR(bad, parka_free(q, host), "not an allocation");
  EXPECT_ERROR(bad, parka_free(q, x + 8), "8 bytes into 'x'");
  EXPECT_ERROR(bad, parka_copy(q, x, host, 101), "destination is 101 bytes", "'x', which has 100");
  EXPECT_ERROR(bad, parka_copy(q, host, x + 99, 2), "source is 2 bytes from byte 99");
  EXPECT_ERROR(bad, parka_copy(q, x, nullptr, 1), "source is NULL");
  EXPECT_ERROR(bad, parka_copy(q, x, x + 1, 2), "overlap");
  EXPECT_ERROR(bad, parka_memset_async(q, x, 1, 101), "101 bytes");
  EXPECT(host[0] == 1 && *(char *)test_download(q, x, 1) == 0);
  parka_free(q, x);
  EXPECT_ERROR(bad, parka_free(q, x), "'x' is freed already");
  EXPECT_ERROR(bad, parka_copy(q, host, x, 1), "'x', which is freed");
  EXPECT_INT(parka_free(q, nullptr), PARKA_SUCCESS);
}

TEST_ON(ON_GPU, a_host_queue_refuses_device_memory) {
  parka_queue *host = parka_queue_create(PARKA_SERIAL, 0, nullptr);
  char byte = 0;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_copy(host, &byte, test_alloc(q, 1, 1), 1),
               "serial cannot reach");
  parka_queue_destroy(host);
}
