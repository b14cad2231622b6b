/* A reduction's host code: a value for each chunk, and then a fixed tree over those. */
#ifndef PARKA_HOST_REDUCE_H
#define PARKA_HOST_REDUCE_H

#include <parka/host/cells.h>
#include <parka/host/lanes.h>

/* Takes the rows that run together off the slab: a multiple of PARKA_IMPL_BAND, or the last few.
 * Short rows take more, as starting a band costs as much as several of them. */
PARKA_INLINE parka_impl_slab parka_impl_take_band(parka_impl_slab *slab, int rank) {
  parka_impl_slab band = *slab;
  const int64_t most = band.end - band.begin < 32 ? 8 * PARKA_IMPL_BAND : PARKA_IMPL_BAND;
  if (band.rows > PARKA_IMPL_BAND)
    band.rows = band.rows < most ? band.rows & -PARKA_IMPL_BAND : most;
  parka_impl_skip_rows(slab, rank, band.rows);
  return band;
}

#define PARKA_IMPL_JOIN_CHUNKS(reducer)                                                            \
  if (parka_work->pass == PARKA_IMPL_JOIN_VALUES) {                                                \
    reducer *const parka_parts = (reducer *)parka_work->values;                                    \
    const int64_t parka_chunks = parka_work->rows;                                                 \
    if (parka_chunks == 0) parka_init_##reducer(parka_parts);                                      \
    for (int64_t parka_step = 1; parka_step < parka_chunks; parka_step *= 2)                       \
      for (int64_t parka_k = parka_step; parka_k < parka_chunks; parka_k += 2 * parka_step)        \
        parka_join_##reducer(&parka_parts[parka_k - parka_step], &parka_parts[parka_k]);           \
    parka_finish_##reducer(parka_work->result, parka_parts);                                       \
    return;                                                                                        \
  }

