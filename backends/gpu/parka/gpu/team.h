/* Teams on a GPU: neighbouring threads take neighbouring iterations of an inner loop. */
#ifndef PARKA_GPU_TEAM_H
#define PARKA_GPU_TEAM_H

#include <parka/gpu/group.h>
#include <parka/impl/team_state.h>

PARKA_INLINE parka_impl_group parka_impl_group_of(parka_team team, parka_impl_level level) {
  if (level == PARKA_IMPL_LANES) {
    __builtin_assume(team->lanes <= parka_vendor_wave);
    return {team->lane, team->lanes, 1};
  }
  return {team->rank * team->lanes + team->lane, team->size * team->lanes,
          level == PARKA_IMPL_THREADS ? team->lanes : 1};
}

PARKA_INLINE void parka_impl_team_barrier(parka_team team) {
  parka_impl_barrier(parka_impl_group_of(team, PARKA_IMPL_ALL));
}

PARKA_INLINE void parka_impl_lane_barrier(parka_team team) {
  parka_impl_barrier(parka_impl_group_of(team, PARKA_IMPL_LANES));
}

/* In a team reduction, a thread's lanes repeat each other's joins except inside lane loops. So all
 * but the first lane drop their value when such a loop starts, and set it aside when it ends. */
struct parka_impl_lane_parts {
  void (*cross)(parka_impl_lane_parts *parts, bool is_start);
};

PARKA_INLINE void parka_impl_cross_loop(parka_team team, parka_impl_level level, bool is_start) {
  if (level != PARKA_IMPL_THREADS && team->lane_parts != nullptr && team->lane != 0)
    team->lane_parts->cross(team->lane_parts, is_start);
}

struct parka_impl_walk {
  int64_t next, end;
  int rank, stride;
  bool open; /* ends the one-pass loop that scopes a macro's variables */
};

PARKA_INLINE parka_impl_walk parka_impl_walk_of(parka_team team, parka_impl_level level,
                                                int64_t begin, int64_t end) {
  const parka_impl_group group = parka_impl_group_of(team, level);
  const int rank = level == PARKA_IMPL_THREADS ? team->rank : group.thread;
  return {begin + rank, end, rank, level == PARKA_IMPL_THREADS ? team->size : group.threads, true};
}

PARKA_INLINE parka_impl_walk parka_impl_start_loop(parka_team team, parka_impl_level level,
                                                   int64_t begin, int64_t end) {
  parka_impl_cross_loop(team, level, true);
  return parka_impl_walk_of(team, level, begin, end);
}

/* The header of a loop that runs once, around an inner loop's own. */
#define PARKA_IMPL_WITH_WALK(level, team, j, first, last)                                          \
  for (parka_impl_walk parka_of_##j = parka_impl_start_loop(team, level, first, last);             \
       parka_of_##j.open; parka_of_##j.open = false, parka_impl_cross_loop(team, level, false))

/* Iterations that a thread starts together, so that their loads overlap. */
enum { PARKA_IMPL_BATCH = 4 };

#define PARKA_IMPL_ALLREDUCE(level, team, reducer, variable)                                       \
  parka_impl_allreduce<PARKA_IMPL_OPS(reducer)>(parka_impl_group_of(team, level), variable)
#define PARKA_IMPL_PREFIX(level, team, reducer, variable)                                          \
  (void)parka_impl_exclusive_scan<PARKA_IMPL_OPS(reducer)>(parka_impl_group_of(team, level),       \
                                                           variable)
#define PARKA_IMPL_BROADCAST(level, team, variable, root)                                          \
  parka_impl_broadcast(parka_impl_group_of(team, level), variable, root)

#define PARKA_IMPL_INNER_FOR(level, team, j, first, last)                                          \
  PARKA_IMPL_WITH_WALK(level, team, j, first, last)                                                \
  PARKA_PRAGMA(unroll 1)                                                                           \
  for (int64_t j = parka_of_##j.next; j < parka_of_##j.end; j += parka_of_##j.stride)

template <class T>
PARKA_INLINE void parka_impl_team_copy(parka_team team, T *to, const T *from, int64_t count) {
  parka_impl_walk walk = parka_impl_walk_of(team, PARKA_IMPL_ALL, 0, count);
  constexpr int batch = sizeof(T) <= 16 ? int{PARKA_IMPL_BATCH} : 1;
  PARKA_PRAGMA(unroll 1)
  for (; walk.next + (batch - 1) * walk.stride < count; walk.next += batch * walk.stride) {
    T values[batch];
    for (int k = 0; k < batch; k++) values[k] = from[walk.next + k * walk.stride];
    for (int k = 0; k < batch; k++) to[walk.next + k * walk.stride] = values[k];
  }
  PARKA_PRAGMA(unroll 1)
  for (; walk.next < count; walk.next += walk.stride) to[walk.next] = from[walk.next];
}
#define PARKA_IMPL_TEAM_COPY parka_impl_team_copy

/* Whole batches first and then single iterations. Unrolling makes `width` a constant in each. */
#define PARKA_IMPL_INNER_REDUCE(level, team, j, first, last, reducer, variable)                    \
  PARKA_IMPL_WITH_WALK(level, team, j, first, last)                                                \
  for (parka_init_##reducer(&(variable)); parka_of_##j.open;                                       \
       parka_of_##j.open = false, PARKA_IMPL_ALLREDUCE(level, team, reducer, variable))            \
    PARKA_UNROLL                                                                                   \
  for (int parka_width_##j = PARKA_IMPL_BATCH; parka_width_##j > 0;                                \
       parka_width_##j -= PARKA_IMPL_BATCH - 1)                                                    \
    PARKA_PRAGMA(unroll 1)                                                                         \
  for (; parka_of_##j.next + (parka_width_##j - 1) * parka_of_##j.stride < parka_of_##j.end;       \
       parka_of_##j.next += parka_width_##j * parka_of_##j.stride)                                 \
    for (PARKA_UNUSED int64_t j = parka_of_##j.next, parka_left_##j = parka_width_##j;             \
         parka_left_##j > 0; parka_left_##j--, j += parka_of_##j.stride)

/* Ends one of a round's two passes. After the first, `value` becomes this iteration's prefix. */
template <class Ops>
PARKA_INLINE void parka_impl_end_pass(parka_impl_group group, bool final,
                                      typename Ops::value &value, typename Ops::value &carry) {
  if (final) {
    value = Ops::identity();
    return;
  }
  auto prefix = carry;
  Ops::join(carry, parka_impl_exclusive_scan<Ops>(group, value));
  Ops::join(prefix, value);
  value = prefix;
}

/* In each round, every member takes at most one iteration. */
#define PARKA_IMPL_INNER_SCAN(level, team, j, first, last, reducer, variable, final)               \
  PARKA_IMPL_WITH_WALK(level, team, j, first, last)                                                \
  for (reducer parka_carry_##j = (parka_init_##reducer(&(variable)), (variable));                  \
       parka_of_##j.next - parka_of_##j.rank < parka_of_##j.end ||                                 \
       ((variable) = parka_carry_##j, false);                                                      \
       parka_of_##j.next += parka_of_##j.stride)                                                   \
    for (bool final = false, parka_more_##j = true; parka_more_##j;                                \
         parka_impl_end_pass<PARKA_IMPL_OPS(reducer)>(parka_impl_group_of(team, level), final,     \
                                                      variable, parka_carry_##j),                  \
              parka_more_##j = !final, final = true)                                               \
      for (int64_t j = parka_of_##j.next, parka_once_##j = j < parka_of_##j.end; parka_once_##j;   \
           parka_once_##j = 0)

#endif
