/* Queues: order, asynchrony, callbacks and the end of the program. */
#include <time.h>

#include "queue_kernels.h"
#include "test.h"

static int64_t read_one(parka_queue *q, const int64_t *x) {
  return *(int64_t *)test_download(q, x, sizeof *x);
}

TEST(work_runs_in_order) {
  int64_t *x = test_alloc(q, 1000, sizeof *x);
  int64_t expected = 0;
  for (int64_t k = 0; k < 100; k++) {
    parka_parallel_for(q, parka_range(0, 1000), step, x, k);
    expected = (3 * expected + k) % 1000003;
  }
  EXPECT_INT(read_one(q, x + 999), expected);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, calls_behind_blocked_work_return_at_once) {
  parka_queue *own = test_async_queue(q);
  int64_t *x = test_alloc(own, 1000, sizeof *x);
  int64_t *dropped = parka_alloc(own, "dropped", 1000, sizeof *x);
  int64_t *pinned = parka_alloc_pinned(own, "pinned", 2, sizeof *pinned);
  parka_parallel_for(own, parka_range(0, 1000), fill, x, 1);
  parka_parallel_reduce(own, parka_range(0, 1000), add, pinned, x);
  parka_copy(own, pinned + 1, x, sizeof *x);

  test_barrier barrier;
  bool idle = true;
  test_block(own, &barrier);
  parka_parallel_for(own, parka_range(0, 1000), fill, x, 2);
  parka_parallel_reduce_async(own, parka_range(0, 1000), add, pinned, x);
  parka_copy_async(own, pinned + 1, x, sizeof *x);
  parka_free(own, dropped);
  parka_queue_query(own, &idle);
  EXPECT(!idle && pinned[0] == 1000 && pinned[1] == 1);
  test_lift(&barrier);
  parka_fence(own);
  parka_queue_query(own, &idle);
  EXPECT(idle && pinned[0] == 2000 && pinned[1] == 2);
  parka_free(own, pinned);
  parka_queue_destroy(own);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, waits_concern_only_their_own_queue) {
  parka_queue *blocked = test_async_queue(q);
  int64_t *x = test_alloc(q, 1000, sizeof *x);
  test_barrier barrier;
  for (int64_t value = 1; value <= 2; value++) {
    /* The first round loads the kernels, which may wait for the whole device. */
    if (value == 2) test_block(blocked, &barrier);
    int64_t sum = 0;
    parka_parallel_for(q, parka_range(0, 1000), fill, x, value);
    parka_parallel_reduce(q, parka_range(0, 1000), add, &sum, x);
    parka_fence(q);
    EXPECT(sum == 1000 * value && read_one(q, x) == value);
  }
  test_lift(&barrier);
  parka_queue_destroy(blocked);
}

static void double_it(void *x) { *(int64_t *)x *= 2; }

TEST(callbacks_run_in_queue_order) {
  int64_t *x = parka_alloc_pinned(q, "x", 1, sizeof *x);
  parka_parallel_for(q, parka_range(0, 1), fill, x, 5);
  parka_queue_call(q, double_it, x);
  parka_parallel_for(q, parka_range(0, 1), step, x, 1);
  parka_fence(q);
  EXPECT_INT(*x, 31);
  parka_free(q, x);
}

static void double_it_slowly(void *x) {
  nanosleep(&(struct timespec){0, 20000000}, nullptr);
  double_it(x);
}

TEST(a_copy_reads_pageable_memory_in_queue_order) {
  int64_t *x = test_alloc(q, 1, sizeof *x);
  int64_t pageable = 21;
  parka_queue_call(q, double_it_slowly, &pageable);
  parka_copy_async(q, x, &pageable, sizeof *x);
  EXPECT_INT(read_one(q, x), 42);
}

static void try_to_wait(void *q) {
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_fence(q), "from a kernel or a callback");
}

TEST(a_callback_that_calls_parka_gets_an_error_and_no_deadlock) {
  EXPECT_INT(parka_queue_call(q, try_to_wait, q), PARKA_SUCCESS);
}

TEST(queues_describe_themselves) {
  const parka_space space = parka_queue_space(q);
  char name[] = "halo";
  parka_queue *own =
      parka_queue_create(space, 0, &(parka_queue_options){.name = name, .threads = 3});
  name[0] = '?';
  EXPECT_TEXT(parka_queue_name(own), "halo");
  EXPECT_INT(parka_queue_device(own), 0);
  EXPECT((parka_queue_native(own) != nullptr) == parka_space_is_gpu(space));
  if (!parka_space_is_gpu(space))
    EXPECT_INT(parka_queue_concurrency(own), space == PARKA_OPENMP ? 3 : 1);
  parka_queue_destroy(own);
}

TEST_ON(ON_GPU, a_wrapped_stream_keeps_its_order) {
  parka_queue *wrapper =
      parka_queue_wrap(parka_queue_space(q), parka_queue_device(q), parka_queue_native(q));
  int64_t *x = test_alloc(q, 1000, sizeof *x);
  int64_t sum = 0;
  parka_parallel_for(q, parka_range(0, 1000), fill, x, 4);
  parka_parallel_reduce(wrapper, parka_range(0, 1000), add, &sum, x);
  EXPECT_INT(sum, 4000);
  parka_queue_destroy(wrapper);
  EXPECT_INT(read_one(q, x), 4);

  wrapper = parka_queue_wrap(parka_queue_space(q), parka_queue_device(q), nullptr);
  parka_parallel_reduce(wrapper, parka_range(0, 999), add, &sum, x);
  EXPECT_INT(sum, 3996);
  parka_queue_destroy(wrapper);
}

TEST(the_runtime_works_after_two_shutdowns) {
  parka_queue *standard = parka_default_queue();
  int64_t *x = test_alloc(standard, 5000, sizeof *x);
  for (int64_t value = 1; value <= 2; value++) {
    int64_t sum = 0;
    parka_parallel_for(standard, parka_range(0, 5000), fill, x, value);
    parka_parallel_reduce(standard, parka_range(0, 5000), add, &sum, x);
    EXPECT_INT(sum, 5000 * value);
    EXPECT(parka_shutdown() == PARKA_SUCCESS && parka_shutdown() == PARKA_SUCCESS);
  }
}

TEST(bad_queues_are_errors) {
  const parka_status bad = PARKA_ERROR_ARGUMENT;
  const parka_space space = parka_queue_space(q);
  EXPECT_ERROR(bad, parka_fence(nullptr), "parka_fence", "queue is NULL");
  EXPECT_ERROR(bad, parka_parallel_for(nullptr, parka_range(0, 1), fill, nullptr, 0),
               "queue is NULL");
  EXPECT_ERROR(bad, parka_queue_destroy(parka_default_queue()), "default queue");
  EXPECT_ERROR(bad, parka_queue_create(space, 999, nullptr), "no device 999");
  /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the mistake. */
  EXPECT_ERROR(bad, parka_queue_create((parka_space)9, 0, nullptr), "9 is not a space");
  EXPECT_ERROR(bad, test_queue_with(q, -1), "-1 threads");
  EXPECT_ERROR(bad, parka_queue_wrap(PARKA_SERIAL, 0, nullptr), "serial has no streams");
  EXPECT_ERROR(bad, parka_queue_call(q, nullptr, nullptr), "function is NULL");
}