/* A reducer brings a loop of its own by defining PARKA_IMPL_OWN_LOOP_<reducer> as `~, loop`. */
#define PARKA_IMPL_RANGE_REDUCE(call, rank, reducer)                                               \
  PARKA_IMPL_SECOND(PARKA_IMPL_OWN_LOOP_##reducer, PARKA_IMPL_REDUCE_IN_LANES)(call, rank, reducer)

/* Where a join selects one of its sides, most lanes need no fold: they all lose to `parka_bar`, the
 * best that this thread has folded so far, and so cannot be in the result. */
#define PARKA_IMPL_REDUCE_IN_LANES(call, rank, reducer)                                            \
  PARKA_IMPL_JOIN_CHUNKS(reducer)                                                                  \
  enum {                                                                                           \
    parka_count = parka_lane_count_##reducer,                                                      \
    parka_selects = parka_selects_##reducer != (int)PARKA_IMPL_COMBINES,                           \
    parka_afresh = parka_selects_##reducer == (int)PARKA_IMPL_SELECTS_LOCATION,                    \
    parka_keeps_lanes = parka_count > 1 && !parka_afresh                                           \
  };                                                                                               \
  reducer parka_bar;                                                                               \
  if (parka_selects) parka_init_##reducer(&parka_bar);                                             \
  PARKA_IMPL_EACH_CHUNK(reducer, 1) {                                                              \
    reducer parka_value;                                                                           \
    parka_init_##reducer(&parka_value);                                                            \
    parka_lanes_##reducer parka_lanes;                                                             \
    PARKA_IMPL_SECOND(PARKA_IMPL_CHUNK_OF_RANK_##rank, PARKA_IMPL_CHUNK_OF_BOX)(call, rank,        \
                                                                                reducer);          \
    *parka_slot = parka_value;                                                                     \
  }

/* The lanes are cleared, filled and folded under one test, which keeps them in registers. */
#define PARKA_IMPL_CHUNK_OF_RANK_1 ~, PARKA_IMPL_CHUNK_OF_RANGE
#define PARKA_IMPL_CHUNK_OF_RANGE(call, rank, reducer)                                             \
  parka_impl_slab parka_slab = parka_impl_first_slab(parka_work->box, 1, parka_first, parka_last); \
  reducer parka_of_lanes;                                                                          \
  if (parka_keeps_lanes) parka_init_##reducer(&parka_of_lanes);                                    \
  if (parka_count > 1 && parka_slab.end - parka_slab.begin >= parka_count) {                       \
    if (parka_keeps_lanes) PARKA_IMPL_CLEAR_LANES(reducer, &parka_lanes);                          \
    PARKA_IMPL_JOIN_ALONG_ROWS(call, rank, reducer)                                                \
    if (parka_keeps_lanes) PARKA_IMPL_JOIN_LANES(reducer, &parka_of_lanes, &parka_lanes);          \
  }                                                                                                \
  PARKA_IMPL_JOIN_ONE_BY_ONE(call, rank)                                                           \
  if (parka_keeps_lanes) parka_join_##reducer(&parka_value, &parka_of_lanes)

#define PARKA_IMPL_CHUNK_OF_BOX(call, rank, reducer)                                               \
  const bool parka_has_lanes = parka_count > 1 && parka_work->chunk >= parka_count;                \
  if (parka_keeps_lanes && parka_has_lanes) PARKA_IMPL_CLEAR_LANES(reducer, &parka_lanes);         \
  PARKA_IMPL_EACH_SLAB(parka_whole, rank, parka_first, parka_last)                                 \
  while (parka_whole.rows > 0) {                                                                   \
    parka_impl_slab parka_slab = parka_impl_take_band(&parka_whole, rank);                         \
    if (parka_has_lanes && parka_slab.end - parka_slab.begin >= parka_count) {                     \
      PARKA_IMPL_JOIN_ALONG_ROWS(call, rank, reducer)                                              \
      if (parka_slab.begin == parka_slab.end) continue;                                            \
    }                                                                                              \
    if (parka_keeps_lanes && parka_has_lanes && parka_slab.rows >= PARKA_IMPL_BAND) {              \
      PARKA_IMPL_JOIN_ACROSS_ROWS(call, rank, reducer)                                             \
      continue;                                                                                    \
    }                                                                                              \
    PARKA_IMPL_JOIN_ONE_BY_ONE(call, rank)                                                         \
  }                                                                                                \
  if (parka_keeps_lanes && parka_has_lanes)                                                        \
  PARKA_IMPL_JOIN_LANES(reducer, &parka_value, &parka_lanes)

/* Takes from the band the columns that make whole groups of lanes, of which there must be one.
 * Locations are slow to join, so their lanes start afresh for each group. */
#define PARKA_IMPL_JOIN_ALONG_ROWS(call, rank, reducer)                                            \
  const int64_t parka_rest =                                                                       \
      parka_slab.end - ((parka_slab.end - parka_slab.begin) & (parka_count - 1));                  \
  PARKA_IMPL_EACH_ROW(rank) {                                                                      \
    int64_t parka_j = parka_slab.begin;                                                            \
    do {                                                                                           \
      parka_lanes_##reducer parka_fresh;                                                           \
      for (int64_t parka_lane = 0; parka_lane < parka_count; parka_lane++) {                       \
        reducer parka_part;                                                                        \
        if (parka_afresh)                                                                          \
          parka_init_##reducer(&parka_part);                                                       \
        else                                                                                       \
          parka_part = parka_get_##reducer(&parka_lanes, parka_lane);                              \
        call(PARKA_IMPL_AT_CELL + parka_lane, &parka_part);                                        \
        parka_put_##reducer(parka_afresh ? &parka_fresh : &parka_lanes, parka_lane, parka_part);   \
      }                                                                                            \
      if (parka_afresh) PARKA_IMPL_JOIN_LANES(reducer, &parka_value, &parka_fresh);                \
    } while ((parka_j += parka_count) < parka_rest);                                               \
  }                                                                                                \
  parka_slab.begin = parka_rest;

/* In the columns that are too few for a group, neighbouring rows get a lane each. */
#define PARKA_IMPL_JOIN_ACROSS_ROWS(call, rank, reducer)                                           \
  PARKA_IMPL_EACH_COLUMN for (int64_t parka_r = 0; parka_r < parka_slab.rows;                      \
                              parka_r += PARKA_IMPL_BAND) {                                        \
    for (int64_t parka_lane = 0; parka_lane < PARKA_IMPL_BAND; parka_lane++) {                     \
      parka_impl_slab parka_row = parka_slab;                                                      \
      parka_impl_skip_rows(&parka_row, rank, parka_r + parka_lane);                                \
      reducer parka_part = parka_get_##reducer(&parka_lanes, parka_lane);                          \
      call(PARKA_IMPL_AT_CELL, &parka_part);                                                       \
      parka_put_##reducer(&parka_lanes, parka_lane, parka_part);                                   \
    }                                                                                              \
  }

#define PARKA_IMPL_JOIN_ONE_BY_ONE(call, rank)                                                     \
  PARKA_IMPL_EACH_ROW(rank) PARKA_IMPL_EACH_COLUMN {                                               \
    if (parka_count > 1) PARKA_IMPL_KEEP_SCALAR(parka_j);                                          \
    call(PARKA_IMPL_AT_CELL, &parka_value);                                                        \
  }

/* Hides a loop's index, so that the compiler neither vectorises nor unrolls that loop. For a short
 * one, either would only make more code and a slower start. */
#define PARKA_IMPL_KEEP_SCALAR(index) __asm__("" : "+r"(index))

#define PARKA_IMPL_JOIN_LANES(reducer, into, lanes)                                                \
  do {                                                                                             \
    if (parka_selects &&                                                                           \
        __builtin_expect(parka_all_lose_##reducer(lanes, parka_count, &parka_bar), 1))             \
      break;                                                                                       \
    const reducer parka_folded = PARKA_IMPL_FOLD_LANES(reducer, lanes);                            \
    parka_join_##reducer(into, &parka_folded);                                                     \
    if (parka_selects) parka_join_##reducer(&parka_bar, &parka_folded);                            \
  } while (0)

#endif
