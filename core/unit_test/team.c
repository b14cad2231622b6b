/* Teams: sizes, inner loops, collectives and scratch. */
#include <stdio.h>

#include "team_kernels.h"
#include "test.h"

enum { ON_MANY_THREADS = ON_OPENMP | ON_GPU };

static const char *number(size_t value) {
  char *text = test_alloc_host(32, 1);
  (void)snprintf(text, 32, "%zu", value);
  return text;
}

static parka_team_policy random_teams(uint64_t *seed, parka_team_limits limits, bool is_gpu) {
  parka_team_policy teams = parka_teams(test_between(seed, 1, 70));
  teams.schedule = (parka_schedule)test_between(seed, 0, 1);
  do teams.lanes = 1 << test_between(seed, 0, 6) * test_between(seed, 0, 1);
  while (teams.lanes > limits.max_lanes);
  const int64_t most = is_gpu ? 200 / teams.lanes : limits.max_size < 6 ? limits.max_size : 6;
  teams.size = (int)test_between(seed, 0, most);
  if (test_between(seed, 0, 1) == 1)
    while ((teams.size & (teams.size - 1)) != 0) teams.size--;
  if (teams.size * teams.lanes > 64) teams.league = 1 + teams.league % 5;
  return teams;
}

TEST(random_teams_agree_with_the_serial_loops) {
  const parka_team_limits limits = parka_team_limits_of(q, parka_teams(1), try_collectives);
  uint64_t seed = 8;
  for (int round = 0; round < 60; round++) {
    parka_queue *own = test_queue_with(q, (int)test_between(&seed, 1, 7));
    const parka_team_policy teams =
        random_teams(&seed, limits, parka_space_is_gpu(parka_queue_space(q)));
    const int64_t begin = test_between(&seed, -50, 50);
    const int64_t columns = test_between(&seed, 0, round % 3 == 0 ? 300 : 9);
    int64_t wrong = -1;
    parka_parallel_reduce(own, teams, try_collectives, &wrong, begin, begin + columns);
    test_expect(__FILE__, __LINE__, wrong == 0, "%d faults at size %d with %d lanes", (int)wrong,
                teams.size, teams.lanes);

    int64_t joins = 0;
    parka_parallel_reduce(own, teams, count_everywhere, &joins, columns);
    const int size = parka_team_limits_of(own, teams, count_everywhere).size;
    EXPECT_INT(joins, teams.league * (1 + 3 * columns + size * (2 + 3 * columns)));

    const int64_t count = teams.league * (7 * columns + 1);
    int *cells = test_alloc(own, count + 2, sizeof *cells);
    parka_parallel_for(own, teams, visit_rows, columns, cells + 1);
    int *copy = test_alloc(own, count + 2, sizeof *copy);
    parka_parallel_for(own, teams, copy_rows, 7 * columns + 1, cells, copy + 1);
    copy = test_download(own, copy, (size_t)(count + 2) * sizeof *copy);
    for (int64_t k = 0; k < count + 2 && EXPECT_INT(copy[k], k > 1 && k <= count); k++) {
    }
    cells = test_download(own, cells, (size_t)(count + 2) * sizeof *cells);
    for (int64_t k = 0; k < count + 2 && EXPECT_INT(cells[k], k > 0 && k <= count); k++) {
    }
    parka_queue_destroy(own);
  }
}

TEST_ON(ON_MANY_THREADS, sizes_need_not_be_powers_of_two) {
  static const int sizes[] = {3, 24, 33, 100};
  static const int32_t expected[] = {6, 300, 561, 5050};
  for (int k = 0; k < 4; k++) {
    const int count = 3 * sizes[k];
    int32_t *sums = test_alloc(q, count, sizeof *sums);
    parka_parallel_for(q, parka_teams(3, .size = sizes[k]), add_ranks, sums);
    sums = test_download(q, sums, (size_t)count * sizeof *sums);
    for (int t = 0; t < count && EXPECT_INT(sums[t], expected[k]); t++) {
    }
  }
}

TEST(the_automatic_and_largest_sizes_run_and_one_more_does_not) {
  double ones[HEAVY];
  for (int k = 0; k < HEAVY; k++) ones[k] = 1;
  const double *x = test_upload(q, ones, sizeof ones);
  parka_team_policy teams = parka_teams(2, .lanes = 4);
  const parka_team_limits limits = parka_team_limits_of(q, teams, heavy);
  EXPECT(limits.size >= 1 && limits.size <= limits.max_size);
  for (int k = 0; k < 2; k++, teams.size = limits.max_size) {
    double total = 0;
    parka_parallel_reduce(q, teams, heavy, &total, x);
    EXPECT_REAL(total, 2 * 3 * 5 * HEAVY);
  }
  teams.size++;
  double total = 77;
  EXPECT_ERROR(PARKA_ERROR_LIMIT, parka_parallel_reduce(q, teams, heavy, &total, x), "'heavy'",
               number((size_t)teams.size), number((size_t)limits.max_size));
  EXPECT_REAL(total, 77);
}

