/* Parka beside the user's own OpenMP. */
#include <omp.h>
#include <parka/kernel.h>
#include <pthread.h>
#include <time.h>

#include "test.h"

PARKA_REDUCE(add_indices, i, (parka_sum_i64, sum)) { *sum += i; }

PARKA_TEAM_REDUCE(add_teams, team, (parka_sum_i64, sum)) {
  parka_single(team) {
    *sum += parka_league_rank(team);
  }
}

PARKA_REDUCE(note_thread, i, (parka_sum_i32, count), (long, nanoseconds), (pthread_t *, threads)) {
  if (nanoseconds > 0) nanosleep(&(struct timespec){0, nanoseconds}, nullptr);
  threads[i] = pthread_self();
  *count += 1;
}

static int threads_used(parka_queue *q, long nanoseconds) {
  pthread_t threads[16];
  int32_t count = 0;
  int distinct = 0;
  parka_parallel_reduce(q, parka_range(0, 16), note_thread, &count, nanoseconds, threads);
  for (int i = 0; i < count; i++) {
    int first = 0;
    while (!pthread_equal(threads[first], threads[i])) first++;
    distinct += first == i;
  }
  return distinct;
}

TEST_ON(ON_OPENMP, sixteen_heavy_iterations_use_sixteen_threads) {
  parka_queue *own = test_queue_with(q, 16);
  for (int k = 0; k < 3; k++) EXPECT_INT(threads_used(own, 1000000), 16);
  /* After cheap launches, the first heavy iteration shows that the rest are worth a fork. */
  for (int k = 0; k < 20; k++) threads_used(own, 0);
  EXPECT(threads_used(own, 1000000) >= 15);
  EXPECT_INT(threads_used(own, 1000000), 16);
  parka_queue_destroy(own);
}

static void expect_sums(parka_queue *q) {
  int64_t sum = 0;
  parka_parallel_reduce(q, parka_range(0, 100001), add_indices, &sum);
  EXPECT_INT(sum, 5000050000);
  parka_parallel_reduce(q, parka_teams(1001), add_teams, &sum);
  EXPECT_INT(sum, 500500);
}

TEST_ON(ON_HOST, launches_work_inside_the_users_region) {
  const int outer_levels = omp_get_max_active_levels();
  parka_queue *wide = test_queue_with(q, 5);
  for (int levels = 1; levels <= 2; levels++) {
    omp_set_max_active_levels(levels);
#pragma omp parallel num_threads(3) default(none) shared(q, wide)
    {
      expect_sums(q);
      expect_sums(wide);
    }
  }
  omp_set_max_active_levels(outer_levels);
  parka_queue_destroy(wide);
}

TEST_ON(ON_OPENMP, fewer_threads_than_were_asked_for_still_do_all_the_work) {
  parka_queue *wide = test_queue_with(q, 200);
  omp_set_dynamic(1);
  expect_sums(wide);
  omp_set_dynamic(0);
  parka_queue_destroy(wide);
}

TEST_ON(ON_OPENMP, a_team_that_openmp_cannot_grant_is_an_error) {
  const int outer_levels = omp_get_max_active_levels();
  parka_queue *own = test_queue_with(q, 0);
  omp_set_max_active_levels(1);
#pragma omp parallel num_threads(2)
  {
    int64_t sum = 77;
    EXPECT_ERROR(PARKA_ERROR_LIMIT,
                 parka_parallel_reduce(own, parka_teams(4, .size = 3), add_teams, &sum),
                 "team size of 3", "the 1 that OpenMP grants");
    EXPECT_INT(sum, 77);
  }
  omp_set_max_active_levels(outer_levels);
  parka_queue_destroy(own);
}

TEST_ON(ON_OPENMP, async_queues_share_the_threads) {
  const int outer = omp_get_max_threads();
  omp_set_num_threads(6);
  parka_queue *a = test_async_queue(q);
  EXPECT_INT(parka_queue_concurrency(a), 6);
  parka_queue *b = test_async_queue(q);
  EXPECT_INT(parka_queue_concurrency(a), 3);
  EXPECT_INT(threads_used(b, 1000000), 3);
  parka_queue_destroy(b);
  parka_queue_destroy(a);
  omp_set_num_threads(outer);
}
