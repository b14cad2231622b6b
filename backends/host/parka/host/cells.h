/* How a kernel's host code walks its cells of a range or box. */
#ifndef PARKA_HOST_CELLS_H
#define PARKA_HOST_CELLS_H

#include <parka/host/work.h>

/* Neighbouring rows of a box, or a part of one: two plain loops, which compilers handle best. */
typedef struct parka_impl_slab {
  int64_t outer[PARKA_MAX_RANK]; /* the indices of the row */
  int64_t rows;                  /* left to run; they differ in the last index but one */
  int64_t begin, end;            /* of the last index */
  int64_t left;                  /* cells to run after the slab */
} parka_impl_slab;

/* Takes as many of the cells left as make a slab, from `offset` cells into the current row. */
PARKA_INLINE void parka_impl_fill_slab(parka_impl_slab *slab, const parka_impl_box *box, int rank,
                                       int64_t offset) {
  const int64_t width = box->extent[rank - 1];
  const int64_t count = rank == 1 || slab->left < width - offset ? slab->left : width - offset;
  slab->begin = box->begin[rank - 1] + offset;
  slab->end = slab->begin + count;
  slab->rows = 1;
  if (rank > 1 && count == width) {
    slab->rows = box->extent[rank - 2] - (slab->outer[rank - 2] - box->begin[rank - 2]);
    if (slab->rows * width > slab->left) slab->rows = slab->left / width;
  }
  slab->left -= slab->rows * count;
}

PARKA_INLINE parka_impl_slab parka_impl_first_slab(const parka_impl_box *box, int rank,
                                                   int64_t first, int64_t last) {
  parka_impl_slab slab = {{0}, 0, 0, 0, last - first};
  if (first == last) return slab; /* an extent may be 0 */
  PARKA_UNROLL
  for (int axis = rank - 1; axis >= 0; axis--) {
    slab.outer[axis] = box->begin[axis] + (axis > 0 ? first % box->extent[axis] : first);
    if (axis > 0) first /= box->extent[axis];
  }
  parka_impl_fill_slab(&slab, box, rank, slab.outer[rank - 1] - box->begin[rank - 1]);
  return slab;
}

PARKA_INLINE void parka_impl_skip_rows(parka_impl_slab *slab, int rank, int64_t rows) {
  slab->rows -= rows;
  if (rank > 1) slab->outer[rank - 2] += rows;
}

/* The next slab has no rows if no cells are left. */
PARKA_INLINE void parka_impl_next_slab(parka_impl_slab *slab, const parka_impl_box *box, int rank) {
  parka_impl_skip_rows(slab, rank, slab->rows);
  if (rank == 1 || slab->left == 0) return;
  PARKA_UNROLL
  for (int axis = rank - 2; axis > 0; axis--) {
    if (slab->outer[axis] - box->begin[axis] < box->extent[axis]) continue;
    slab->outer[axis] = box->begin[axis];
    slab->outer[axis - 1]++;
  }
  parka_impl_fill_slab(slab, box, rank, 0);
}

/* Loop headers. */
#define PARKA_IMPL_EACH_SLAB(slab, rank, first, last)                                              \
  for (parka_impl_slab slab = parka_impl_first_slab(parka_work->box, rank, first, last);           \
       (slab).rows > 0; parka_impl_next_slab(&(slab), parka_work->box, rank))
#define PARKA_IMPL_EACH_ROW(rank)                                                                  \
  for (parka_impl_slab parka_row = parka_slab; parka_row.rows > 0;                                 \
       parka_impl_skip_rows(&parka_row, rank, 1))
#define PARKA_IMPL_EACH_COLUMN                                                                     \
  for (int64_t parka_j = parka_slab.begin; parka_j < parka_slab.end; parka_j++)
#define PARKA_IMPL_EACH_CELL(rank)                                                                 \
  PARKA_IMPL_EACH_SLAB(parka_slab, rank, parka_work->first, parka_work->last)                      \
  PARKA_IMPL_EACH_ROW(rank) PARKA_IMPL_EACH_COLUMN

/* The first arguments of a call of the body. */
#define PARKA_IMPL_AT_CELL &parka_arguments, parka_row.outer, parka_j

#endif