TEST(launch_bounds_limit_a_gpu_block) {
  const bool is_gpu = parka_space_is_gpu(parka_queue_space(q));
  int32_t size = 0;
  parka_parallel_reduce(q, parka_teams(3), bounded, &size);
  EXPECT(size >= 1 && size <= 96);
  if (is_gpu) EXPECT_INT(parka_team_limits_of(q, parka_teams(3), bounded).max_size, 96);
  int64_t sum = 0;
  parka_parallel_reduce(q, parka_range(0, 3001), bounded_range, &sum);
  EXPECT_INT(sum, 4501500);
}

TEST(barriers_hold_in_a_loop) {
  static const int sizes[] = {0, 1, 4, 7, 32, 70};
  for (int k = 0; k < (parka_queue_space(q) == PARKA_SERIAL ? 2 : 6); k++) {
    const parka_team_policy teams = parka_teams(5, .size = sizes[k], .scratch = 256 * sizeof(int));
    const int size = parka_team_limits_of(q, teams, rotate).size;
    int *out = test_alloc(q, (int64_t)5 * size, sizeof *out);
    parka_parallel_for(q, teams, rotate, out);
    out = test_download(q, out, (size_t)size * 5 * sizeof *out);
    for (int t = 0; t < 5 * size && EXPECT_INT(out[t], (t + 100) % size); t++) {
    }
  }
}

TEST(scratch_is_carved_aligned_and_disjoint) {
  enum { TEAMS = 9 };
  const size_t bytes = parka_scratch_bytes(char, 3) + parka_scratch_bytes(double, 5) +
                       parka_scratch_bytes(cache_line, 1);
  int64_t *offsets = test_alloc(q, (int64_t)3 * TEAMS, sizeof *offsets);
  parka_parallel_for(q, parka_teams(TEAMS, .size = 1, .scratch = bytes), carve, offsets);
  offsets = test_download(q, offsets, sizeof *offsets * 3 * TEAMS);
  for (int t = 0; t < TEAMS; t++, offsets += 3) {
    EXPECT_INT(offsets[0], 0);
    EXPECT(offsets[1] >= 3 && offsets[1] % 8 == 0);
    EXPECT(offsets[2] >= offsets[1] + 40 && offsets[2] % 64 == 0);
    EXPECT((size_t)offsets[2] + 64 <= bytes);
  }
}

static void expect_echo(parka_queue *q, parka_team_policy teams, size_t reduce_scratch) {
  char *out = test_alloc(q, teams.league, 1);
  parka_parallel_for(q, teams, echo_for, teams.scratch, teams.large_scratch, out);
  out = test_download(q, out, (size_t)teams.league);
  int64_t expected = 0;
  for (int64_t t = 0; t < teams.league && EXPECT_INT(out[t], t % 100); t++) expected += t % 100;
  int64_t sum = 0;
  teams.scratch = reduce_scratch;
  parka_parallel_reduce(q, teams, echo_reduce, &sum, teams.scratch, teams.large_scratch);
  EXPECT_INT(sum, expected);
}

TEST(each_team_has_its_own_four_bytes) {
  expect_echo(q, parka_teams(300, .scratch = 4, .large_scratch = 4), 4);
}

TEST_ON(ON_ALL | IS_HUGE, teams_take_turns_with_large_scratch) {
  expect_echo(q, parka_teams(100000, .scratch = 4, .large_scratch = 100000), 4);
}

TEST(the_reported_scratch_limit_runs_and_one_byte_more_does_not) {
  const parka_team_limits for_limits = parka_team_limits_of(q, parka_teams(3), echo_for);
  const size_t for_limit = for_limits.max_scratch;
  const size_t reduce_limit = parka_team_limits_of(q, parka_teams(3), echo_reduce).max_scratch;
  expect_echo(q, parka_teams(3, .scratch = for_limit, .large_scratch = 4), reduce_limit);
  int64_t sum = 0;
  EXPECT_ERROR(
      PARKA_ERROR_LIMIT,
      parka_parallel_for(q, parka_teams(3, .scratch = for_limit + 1), echo_for, 4, 4, nullptr),
      number(for_limit + 1), number(for_limit));
  EXPECT_ERROR(PARKA_ERROR_LIMIT,
               parka_parallel_reduce(q, parka_teams(3, .scratch = reduce_limit + 1), echo_reduce,
                                     &sum, 4, 4),
               number(reduce_limit + 1), number(reduce_limit));
  EXPECT_ERROR(
      PARKA_ERROR_LIMIT,
      parka_parallel_for(q, parka_teams(3, .large_scratch = SIZE_MAX), echo_for, 4, 4, nullptr),
      number(SIZE_MAX), number(for_limits.max_large_scratch));
}

TEST(bad_policies_are_errors) {
  const parka_status bad = PARKA_ERROR_ARGUMENT;
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_teams(-1), rotate, nullptr), "league of -1");
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_teams(1, .size = -2), rotate, nullptr), "size -2");
  EXPECT_ERROR(bad, parka_parallel_for(q, parka_teams(1, .lanes = 3), rotate, nullptr), "3 lanes");
  EXPECT_ERROR(PARKA_ERROR_LIMIT,
               parka_parallel_for(q, parka_teams(1, .lanes = 128), rotate, nullptr),
               "lane count of 128");
  EXPECT_ERROR(bad, parka_team_limits_of(q, parka_teams(1), bounded_range), "not a team kernel");
}
