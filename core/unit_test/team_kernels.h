#include <parka/kernel.h>

PARKA_TEAM_FOR(add_ranks, team, (int32_t *, sums)) {
  int32_t sum = parka_team_rank(team) + 1;
  parka_team_allreduce(team, (parka_sum_i32, sum));
  parka_single_lane(team) {
    sums[parka_league_rank(team) * parka_team_size(team) + parka_team_rank(team)] = sum;
  }
}

/* Each thread counts the ways in which it finds the team's collectives wrong. */
PARKA_TEAM_REDUCE(try_collectives, team, (parka_sum_i64, wrong), (int64_t, begin), (int64_t, end)) {
  const int64_t count = end - begin;
  const int64_t offset = parka_league_size(team) - parka_league_rank(team);
  const int64_t expected = count * (begin + end - 1) / 2 + count * offset;
  const int rank = parka_team_rank(team);
  int64_t sum = 77;
  int64_t faults = 0;
  parka_thread_reduce(team, j, begin, end, (parka_sum_i64, sum)) {
    sum += j + offset;
  }
  faults += sum != expected;
  parka_lane_reduce(team, j, begin, end, (parka_sum_i64, sum)) {
    sum += j + offset + rank;
  }
  faults += sum != expected + count * rank;
  parka_team_reduce(team, j, begin, end, (parka_sum_i64, sum)) {
    if (j == 0) continue;
    sum += j;
  }
  faults += sum != expected - count * offset;

  parka_minloc_i32 best;
  parka_thread_reduce(team, j, begin, end, (parka_minloc_i32, best)) {
    parka_min_at(&best, j > begin ? 1 : 2, j);
  }
  faults += count > 1 && (best.value != 1 || best.index != begin + 1);

  parka_thread_scan(team, j, begin, end, (parka_sum_i64, sum), final) {
    faults += final && sum != (j - begin) * (begin + j - 1) / 2;
    sum += j;
  }
  faults += sum != expected - count * offset;
  parka_lane_scan(team, j, begin, end, (parka_sum_i64, sum), final) {
    sum += rank + 1;
    faults += final && sum != (j - begin + 1) * (rank + 1);
  }
  faults += sum != count * (rank + 1);

  sum = rank;
  parka_team_prefix(team, (parka_sum_i64, sum));
  faults += sum != (int64_t)rank * (rank - 1) / 2;
  double shared = rank;
  parka_team_broadcast(team, shared, parka_team_size(team) - 1);
  faults += shared != parka_team_size(team) - 1;
  parka_single_lane(team) {
    shared = -rank;
  }
  parka_lane_broadcast(team, shared);
  faults += shared != -rank;

  int64_t all_lanes;
  parka_lane_reduce(team, l, 0, parka_lane_count(team), (parka_sum_i64, all_lanes)) {
    all_lanes += faults;
  }
  *wrong += all_lanes;
}

/* Rows of `columns` cells per team, which each kind of loop and section visits once. */
PARKA_TEAM_FOR(visit_rows, team, (int64_t, columns), (int *, cells)) {
  int *row = cells + parka_league_rank(team) * (7 * columns + 1);
  parka_thread_for(team, i, -2, 3) {
    parka_lane_for(team, j, 0, columns) {
      row[(i + 2) * columns + j] += 1;
    }
  }
  parka_team_for(team, j, 5 * columns, 6 * columns) {
    row[j] += 1;
  }
  parka_thread_for(team, j, 6 * columns, 7 * columns) {
    parka_single_lane(team) {
      row[j] += 1;
    }
  }
  parka_single(team) {
    row[7 * columns] += 1;
  }
}

/* Adds 1 + 3 columns for each team, and 2 + 3 columns for each thread, in every place that can
 * join. */
