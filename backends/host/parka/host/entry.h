/* A kernel's host code: the loop of its pattern, around its inlined body.
 *
 * No loop here carries `omp simd` or `ivdep`. With either, gcc and clang let all lanes share a
 * body's local arrays, and give wrong results. They vectorise these loops unaided. */
#ifndef PARKA_HOST_ENTRY_H
#define PARKA_HOST_ENTRY_H

#include <parka/host/team.h>
#include <parka/host/work.h>

/* The arguments are copied so that the body's stores cannot alias them. `parka_private` is the
 * work's values again, with the promise that lets an array's elements stay in registers. */
#define PARKA_IMPL_ENTRY(domain, pattern, name, head, rank, reducer, ...)                          \
  static void parka_host_##name(const void *parka_packed, const parka_impl_work *parka_work,       \
                                PARKA_UNUSED void *PARKA_RESTRICT parka_private) {                 \
    const parka_arguments_##name parka_arguments = *(const parka_arguments_##name *)parka_packed;  \
    PARKA_IMPL##domain##pattern(parka_call_##name, rank, reducer)                                  \
  }                                                                                                \
  static const parka_impl_host_code parka_table_##name = {                                         \
      parka_host_##name,      parka_init_##reducer,     parka_join_##reducer,                      \
      parka_finish_##reducer, parka_regroups_##reducer, PARKA_VECTOR_BYTES};

#define PARKA_IMPL_ENTRY_POINTERS(name) &parka_table_##name, NULL

/* Loop headers: over the rows that have cells in [first, last), and over the rest of one. */
#define PARKA_IMPL_EACH_ROW(rank, first, last)                                                     \
  for (parka_impl_row parka_row = parka_impl_first_row(parka_work->box, rank, first, last);        \
       parka_row.open; parka_row.open = parka_impl_next_row(&parka_row, parka_work->box, rank))
#define PARKA_IMPL_REST_OF_ROW for (; parka_row.begin < parka_row.end; parka_row.begin++)
#define PARKA_IMPL_EACH_CELL(rank, first, last)                                                    \
  PARKA_IMPL_EACH_ROW(rank, first, last) PARKA_IMPL_REST_OF_ROW
#define PARKA_IMPL_AT_CELL &parka_arguments, parka_row.outer, parka_row.begin

/* A loop header over the chunks, with `parka_slot` at the chunk's value. */
#define PARKA_IMPL_EACH_CHUNK(reducer)                                                             \
  reducer *parka_slot = (reducer *)parka_work->values;                                             \
  for (int64_t parka_first = parka_work->first, parka_last;                                        \
       (parka_last = parka_impl_chunk_end(parka_work, parka_first)) > parka_first;                 \
       parka_first = parka_last, parka_slot++)

#define PARKA_IMPL_RANGE_FOR(call, rank, reducer)                                                  \
  PARKA_IMPL_EACH_CELL(rank, parka_work->first, parka_work->last) { call(PARKA_IMPL_AT_CELL); }

/* The second pass of a reduction: a fixed tree over the chunks' values. */
#define PARKA_IMPL_JOIN_CHUNKS(reducer)                                                            \
  if (parka_work->final) {                                                                         \
    reducer *const parka_parts = (reducer *)parka_work->values;                                    \
    const int64_t parka_chunks = parka_work->rows;                                                 \
    for (int64_t parka_step = 1; parka_step < parka_chunks; parka_step *= 2)                       \
      for (int64_t parka_k = parka_step; parka_k < parka_chunks; parka_k += 2 * parka_step)        \
        parka_join_##reducer(&parka_parts[parka_k - parka_step], &parka_parts[parka_k]);           \
    return;                                                                                        \
  }

/* A reducer that selects one of its parts seldom changes its value. So its lanes start afresh for
 * each group, and are folded only if one of them may win. Joining a part twice does it no harm, so
 * its value also carries over from chunk to chunk. */
