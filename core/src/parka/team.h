/* Inside a team kernel: a league of teams, of threads, of vector lanes.
 *
 * Code outside a lane loop runs on every lane of a thread, with the same values. On the host a
 * thread has one lane, and the compiler vectorises its inner loops. Inner loops and single sections
 * imply no barrier. Their bodies may `continue`, but not `break` or `return`. */
#ifndef PARKA_TEAM_H
#define PARKA_TEAM_H

#include <parka/check.h>
#include <parka/impl/team_state.h>

#if PARKA_DEVICE_PASS
#include <parka/gpu/team.h>
#else
#include <parka/host/team.h>
#endif

/* This team in its league, this thread in its team, and this lane in its thread. Ranks start at 0.
 */
PARKA_INLINE int64_t parka_league_rank(parka_team team) { return team->league_rank; }
PARKA_INLINE int64_t parka_league_size(parka_team team) { return team->league_size; }
PARKA_INLINE int parka_team_rank(parka_team team) { return team->rank; }
PARKA_INLINE int parka_team_size(parka_team team) { return team->size; }
PARKA_INLINE int parka_lane_rank(parka_team team) { return team->lane; }
PARKA_INLINE int parka_lane_count(parka_team team) { return team->lanes; }

/* Waits for all threads of the team, and makes their writes visible to each other. */
PARKA_INLINE void parka_team_barrier(parka_team team) { parka_impl_team_barrier(team); }

/* The same for the lanes of one thread. */
PARKA_INLINE void parka_lane_barrier(parka_team team) { parka_impl_lane_barrier(team); }

/* The statement that follows runs once per team, or once per thread. */
#define parka_single(team) PARKA_IMPL_WHEN((team)->rank == 0 && (team)->lane == 0)
#define parka_single_lane(team) PARKA_IMPL_WHEN((team)->lane == 0)
#define PARKA_IMPL_WHEN(condition)                                                                 \
  PARKA_IMPL_ONCE_IF(PARKA_IMPL_PASTE(parka_single_, __COUNTER__), condition)
#define PARKA_IMPL_ONCE_IF(flag, condition) for (bool flag = (condition); flag; flag = false)

/* Loops of `int64_t j` over [begin, end), shared among the threads of the team, the lanes of one
 * thread, or all lanes of all threads:
 *
 *   parka_thread_for(team, j, 0, n) { y[j] = 2 * x[j]; } */
#define parka_thread_for(team, j, begin, end)                                                      \
  PARKA_IMPL_INNER_FOR(PARKA_IMPL_THREADS, team, j, begin, end)
#define parka_lane_for(team, j, begin, end)                                                        \
  PARKA_IMPL_INNER_FOR(PARKA_IMPL_LANES, team, j, begin, end)
#define parka_team_for(team, j, begin, end)                                                        \
  PARKA_IMPL_INNER_FOR(PARKA_IMPL_ALL, team, j, begin, end)

/* The same loops with a `(reducer, variable)`. All that share the loop must reach it. It overwrites
 * the variable, the body joins into it, and afterwards all hold the result:
 *
 *   parka_thread_reduce(team, j, 0, n, (parka_sum_f64, sum)) { sum += x[j]; } */
#define parka_thread_reduce(team, j, begin, end, fold)                                             \
  PARKA_IMPL_APPLY(PARKA_IMPL_INNER_REDUCE, PARKA_IMPL_THREADS, team, j, begin, end,               \
                   PARKA_IMPL_UNPACK fold)
#define parka_lane_reduce(team, j, begin, end, fold)                                               \
  PARKA_IMPL_APPLY(PARKA_IMPL_INNER_REDUCE, PARKA_IMPL_LANES, team, j, begin, end,                 \
                   PARKA_IMPL_UNPACK fold)
#define parka_team_reduce(team, j, begin, end, fold)                                               \
  PARKA_IMPL_APPLY(PARKA_IMPL_INNER_REDUCE, PARKA_IMPL_ALL, team, j, begin, end,                   \
                   PARKA_IMPL_UNPACK fold)

