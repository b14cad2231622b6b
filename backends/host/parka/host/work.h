/* What the runtime hands to a kernel's host code. */
#ifndef PARKA_HOST_WORK_H
#define PARKA_HOST_WORK_H

#include <parka/impl/team_state.h>
#include <parka/policy.h>

/* A range is a box of rank 1. Its cells are numbered from 0 in row-major order. */
typedef struct parka_impl_box {
  int64_t begin[PARKA_MAX_RANK], extent[PARKA_MAX_RANK];
} parka_impl_box;

typedef enum parka_impl_pass {
  PARKA_IMPL_RUN_CELLS,
  PARKA_IMPL_JOIN_VALUES,
  PARKA_IMPL_FINISH_CELLS /* a scan's final runs of the body */
} parka_impl_pass;

typedef struct parka_impl_work {
  const parka_impl_box *box;
  int64_t first, last;  /* the cells, or the teams, to run */
  int64_t chunk;        /* how many of them make one value */
  void *values;         /* those of the chunks, or the array or bins */
  int64_t length;       /* of the array or bins */
  int64_t rows, stride; /* how many values or arrays there are to join, and how far apart */
  void *result;         /* or a scan's join of all earlier values */
  parka_impl_pass pass;
  bool shared; /* other threads add to the same bins */
  const parka_impl_team *team;
} parka_impl_work;

typedef struct parka_impl_host_code {
  void (*run)(const void *arguments, const parka_impl_work *work, void *values);
  int vector_bytes;
  int regroups;
  /* For scans only. */
  void (*init)(void *value);
  void (*finish)(void *result, const void *value);
} parka_impl_host_code;

/* A scan's chunk is one chain of joins, each of which waits for the last. So it is cut into
 * strands, with a value each, whose chains overlap. A reducer that regroups is quick without. */
#define PARKA_IMPL_STRANDS(regroups, value_bytes) (!(regroups) && (value_bytes) <= 16 ? 4 : 1)

PARKA_INLINE int64_t parka_impl_chunk_end(const parka_impl_work *work, int64_t first) {
  return work->last - first > work->chunk ? first + work->chunk : work->last;
}

/* A loop header over the chunks, with `parka_slot` at the first of the chunk's `count` values. */
#define PARKA_IMPL_EACH_CHUNK(reducer, count)                                                      \
  reducer *parka_slot = (reducer *)parka_work->values;                                             \
  for (int64_t parka_first = parka_work->first, parka_last;                                        \
       (parka_last = parka_impl_chunk_end(parka_work, parka_first)) > parka_first;                 \
       parka_first = parka_last, parka_slot += (count))

#endif
