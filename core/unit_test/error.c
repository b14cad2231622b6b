/* Error handlers, and starting without a set-up call. */
#include <stdlib.h>

#include "queue_kernels.h"
#include "test.h"

static void launch_backwards(void) {
  parka_parallel_for(parka_default_queue(), parka_range(5, 4), fill, nullptr, 0);
}

TEST_ON(ON_ALL | STARTS_PROCESS, the_default_handler_prints_one_line_and_exits) {
  EXPECT_EXIT_WITH(launch_backwards, 1,
                   "^parka: parka_parallel_for 'fill': the end 4 is before the begin 5\n$");
}

static void fail_on_this_thread(void *, [[maybe_unused]] int thread) {
  parka_alloc(parka_default_queue(), "two\nlines", -1, 1);
}

static void fail_on_many_threads(void) { test_on_threads(4, fail_on_this_thread, nullptr); }

TEST_ON(ON_ALL | STARTS_PROCESS, it_does_so_once_when_many_threads_fail) {
  EXPECT_EXIT_WITH(fail_on_many_threads, 1,
                   "^parka: parka_alloc 'two lines': the count -1 is below 0\n$");
}

TEST(statuses_can_be_returned_and_the_runtime_goes_on) {
  int64_t *x = test_alloc(q, 10, sizeof *x);
  int64_t sum = 0;
  parka_set_error_handler(parka_return_errors, nullptr);
  EXPECT_INT(parka_parallel_for(q, parka_range(5, 4), fill, x, 1), PARKA_ERROR_ARGUMENT);
  EXPECT_TEXT(parka_last_error(), "parka_parallel_for 'fill': the end 4");
  EXPECT_INT(parka_parallel_for(q, parka_range(0, 10), fill, x, 2), PARKA_SUCCESS);
  EXPECT_INT(parka_parallel_reduce(q, parka_range(0, 10), add, &sum, x), PARKA_SUCCESS);
  EXPECT_INT(sum, 20);
}

TEST(libraries_raise_errors_through_the_same_handler) {
  EXPECT_ERROR(PARKA_ERROR_LIMIT, parka_raise("solve", PARKA_ERROR_LIMIT, "%d steps", 7),
               "solve: 7 steps");
}

static void use_the_default_queue(void *queues, int thread) {
  parka_queue *q = ((parka_queue **)queues)[thread] = parka_default_queue();
  int64_t sum = -1;
  parka_parallel_reduce(q, parka_range(0, 100), add, &sum, parka_alloc(q, "x", 100, sizeof sum));
  if (sum != 0) abort();
}

static void start_on_many_threads(void) {
  parka_queue *queues[4];
  test_on_threads(4, use_the_default_queue, queues);
  for (int t = 1; t < 4; t++)
    if (queues[t] != queues[0]) abort();
}

TEST_ON(ON_ALL | STARTS_PROCESS, the_runtime_starts_on_first_use_from_any_thread) {
  EXPECT_EXIT_WITH(start_on_many_threads, 0, "^$");
}

TEST(spaces_have_names_in_any_case) {
  parka_space space = PARKA_SERIAL;
  parka_space_from_name("OpenMP", &space);
  EXPECT_INT(space, PARKA_OPENMP);
  EXPECT_TEXT(parka_space_name(PARKA_HIP), "hip");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_space_from_name("sycl", &space), "'sycl'",
               "serial, openmp, cuda, hip");
}
