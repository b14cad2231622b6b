/* Checks inside kernels, and what a checked build adds to launches. */
#include <time.h>

#include "checked_launch_kernels.h"
#include "test.h"

static double *with_one_negative(parka_queue *q) {
  double x[1000];
  for (int i = 0; i < 1000; i++) x[i] = i == 17 ? -0.5 : 4;
  return test_upload(q, x, sizeof x);
}

TEST(a_failed_check_is_an_error_at_the_next_wait_and_only_then) {
  double *x = with_one_negative(q);
  EXPECT_INT(parka_parallel_for(q, parka_range(0, 1000), roots, x), PARKA_SUCCESS);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q),
               "parka_fence: kernel 'roots': check failed: parka_min(x, 1.0) >= 0, with i = 17, "
               "x = -0.5");
  x = with_one_negative(q);
  parka_parallel_for(q, parka_range(0, 17), roots, x);
  EXPECT_REAL(*(double *)test_download(q, x, sizeof *x), 2);
}

TEST(the_first_failure_is_reported_by_any_kind_of_wait) {
  int32_t count = 0;
  double *x = with_one_negative(q);
  parka_parallel_for(q, parka_range(0, 1000), roots, x);
  EXPECT_ERROR(PARKA_ERROR_CHECK,
               parka_parallel_reduce(q, parka_range(0, 5000), always_fails, &count), "'roots'");
  EXPECT_ERROR(PARKA_ERROR_CHECK,
               parka_parallel_reduce(q, parka_range(0, 5000), always_fails, &count),
               "kernel 'always_fails': check failed: i < 0");

  int32_t *on_device = test_alloc(q, 1, sizeof count);
  parka_parallel_reduce_async(q, parka_range(0, 1), always_fails, on_device);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_copy(q, &count, on_device, sizeof count), "parka_copy");

  parka_event *event = parka_event_create();
  parka_parallel_reduce_async(q, parka_range(0, 1), always_fails, on_device);
  parka_event_record(q, event);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_event_wait(event), "parka_event_wait");
  parka_event_destroy(event);
}

TEST(a_failure_stays_with_its_queue) {
  parka_queue *own = test_async_queue(q);
  const int size = parka_queue_space(q) == PARKA_SERIAL ? 1 : 40;
  parka_parallel_for(own, parka_teams(4, .size = size), fails_before_a_barrier);
  EXPECT_INT(parka_fence(q), PARKA_SUCCESS);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_queue_destroy(own), "parka_league_rank(team) = 2");
}

static void finish_slowly(void *is_done) {
  nanosleep(&(struct timespec){0, 30000000}, nullptr);
  *(bool *)is_done = true;
}

TEST(a_shutdown_waits_for_every_queue_before_it_reports_a_failure) {
  parka_queue *slow = test_async_queue(q);
  parka_queue *failing = test_async_queue(q);
  bool is_done = false;
  parka_parallel_for(failing, parka_teams(4), fails_before_a_barrier);
  parka_queue_call(slow, finish_slowly, &is_done);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_shutdown(), "'fails_before_a_barrier'");
  EXPECT(is_done);
  parka_queue_destroy(failing);
  parka_queue_destroy(slow);
}

static void fail_and_leave(void) {
  parka_parallel_for(parka_default_queue(), parka_teams(4), fails_before_a_barrier);
}

TEST_ON(ON_ALL | STARTS_PROCESS, a_failure_that_nobody_waited_for_is_reported_at_exit) {
  EXPECT_EXIT_WITH(fail_and_leave, 1, "^parka: at exit: kernel 'fails_before_a_barrier'");
}

TEST(a_failure_outside_a_kernel_is_reported_at_once) {
  EXPECT_ERROR(PARKA_ERROR_CHECK, checked_root(3, -1), "outside a kernel", "i = 3, x = -1");
}

TEST(scratch_and_bins_are_checked) {
  parka_parallel_for(q, parka_teams(1, .scratch = 100), overdraws);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "'overdraws'", "8000 bytes", "100");
  parka_parallel_scatter(q, parka_range(0, 11), misses_the_bins, test_alloc(q, 10, 4), 10);
  EXPECT_ERROR(PARKA_ERROR_CHECK, parka_fence(q), "index 10 is outside extent 10");
}

TEST(freed_pointers_are_refused_and_end_pointers_are_not) {
  double *x = parka_alloc(q, "gone", 32, sizeof *x);
  EXPECT_INT(parka_parallel_for(q, parka_range(0, 32), clear_before, x + 32), PARKA_SUCCESS);
  parka_free(q, x);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_parallel_for(q, parka_range(0, 1), roots, x + 1),
               "argument 'x' is in 'gone', which is freed");
}

TEST_ON(ON_GPU, a_host_pointer_is_refused) {
  double x[4] = {};
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_parallel_for(q, parka_range(0, 4), roots, x), "'roots'",
               "argument 'x' is host memory");
}
