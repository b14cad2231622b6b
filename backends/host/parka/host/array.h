/* The host code of array reductions and scatter-add. */
#ifndef PARKA_HOST_ARRAY_H
#define PARKA_HOST_ARRAY_H

#include <parka/host/cells.h>

/* Joins elements [first, last) of the work's arrays, from array `from` on, into `into`. */
#define PARKA_IMPL_JOIN_ARRAYS(reducer, into, from)                                                \
  const int64_t parka_begin = parka_work->first, parka_end = parka_work->last;                     \
  const int64_t parka_rows = parka_work->rows, parka_stride = parka_work->stride;                  \
  reducer *const parka_into = (reducer *)(into);                                                   \
  for (int64_t parka_r = (from); parka_r < parka_rows; parka_r++)                                  \
    for (int64_t parka_k = parka_begin; parka_k < parka_end; parka_k++)                            \
      parka_join_##reducer(&parka_into[parka_k], &parka_values[parka_r * parka_stride + parka_k]);

/* Each run of cells fills an array of its own. */
#define PARKA_IMPL_RANGE_REDUCE_ARRAY(call, rank, reducer)                                         \
  reducer *const parka_values = (reducer *)parka_private;                                          \
  if (parka_work->pass == PARKA_IMPL_JOIN_VALUES) {                                                \
    PARKA_IMPL_JOIN_ARRAYS(reducer, parka_values, 1)                                               \
    parka_result_of_##reducer *const parka_results =                                               \
        (parka_result_of_##reducer *)parka_work->result;                                           \
    for (int64_t parka_k = parka_begin; parka_k < parka_end; parka_k++)                            \
      parka_finish_##reducer(&parka_results[parka_k], &parka_values[parka_k]);                     \
    return;                                                                                        \
  }                                                                                                \
  for (int64_t parka_k = 0; parka_k < parka_work->length; parka_k++)                               \
    parka_init_##reducer(&parka_values[parka_k]);                                                  \
  PARKA_IMPL_EACH_CELL(rank) call(PARKA_IMPL_AT_CELL, parka_values);

/* The join adds the private bins to the user's. */
#define PARKA_IMPL_RANGE_SCATTER(call, rank, reducer)                                              \
  reducer *const parka_values = (reducer *)parka_work->values;                                     \
  if (parka_work->pass == PARKA_IMPL_JOIN_VALUES) {                                                \
    PARKA_IMPL_JOIN_ARRAYS(reducer, parka_work->result, 0)                                         \
    return;                                                                                        \
  }                                                                                                \
  const parka_bins_of_##reducer parka_bins = {parka_values, parka_work->length,                    \
                                              parka_work->shared};                                 \
  PARKA_IMPL_EACH_CELL(rank) call(PARKA_IMPL_AT_CELL, parka_bins);

#endif