#define PARKA_IMPL_RANGE_REDUCE(call, rank, reducer)                                               \
  PARKA_IMPL_JOIN_CHUNKS(reducer)                                                                  \
  enum { parka_count = parka_lane_count_##reducer, parka_selects = parka_selects_##reducer };      \
  const bool parka_grouped = parka_count > 1 && parka_work->chunk >= parka_count &&                \
                             parka_work->box->extent[(rank)-1] >= parka_count;                     \
  reducer parka_value;                                                                             \
  if (parka_selects) parka_init_##reducer(&parka_value);                                           \
  PARKA_IMPL_EACH_CHUNK(reducer) {                                                                 \
    if (!parka_selects) parka_init_##reducer(&parka_value);                                        \
    parka_lanes_##reducer parka_lanes;                                                             \
    if (!parka_selects && parka_grouped) PARKA_IMPL_CLEAR_LANES(reducer, &parka_lanes);            \
    PARKA_IMPL_EACH_ROW(rank, parka_first, parka_last) {                                           \
      for (; parka_grouped && parka_row.end - parka_row.begin >= parka_count;                      \
           parka_row.begin += parka_count) {                                                       \
        parka_lanes_##reducer parka_fresh;                                                         \
        int64_t parka_rivals = 0;                                                                  \
        for (int64_t parka_lane = 0; parka_lane < parka_count; parka_lane++) {                     \
          reducer parka_part;                                                                      \
          if (parka_selects)                                                                       \
            parka_init_##reducer(&parka_part);                                                     \
          else                                                                                     \
            parka_part = parka_get_##reducer(&parka_lanes, parka_lane);                            \
          call(PARKA_IMPL_AT_CELL + parka_lane, &parka_part);                                      \
          parka_put_##reducer(parka_selects ? &parka_fresh : &parka_lanes, parka_lane,             \
                              parka_part);                                                         \
          parka_rivals += parka_may_win_##reducer(&parka_part, &parka_value);                      \
        }                                                                                          \
        if (parka_selects && __builtin_expect(parka_rivals != 0, 0))                               \
          PARKA_IMPL_JOIN_LANES(reducer, &parka_value, &parka_fresh);                              \
      }                                                                                            \
      PARKA_IMPL_REST_OF_ROW { call(PARKA_IMPL_AT_CELL, &parka_value); }                           \
    }                                                                                              \
    if (!parka_selects && parka_grouped)                                                           \
      PARKA_IMPL_JOIN_LANES(reducer, &parka_value, &parka_lanes);                                  \
    *parka_slot = parka_value;                                                                     \
  }

#define PARKA_IMPL_JOIN_LANES(reducer, value, lanes)                                               \
  do {                                                                                             \
    const reducer parka_folded = PARKA_IMPL_FOLD_LANES(reducer, lanes);                            \
    parka_join_##reducer(value, &parka_folded);                                                    \
  } while (0)

/* The first pass fills one chunk's array. The second joins elements [first, last) of all arrays. */
#define PARKA_IMPL_RANGE_REDUCE_ARRAY(call, rank, reducer)                                         \
  reducer *const parka_values = (reducer *)parka_private;                                          \
  if (parka_work->final) {                                                                         \
    for (int64_t parka_k = parka_work->first; parka_k < parka_work->last; parka_k++) {             \
      reducer parka_value;                                                                         \
      parka_init_##reducer(&parka_value);                                                          \
      for (int64_t parka_r = 0; parka_r < parka_work->rows; parka_r++)                             \
        parka_join_##reducer(&parka_value, &parka_values[parka_r * parka_work->stride + parka_k]); \
      parka_finish_##reducer((parka_result_of_##reducer *)parka_work->result + parka_k,            \
                             &parka_value);                                                        \
    }                                                                                              \
    return;                                                                                        \
  }                                                                                                \
  for (int64_t parka_k = 0; parka_k < parka_work->length; parka_k++)                               \
    parka_init_##reducer(&parka_values[parka_k]);                                                  \
  PARKA_IMPL_EACH_CELL(rank, parka_work->first, parka_work->last) {                                \
    call(PARKA_IMPL_AT_CELL, parka_values);                                                        \
  }

