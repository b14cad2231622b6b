/* Teams on the host: each thread takes one contiguous share of an inner loop. */
#ifndef PARKA_HOST_TEAM_H
#define PARKA_HOST_TEAM_H

#include <parka/host/lanes.h>
#include <parka/impl/team_state.h>

PARKA_BEGIN_C
/* Collectives of a team larger than one. All its threads must call them. */
PARKA_API void parka_impl_crew_barrier(struct parka_impl_crew *crew);
/* Joins the `value` of the first `count` threads into `into`, in order of rank. */
PARKA_API void parka_impl_crew_fold(struct parka_impl_crew *crew, int rank, void *value, int count,
                                    void (*join)(void *, const void *), void *into);
PARKA_API void parka_impl_crew_broadcast(struct parka_impl_crew *crew, int rank, void *value,
                                         size_t bytes, int root);
PARKA_END_C

PARKA_INLINE void parka_impl_team_barrier(parka_team team) {
  if (team->size > 1) parka_impl_crew_barrier(team->crew);
}

PARKA_INLINE void parka_impl_lane_barrier(PARKA_UNUSED parka_team team) {}

PARKA_INLINE bool parka_impl_is_shared(parka_team team, parka_impl_level level) {
  return level != PARKA_IMPL_LANES && __builtin_expect(team->size > 1, 0);
}

typedef struct parka_impl_share {
  int64_t begin, end;
  bool open; /* ends the one-pass loops that scope a macro's variables */
} parka_impl_share;

/* Part `rank` of `parts` nearly equal ones. */
PARKA_INLINE parka_impl_share parka_impl_split(int64_t begin, int64_t end, int rank, int parts) {
  const int64_t each = (end - begin) / parts, extra = (end - begin) % parts;
  const int64_t first = begin + rank * each + (rank < extra ? rank : extra);
  const parka_impl_share share = {first, first + each + (rank < extra), true};
  return share;
}

PARKA_INLINE parka_impl_share parka_impl_share_of(parka_team team, parka_impl_level level,
                                                  int64_t begin, int64_t end) {
  const parka_impl_share whole = {begin, end, true};
  if (!parka_impl_is_shared(team, level) || end < begin) return whole;
  return parka_impl_split(begin, end, team->rank, team->size);
}

