/* Runs with OMP_PROC_BIND set, so that the main thread has one CPU. */
#include <omp.h>
#include <parka/kernel.h>
#include <sched.h>

#include "test.h"

PARKA_FOR(nothing, i) {}

static void count_cpus(void *count) {
  cpu_set_t set;
  *(int *)count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 0;
}

TEST(an_async_queue_is_not_tied_to_its_callers_cpu) {
  int callers = 0;
  int before_fork = 0;
  int after_fork = 0;
  EXPECT(omp_get_place_num() == 0);
  count_cpus(&callers);
  parka_queue *own = test_async_queue(q);
  parka_queue_call(own, count_cpus, &before_fork);
  parka_parallel_for(own, parka_range(0, 1 << 20), nothing);
  parka_queue_call(own, count_cpus, &after_fork);
  parka_queue_destroy(own);
  EXPECT_INT(callers, 1);
  EXPECT_INT(before_fork, omp_get_num_places());
  EXPECT_INT(after_fork, omp_get_num_places());
}
