#include <parka/kernel.h>

PARKA_FOR(visit, i, (int64_t, begin), (int *, cells)) { cells[i - begin] += 1; }

/* Where a box lies, for kernels that number its cells. */
typedef struct frame {
  int64_t begin[6], extent[6];
} frame;

PARKA_FUNCTION int64_t descend(const frame *box, int axis, int64_t outer, int64_t index) {
  return outer * box->extent[axis] + (index - box->begin[axis]);
}

PARKA_FUNCTION int64_t cell2(const frame *box, int64_t i, int64_t j) {
  return descend(box, 1, i - box->begin[0], j);
}

PARKA_FUNCTION int64_t cell4(const frame *box, int64_t i, int64_t j, int64_t k, int64_t l) {
  return descend(box, 3, descend(box, 2, cell2(box, i, j), k), l);
}

PARKA_FOR(visit2, (i, j), (frame, box), (int *, cells)) { cells[cell2(&box, i, j)] += 1; }

PARKA_FOR(visit3, (i, j, k), (frame, box), (int *, cells)) {
  cells[descend(&box, 2, cell2(&box, i, j), k)] += 1;
}

PARKA_FOR(visit4, (i, j, k, l), (frame, box), (int *, cells)) {
  cells[cell4(&box, i, j, k, l)] += 1;
}

PARKA_FOR(visit5, (i, j, k, l, m), (frame, box), (int *, cells)) {
  cells[descend(&box, 4, cell4(&box, i, j, k, l), m)] += 1;
}

PARKA_FOR(visit6, (i, j, k, l, m, n), (frame, box), (int *, cells)) {
  cells[descend(&box, 5, descend(&box, 4, cell4(&box, i, j, k, l), m), n)] += 1;
}

PARKA_REDUCE(square2, (i, j), (parka_sum_i64, sum), (frame, box)) {
  *sum += cell2(&box, i, j) * cell2(&box, i, j);
}

PARKA_REDUCE(square6, (i, j, k, l, m, n), (parka_sum_i64, sum), (frame, box)) {
  const int64_t cell = descend(&box, 5, descend(&box, 4, cell4(&box, i, j, k, l), m), n);
  *sum += cell * cell;
}

PARKA_REDUCERS(tally, (parka_sum_i64, sum), (parka_sum_i64, calls), (parka_max_i64, top));

PARKA_REDUCE(tally_box, (i, j), (tally, seen)) {
  seen->sum += 10 * i + j;
  seen->calls += 1;
}

PARKA_REDUCE(tally_range, i, (tally, seen)) {
  seen->calls += 1;
  seen->top = parka_max(seen->top, i);
}

PARKA_FOR(mark_ends, i, (int64_t, last), (int *, marks)) {
  if (i == 0 || i == last) marks[i == last] += 1;
}

/* Vector lanes must not share `pair`, as they do under `omp simd`. */
PARKA_FOR(use_local_array, i, (const int64_t *, key), (double *, x)) {
  double pair[2];
  pair[key[i] & 1] = x[i];
  pair[1 - (key[i] & 1)] = -1;
  x[i] = pair[(key[i] >> 4) & 1];
}