/* Scans, whose bodies follow the rules of PARKA_SCAN. Afterwards all hold the total:
 *
 *   parka_thread_scan(team, j, 0, n, (parka_sum_i64, offset), final) {
 *     if (final) start[j] = offset;
 *     offset += count[j];
 *   } */
#define parka_thread_scan(team, j, begin, end, fold, final)                                        \
  PARKA_IMPL_APPLY(PARKA_IMPL_INNER_SCAN, PARKA_IMPL_THREADS, team, j, begin, end,                 \
                   PARKA_IMPL_UNPACK fold, final)
#define parka_lane_scan(team, j, begin, end, fold, final)                                          \
  PARKA_IMPL_APPLY(PARKA_IMPL_INNER_SCAN, PARKA_IMPL_LANES, team, j, begin, end,                   \
                   PARKA_IMPL_UNPACK fold, final)

/* Replaces each thread's variable with the join of all of them, or of those of lower rank. */
#define parka_team_allreduce(team, fold)                                                           \
  PARKA_IMPL_APPLY(PARKA_IMPL_ALLREDUCE, PARKA_IMPL_THREADS, team, PARKA_IMPL_UNPACK fold)
#define parka_team_prefix(team, fold)                                                              \
  PARKA_IMPL_APPLY(PARKA_IMPL_PREFIX, PARKA_IMPL_THREADS, team, PARKA_IMPL_UNPACK fold)

/* Gives the whole team the variable's value in thread `root`, or a thread its first lane's. */
#define parka_team_broadcast(team, variable, root)                                                 \
  PARKA_IMPL_BROADCAST(PARKA_IMPL_THREADS, team, variable, root)
#define parka_lane_broadcast(team, variable)                                                       \
  PARKA_IMPL_BROADCAST(PARKA_IMPL_LANES, team, variable, 0)

/* Copies or sets `count` elements, sharing the work among the team. No barrier follows. */
#define parka_team_copy(team, to, from, count)                                                     \
  do {                                                                                             \
    __typeof__(&*(to)) const parka_to = (to);                                                      \
    const __typeof__(*(to)) *const parka_from = (from);                                            \
    PARKA_IMPL_TEAM_COPY(team, parka_to, parka_from, count);                                       \
  } while (0)
#define parka_team_fill(team, to, value, count)                                                    \
  do {                                                                                             \
    __typeof__(&*(to)) const parka_to = (to);                                                      \
    const __typeof__(*(to)) parka_filler = (value);                                                \
    parka_team_for(team, parka_k, 0, count) {                                                      \
      parka_to[parka_k] = parka_filler;                                                            \
    }                                                                                              \
  } while (0)

/* The next `count` values of `type` from the team's scratch, aligned for the type and not cleared.
 * Every thread makes the same calls and gets the same addresses. A checked build tests that they
 * fit. */
#define parka_scratch(team, type, count)                                                           \
  ((type *)parka_impl_carve(&(team)->scratch, sizeof(type) * (size_t)(count), PARKA_ALIGNOF(type)))
#define parka_large_scratch(team, type, count)                                                     \
  ((type *)parka_impl_carve(&(team)->large_scratch, sizeof(type) * (size_t)(count),                \
                            PARKA_ALIGNOF(type)))

/* What to add to a policy's scratch for one such call, padding included. Scratch starts on a
 * multiple of 64 bytes, so calls in order of falling alignment need no padding. */
#define parka_scratch_bytes(type, count) (sizeof(type) * (size_t)(count) + PARKA_ALIGNOF(type) - 1)

PARKA_INLINE void *parka_impl_carve(parka_impl_arena *arena, size_t bytes, size_t alignment) {
  const size_t known = alignment <= PARKA_IMPL_SCRATCH_ALIGNMENT ? 0 : (size_t)arena->base;
  const size_t start = arena->used + ((0 - known - arena->used) & (alignment - 1));
  arena->used = start + bytes;
  if (PARKA_CHECKED && (bytes > arena->bytes || start > arena->bytes - bytes)) {
    parka_impl_fail_with(PARKA_IMPL_FAILED_SCRATCH, NULL, (int64_t)arena->used,
                         (int64_t)arena->bytes, 0);
    return parka_dummy_cell();
  }
  return arena->base + start;
}

#endif
