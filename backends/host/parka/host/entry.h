/* A kernel's host code: the loop of its pattern, around its inlined body.
 *
 * No loop here carries `omp simd` or `ivdep`. With either, gcc and clang let all lanes share a
 * body's local arrays, and give wrong results. They vectorise these loops unaided. */
#ifndef PARKA_HOST_ENTRY_H
#define PARKA_HOST_ENTRY_H

#include <parka/host/array.h>
#include <parka/host/reduce.h>
#include <parka/host/scan.h>
#include <parka/host/team.h>
#include <parka/impl/preprocessor.h>

/* The arguments are copied so that the body's stores cannot alias them. `parka_private` is the
 * work's values again, with the promise that lets an array's elements stay in registers. */
#define PARKA_IMPL_ENTRY(domain, pattern, name, head, rank, reducer, ...)                          \
  PARKA_FUNCTION void parka_host_##name(const void *parka_packed,                                  \
                                        const parka_impl_work *parka_work,                         \
                                        PARKA_UNUSED void *PARKA_RESTRICT parka_private) {         \
    const parka_arguments_##name parka_arguments = *(const parka_arguments_##name *)parka_packed;  \
    PARKA_IMPL##domain##pattern(parka_call_##name, rank, reducer)                                  \
  }                                                                                                \
  static const parka_impl_host_code parka_table_##name = {                                         \
      parka_host_##name, PARKA_VECTOR_BYTES, parka_regroups_##reducer,                             \
      PARKA_IMPL##pattern == PARKA_IMPL_SCAN ? parka_init_##reducer : NULL,                        \
      PARKA_IMPL##pattern == PARKA_IMPL_SCAN ? parka_finish_##reducer : NULL};

/* A .c file leaves its copy of a kernel unused, and so uncompiled, if variants are sure to exist.
 * parka_add_kernels lists their files in a header that is named after the target's list. */
#if defined(PARKA_TARGET) && !defined(PARKA_VARIANT)
#if __has_include(PARKA_IMPL_STRING(PARKA_TARGET.h))
#include PARKA_IMPL_STRING(PARKA_TARGET.h)
#endif
#endif
#ifdef PARKA_IMPL_HAS_VARIANTS
#define PARKA_IMPL_ENTRY_POINTERS(name)                                                            \
  __extension__(PARKA_IMPL_HAS_VARIANTS(__FILE__) ? NULL : &parka_table_##name), NULL
#else
#define PARKA_IMPL_ENTRY_POINTERS(name) &parka_table_##name, NULL
#endif

/* Rows of a few cells, such as coordinates, end sooner than a vector loop starts. A constant bound
 * lets the compiler unroll them instead. */
enum { PARKA_IMPL_SHORT_ROW = 4 };
#define PARKA_IMPL_RANGE_FOR(call, rank, reducer)                                                  \
  if ((rank) == 1 || parka_work->box->extent[(rank) - 1] > PARKA_IMPL_SHORT_ROW) {                 \
    PARKA_IMPL_EACH_CELL(rank) call(PARKA_IMPL_AT_CELL);                                           \
    return;                                                                                        \
  }                                                                                                \
  PARKA_IMPL_EACH_SLAB(parka_slab, rank, parka_work->first, parka_work->last)                      \
  PARKA_IMPL_EACH_ROW(rank)                                                                        \
  for (int64_t parka_j = parka_slab.begin, parka_k = 0;                                            \
       parka_k < PARKA_IMPL_SHORT_ROW && parka_j < parka_slab.end; parka_k++, parka_j++)           \
    call(PARKA_IMPL_AT_CELL);

PARKA_INLINE void parka_impl_enter_team(parka_team team, int64_t league_rank) {
  team->league_rank = league_rank;
  team->scratch.used = 0;
  team->large_scratch.used = 0;
}

/* Runs the statement for each team in [first, last). */
#define PARKA_IMPL_EACH_TEAM(first, last, statement)                                               \
  for (int64_t parka_i = (first), parka_end = (last); parka_i < parka_end; parka_i++) {            \
    parka_impl_enter_team(&parka_self, parka_i);                                                   \
    statement;                                                                                     \
    if (parka_impl_has_scratch(&parka_self)) parka_impl_team_barrier(&parka_self);                 \
  }

/* Constants let the compiler drop every test of the lanes. */
PARKA_INLINE parka_impl_team parka_impl_host_team(const parka_impl_work *work) {
  parka_impl_team team = *work->team;
  team.lane = 0;
  team.lanes = 1;
  return team;
}

#define PARKA_IMPL_TEAM_FOR(call, rank, reducer)                                                   \
  parka_impl_team parka_self = parka_impl_host_team(parka_work);                                   \
  PARKA_IMPL_EACH_TEAM(parka_work->first, parka_work->last,                                        \
                       call(&parka_arguments, NULL, &parka_self))

#define PARKA_IMPL_TEAM_REDUCE(call, rank, reducer)                                                \
  PARKA_IMPL_JOIN_CHUNKS(reducer)                                                                  \
  parka_impl_team parka_self = parka_impl_host_team(parka_work);                                   \
  PARKA_IMPL_EACH_CHUNK(reducer, 1) {                                                              \
    reducer parka_value;                                                                           \
    parka_init_##reducer(&parka_value);                                                            \
    PARKA_IMPL_EACH_TEAM(parka_first, parka_last,                                                  \
                         call(&parka_arguments, NULL, &parka_self, &parka_value))                  \
    PARKA_IMPL_ALLREDUCE(PARKA_IMPL_THREADS, &parka_self, reducer, parka_value);                   \
    if (parka_team_rank(&parka_self) == 0) *parka_slot = parka_value;                              \
  }

#endif