/* The second pass adds elements [first, last) of the private bins to the user's. */
#define PARKA_IMPL_RANGE_SCATTER(call, rank, reducer)                                              \
  if (parka_work->final) {                                                                         \
    for (int64_t parka_r = 0; parka_r < parka_work->rows; parka_r++)                               \
      for (int64_t parka_k = parka_work->first, parka_end = parka_work->last; parka_k < parka_end; \
           parka_k++)                                                                              \
        parka_join_##reducer((reducer *)parka_work->result + parka_k,                              \
                             (reducer *)parka_work->values + parka_r * parka_work->stride +        \
                                 parka_k);                                                         \
    return;                                                                                        \
  }                                                                                                \
  const parka_bins_of_##reducer parka_bins = {(reducer *)parka_work->values, parka_work->length,   \
                                              parka_work->shared};                                 \
  PARKA_IMPL_EACH_CELL(rank, parka_work->first, parka_work->last) {                                \
    call(PARKA_IMPL_AT_CELL, parka_bins);                                                          \
  }

#define PARKA_IMPL_RANGE_SCAN(call, rank, reducer)                                                 \
  PARKA_IMPL_EACH_CHUNK(reducer) {                                                                 \
    reducer parka_value = *parka_slot;                                                             \
    if (parka_work->final) {                                                                       \
      PARKA_IMPL_EACH_CELL(rank, parka_first, parka_last) {                                        \
        call(PARKA_IMPL_AT_CELL, &parka_value, true);                                              \
      }                                                                                            \
    } else {                                                                                       \
      if (!parka_regroups_##reducer && sizeof(reducer) <= 16)                                      \
        PARKA_IMPL_JOIN_QUARTERS(call, reducer);                                                   \
      PARKA_IMPL_EACH_CELL(rank, parka_first, parka_last) {                                        \
        call(PARKA_IMPL_AT_CELL, &parka_value, false);                                             \
      }                                                                                            \
    }                                                                                              \
    *parka_slot = parka_value;                                                                     \
  }

/* A chunk's total is one chain of joins, each of which waits for the last. Its quarters make four
 * chains that overlap, and still join in order. This leaves `parka_first` at the few cells over. */
#define PARKA_IMPL_JOIN_QUARTERS(call, reducer)                                                    \
  do {                                                                                             \
    const int64_t parka_quarter = (parka_last - parka_first) / 4;                                  \
    const int64_t parka_begin = parka_work->box->begin[0] + parka_first;                           \
    reducer parka_parts[4];                                                                        \
    for (int parka_q = 0; parka_q < 4; parka_q++) parka_init_##reducer(&parka_parts[parka_q]);     \
    for (int64_t parka_i = parka_begin; parka_i < parka_begin + parka_quarter; parka_i++)          \
      for (int parka_q = 0; parka_q < 4; parka_q++)                                                \
        call(&parka_arguments, NULL, parka_i + parka_q * parka_quarter, &parka_parts[parka_q],     \
             false);                                                                               \
    for (int parka_q = 0; parka_q < 4; parka_q++)                                                  \
      parka_join_##reducer(&parka_value, &parka_parts[parka_q]);                                   \
    parka_first += 4 * parka_quarter;                                                              \
  } while (0)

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
  PARKA_IMPL_EACH_CHUNK(reducer) {                                                                 \
    reducer parka_value;                                                                           \
    parka_init_##reducer(&parka_value);                                                            \
    PARKA_IMPL_EACH_TEAM(parka_first, parka_last,                                                  \
                         call(&parka_arguments, NULL, &parka_self, &parka_value))                  \
    PARKA_IMPL_ALLREDUCE(PARKA_IMPL_THREADS, &parka_self, reducer, parka_value);                   \
    if (parka_team_rank(&parka_self) == 0) *parka_slot = parka_value;                              \
  }

#endif
