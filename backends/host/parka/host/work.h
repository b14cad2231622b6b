/* What the runtime hands to a kernel's host code, and how that code walks it. */
#ifndef PARKA_HOST_WORK_H
#define PARKA_HOST_WORK_H

#include <parka/impl/team_state.h>
#include <parka/policy.h>

/* A range is a box of rank 1. Its cells are numbered from 0 in row-major order. */
typedef struct parka_impl_box {
  int64_t begin[PARKA_MAX_RANK], extent[PARKA_MAX_RANK];
} parka_impl_box;

typedef struct parka_impl_work {
  const parka_impl_box *box;
  int64_t first, last;  /* the cells, or the teams, to run */
  int64_t chunk;        /* how many of them make one value */
  void *values;         /* a value per chunk, or the array or bins */
  int64_t length;       /* of the array or bins */
  int64_t rows, stride; /* how many values or arrays there are to join, and how far apart */
  void *result;
  bool final;  /* the second pass of a pattern that has two */
  bool shared; /* other threads add to the same bins */
  const parka_impl_team *team;
} parka_impl_work;

typedef struct parka_impl_host_code {
  void (*run)(const void *arguments, const parka_impl_work *work, void *values);
  void (*init)(void *value);
  void (*join)(void *into, const void *from);
  void (*finish)(void *result, const void *value);
  bool regroups;
  int vector_bytes;
} parka_impl_host_code;

/* The cells of one row of a box: the last index runs over [begin, end), and the others are fixed.
 */
typedef struct parka_impl_row {
  int64_t outer[PARKA_MAX_RANK];
  int64_t begin, end;
  int64_t left;          /* cells to run after this row */
  int64_t column, width; /* the box's last axis, where the body's stores cannot change it */
  bool open;
} parka_impl_row;

PARKA_INLINE parka_impl_row parka_impl_first_row(const parka_impl_box *box, int rank, int64_t first,
                                                 int64_t last) {
  parka_impl_row row = {{0}, 0, 0, 0, box->begin[rank - 1], box->extent[rank - 1], true};
  int64_t rest = first;
  PARKA_UNROLL
  for (int axis = rank - 1; axis > 0; axis--) {
    row.outer[axis] = box->begin[axis] + rest % box->extent[axis];
    rest /= box->extent[axis];
  }
  row.outer[0] = box->begin[0] + rest;
  row.begin = row.outer[rank - 1];
  const int64_t room = row.column + row.width - row.begin;
  const int64_t count = rank == 1 || last - first < room ? last - first : room;
  row.end = row.begin + count;
  row.left = last - first - count;
  return row;
}

/* False after the last row. */
PARKA_INLINE bool parka_impl_next_row(parka_impl_row *row, const parka_impl_box *box, int rank) {
  if (rank == 1 || row->left <= 0) return false;
  bool carry = true;
  PARKA_UNROLL
  for (int axis = rank - 2; axis >= 0; axis--) {
    if (carry) carry = ++row->outer[axis] - box->begin[axis] == box->extent[axis] && axis > 0;
    if (carry) row->outer[axis] = box->begin[axis];
  }
  row->begin = row->column;
  row->end = row->column + (row->left < row->width ? row->left : row->width);
  row->left -= row->width;
  return true;
}

PARKA_INLINE int64_t parka_impl_chunk_end(const parka_impl_work *work, int64_t first) {
  return work->last - first > work->chunk ? first + work->chunk : work->last;
}

#endif
