/* A scan's host code: a total for each strand, the totals turned into prefixes, and the final runs.
 */
#ifndef PARKA_HOST_SCAN_H
#define PARKA_HOST_SCAN_H

#include <parka/host/lanes.h>
#include <parka/host/work.h>

#define PARKA_IMPL_RANGE_SCAN(call, rank, reducer)                                                 \
  enum { parka_strands = PARKA_IMPL_STRANDS(parka_regroups_##reducer, sizeof(reducer)) };          \
  if (parka_work->pass == PARKA_IMPL_JOIN_VALUES) {                                                \
    reducer *const parka_totals = (reducer *)parka_private;                                        \
    for (int64_t parka_k = 0; parka_k < parka_work->rows; parka_k++) {                             \
      const reducer parka_total = parka_totals[parka_k];                                           \
      parka_totals[parka_k] = *(reducer *)parka_work->result;                                      \
      parka_join_##reducer(parka_work->result, &parka_total);                                      \
    }                                                                                              \
    return;                                                                                        \
  }                                                                                                \
  const bool parka_final = parka_work->pass == PARKA_IMPL_FINISH_CELLS;                            \
  PARKA_IMPL_EACH_CHUNK(reducer, parka_strands) {                                                  \
    const int64_t parka_begin = parka_work->box->begin[0] + parka_first;                           \
    const int64_t parka_cells = parka_last - parka_first,                                          \
                  parka_length = parka_cells / parka_strands;                                      \
    reducer parka_values[parka_strands];                                                           \
    if (parka_final) {                                                                             \
      PARKA_IMPL_EACH_STRAND parka_values[parka_s] = parka_slot[parka_s];                          \
      PARKA_IMPL_GCC_UNROLL(4 / parka_strands)                                                     \
      PARKA_IMPL_RUN_STRANDS(call, true)                                                           \
    } else {                                                                                       \
      PARKA_IMPL_EACH_STRAND parka_init_##reducer(&parka_values[parka_s]);                         \
      PARKA_IMPL_RUN_STRANDS(call, false)                                                          \
    }                                                                                              \
    for (int64_t parka_over = parka_cells % parka_strands; parka_over > 0; parka_over--)           \
      call(&parka_arguments, NULL, parka_begin + (parka_cells - parka_over),                       \
           &parka_values[parka_strands - 1], parka_final);                                         \
    PARKA_IMPL_EACH_STRAND parka_slot[parka_s] = parka_values[parka_s];                            \
  }

#define PARKA_IMPL_EACH_STRAND for (int parka_s = 0; parka_s < parka_strands; parka_s++)

#define PARKA_IMPL_RUN_STRANDS(call, final)                                                        \
  for (int64_t parka_i = 0; parka_i < parka_length; parka_i++) {                                   \
    PARKA_IMPL_EACH_STRAND {                                                                       \
      call(&parka_arguments, NULL, parka_begin + parka_s * parka_length + parka_i,                 \
           &parka_values[parka_s], final);                                                         \
    }                                                                                              \
  }

#endif