PARKA_TEAM_REDUCE(count_everywhere, team, (parka_sum_i64, count), (int64_t, columns)) {
  *count += 1;
  parka_team_for(team, j, 0, columns) {
    *count += 1;
  }
  parka_thread_for(team, j, 0, columns) {
    *count += 1;
  }
  parka_lane_for(team, j, 0, columns) {
    *count += 1;
  }
  int64_t n = columns;
  parka_lane_reduce(team, j, 0, n, (parka_sum_i64, n)) {
    n += 1;
    *count += 1;
  }
  parka_lane_scan(team, j, 0, n, (parka_sum_i64, n), final) {
    n += 1;
    *count += final;
  }
  *count += 1;
  parka_single(team) {
    *count += 1 + n;
  }
}

PARKA_TEAM_FOR(copy_rows, team, (int64_t, columns), (const int *, from), (int *, to)) {
  const int64_t first = parka_league_rank(team) * columns;
  parka_team_copy(team, to + first, from + first, columns);
}

enum { HEAVY = 40 };

PARKA_TEAM_REDUCE(heavy, team, (parka_sum_f64, total), (const double *, x)) {
  double state[HEAVY];
  for (int k = 0; k < HEAVY; k++) state[k] = x[k];
  double outer;
  parka_thread_reduce(team, i, 0, 3, (parka_sum_f64, outer)) {
    double inner;
    parka_lane_reduce(team, j, 0, 5, (parka_sum_f64, inner)) {
      PARKA_UNROLL
      for (int k = 0; k < HEAVY; k++) {
        state[k] *= state[(k + 1) % HEAVY];
        inner += state[k];
      }
    }
    outer += inner;
  }
  parka_single(team) {
    *total += outer;
  }
}

PARKA_TEAM_REDUCE(parka_bounded(bounded, 96, 2), team, (parka_max_i32, size)) {
  *size = parka_max(*size, parka_team_size(team));
}

PARKA_REDUCE(parka_bounded(bounded_range, 48, 1), i, (parka_sum_i64, sum)) { *sum += i; }

PARKA_TEAM_FOR(rotate, team, (int *, out)) {
  const int size = parka_team_size(team);
  const int rank = parka_team_rank(team);
  int *ring = parka_scratch(team, int, size);
  ring[rank] = rank;
  parka_team_barrier(team);
  for (int turn = 0; turn < 100; turn++) {
    const int next = ring[(rank + 1) % size];
    parka_team_barrier(team);
    ring[rank] = next;
    parka_team_barrier(team);
  }
  out[parka_league_rank(team) * size + rank] = ring[rank];
}

typedef struct __attribute__((aligned(64))) cache_line {
  char bytes[64];
} cache_line;

PARKA_TEAM_FOR(carve, team, (int64_t *, offsets)) {
  const char *chars = parka_scratch(team, char, 3);
  const double *doubles = parka_scratch(team, double, 5);
  const cache_line *line = parka_scratch(team, cache_line, 1);
  parka_single(team) {
    int64_t *own = offsets + 3 * parka_league_rank(team);
    own[0] = (int64_t)((size_t)chars % 64);
    own[1] = (const char *)doubles - chars;
    own[2] = line->bytes - chars;
  }
}

/* Passes the team's number through the last bytes of both kinds of scratch. */
PARKA_FUNCTION char echo(parka_team team, size_t bytes, size_t large_bytes) {
  char *fast = parka_scratch(team, char, bytes) + bytes - 4;
  char *large = parka_large_scratch(team, char, large_bytes) + large_bytes - 4;
  parka_team_fill(team, large, (char)(parka_league_rank(team) % 100), 4);
  parka_team_barrier(team);
  parka_team_copy(team, fast, large, 4);
  parka_team_barrier(team);
  return fast[3];
}

PARKA_TEAM_FOR(echo_for, team, (size_t, bytes), (size_t, large_bytes), (char *, out)) {
  const char heard = echo(team, bytes, large_bytes);
  parka_single(team) {
    out[parka_league_rank(team)] = heard;
  }
}

PARKA_TEAM_REDUCE(echo_reduce, team, (parka_sum_i64, sum), (size_t, bytes), (size_t, large_bytes)) {
  const char heard = echo(team, bytes, large_bytes);
  parka_single(team) {
    *sum += heard;
  }
}