#ifdef __cplusplus
#define PARKA_IMPL_EXPECT_VALUE(reducer, variable) (void)static_cast<reducer *>(&(variable))
#else
#define PARKA_IMPL_EXPECT_VALUE(reducer, variable)                                                 \
  _Static_assert(_Generic(&(variable), reducer *: 1, default: 0),                                  \
                 #variable " does not have the type of reducer " #reducer)
#endif

/* The collectives work on copies: were the variable's address to escape, it would stay in memory
 * throughout the loop. */
#define PARKA_IMPL_FOLD_RANKS(level, team, reducer, variable, count)                               \
  __extension__({                                                                                  \
    reducer parka_own = (variable), parka_joined;                                                  \
    parka_init_##reducer(&parka_joined);                                                           \
    parka_impl_crew_fold((team)->crew, (team)->rank, &parka_own, count, parka_join_##reducer,      \
                         &parka_joined);                                                           \
    (variable) = parka_joined;                                                                     \
  })

#define PARKA_IMPL_ALLREDUCE(level, team, reducer, variable)                                       \
  __extension__({                                                                                  \
    PARKA_IMPL_EXPECT_VALUE(reducer, variable);                                                    \
    if (parka_impl_is_shared(team, level))                                                         \
      PARKA_IMPL_FOLD_RANKS(level, team, reducer, variable, (team)->size);                         \
  })

#define PARKA_IMPL_PREFIX(level, team, reducer, variable)                                          \
  __extension__({                                                                                  \
    PARKA_IMPL_EXPECT_VALUE(reducer, variable);                                                    \
    if (parka_impl_is_shared(team, level))                                                         \
      PARKA_IMPL_FOLD_RANKS(level, team, reducer, variable, (team)->rank);                         \
    else                                                                                           \
      parka_init_##reducer(&(variable));                                                           \
  })

#define PARKA_IMPL_BROADCAST(level, team, variable, root)                                          \
  __extension__({                                                                                  \
    if (parka_impl_is_shared(team, level)) {                                                       \
      __typeof__(variable) parka_own = (variable);                                                 \
      parka_impl_crew_broadcast((team)->crew, (team)->rank, &parka_own, sizeof parka_own, root);   \
      (variable) = parka_own;                                                                      \
    }                                                                                              \
  })

#define PARKA_IMPL_INNER_FOR(level, team, j, first, last)                                          \
  for (parka_impl_share parka_of_##j = parka_impl_share_of(team, level, first, last);              \
       parka_of_##j.open; parka_of_##j.open = false)                                               \
    for (int64_t j = parka_of_##j.begin; j < parka_of_##j.end; j++)

#define PARKA_IMPL_TEAM_COPY(team, to, from, count)                                                \
  parka_team_for(team, parka_k, 0, count) (to)[parka_k] = (from)[parka_k]

/* The body stands here once, yet whole groups of lanes and the tail need different loops around it.
 * So a loop of two passes holds both, and unrolling it makes `tail` a constant in each copy. The
 * lanes are cleared, filled and folded under one test, which keeps them in registers. */
#define PARKA_IMPL_INNER_REDUCE(level, team, j, first, last, reducer, variable)                    \
  for (parka_impl_share parka_of_##j = parka_impl_share_of(team, level, first, last);              \
       parka_of_##j.open;                                                                          \
       parka_of_##j.open = false, PARKA_IMPL_ALLREDUCE(level, team, reducer, variable))            \
    PARKA_UNROLL                                                                                   \
  for (int parka_tail_##j = (parka_init_##reducer(&(variable)), 0); parka_tail_##j < 2;            \
       parka_tail_##j++)                                                                           \
    for (bool parka_runs_##j = parka_tail_##j || (parka_lane_count_##reducer > 1 &&                \
                                                  parka_of_##j.end - parka_of_##j.begin >=         \
                                                      parka_lane_count_##reducer);                 \
         parka_runs_##j; parka_runs_##j = false)                                                   \
      for (parka_lanes_##reducer parka_sums_##j,                                                   \
           *parka_open_##j =                                                                       \
               ((void)(parka_tail_##j || (PARKA_IMPL_CLEAR_LANES(reducer, &parka_sums_##j), 1)),   \
                &parka_sums_##j);                                                                  \
           parka_open_##j;                                                                         \
           (void)(parka_tail_##j ||                                                                \
                  ((variable) = PARKA_IMPL_FOLD_LANES(reducer, &parka_sums_##j), 1)),              \
           parka_open_##j = NULL)                                                                  \
        for (const int parka_width_##j = parka_tail_##j ? 1 : parka_lane_count_##reducer;          \
             parka_of_##j.end - parka_of_##j.begin >= parka_width_##j;                             \
             parka_of_##j.begin += parka_width_##j)                                                \
          for (int parka_in_##j = 0; parka_in_##j < parka_width_##j; parka_in_##j++)               \
            for (PARKA_UNUSED int64_t                                                              \
                     j = parka_of_##j.begin + parka_in_##j,                                        \
                     parka_once_##j =                                                              \
                         parka_tail_##j ||                                                         \
                         ((variable) = parka_get_##reducer(&parka_sums_##j, parka_in_##j), 1);     \
                 parka_once_##j;                                                                   \
                 parka_once_##j =                                                                  \
                     !parka_tail_##j &&                                                            \
                     (parka_put_##reducer(&parka_sums_##j, parka_in_##j, variable), 0))

/* A thread that shares the loop first joins its own share, to learn where the others start. */
#define PARKA_IMPL_INNER_SCAN(level, team, j, first, last, reducer, variable, final)               \
  for (parka_impl_share parka_of_##j = parka_impl_share_of(team, level, first, last);              \
       parka_of_##j.open;                                                                          \
       parka_of_##j.open = false, PARKA_IMPL_BROADCAST(level, team, variable, (team)->size - 1))   \
    for (bool final = (parka_init_##reducer(&(variable)), !parka_impl_is_shared(team, level)),     \
              parka_more_##j = true;                                                               \
         parka_more_##j;                                                                           \
         parka_more_##j = !final && (PARKA_IMPL_PREFIX(level, team, reducer, variable), true),     \
              final = true)                                                                        \
      for (int64_t j = parka_of_##j.begin; j < parka_of_##j.end; j++)

#endif
