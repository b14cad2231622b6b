/* Compressed rows: for each row, a list of columns. One kernel builds them, run twice:
 *
 *   PARKA_FOR(neighbours, i, (parka_crs, graph)) {
 *     parka_crs_writer row = parka_crs_begin_row(graph, i);
 *     if (i > 0) parka_crs_add(&row, i - 1);
 *     if (i + 1 < graph.columns) parka_crs_add(&row, i + 1);
 *     parka_crs_end_row(&row);
 *   }
 *
 *   parka_crs graph = parka_crs_create(q, "chain", n, n);
 *   parka_parallel_for(q, parka_range(0, n), neighbours, graph);    counts
 *   parka_crs_allocate(q, &graph);
 *   parka_parallel_for(q, parka_range(0, n), neighbours, graph);    fills */
#ifndef PARKA_CRS_H
#define PARKA_CRS_H

#include <parka/view.h>

PARKA_VIEW(parka_crs_positions, int64_t, 1, PARKA_ROW_MAJOR);
PARKA_VIEW(parka_crs_columns, int32_t, 1, PARKA_ROW_MAJOR);

/* Row r has entries [start[r], start[r + 1]). */
typedef struct parka_crs {
  int64_t rows, columns;
  parka_crs_positions start; /* until the entries are allocated, start[r + 1] is r's count */
  parka_crs_columns entries; /* its data is NULL until then */
} parka_crs;

PARKA_BEGIN_C

/* Rows whose counts are all 0. `columns` is at most 2^31. On failure, `start.data` is NULL. */
PARKA_API parka_crs parka_crs_create(parka_queue *queue, const char *label, int64_t rows,
                                     int64_t columns);

/* Turns the counts into starts, and allocates zeroed entries. Waits for the queue. */
PARKA_API parka_status parka_crs_allocate(parka_queue *queue, parka_crs *crs);

/* Sets `*transpose` to new rows that list, for each column, the rows that hold it, in rising order.
 * Unless `origin` is NULL, it gets a new view of where each entry stood in `crs`, with which values
 * can follow. Waits for the queue, though not for the work that it adds. */
PARKA_API parka_status parka_crs_transpose(parka_queue *queue, const char *label, parka_crs crs,
                                           parka_crs *transpose, parka_crs_positions *origin);

/* Releases both views. */
PARKA_API parka_status parka_crs_release(parka_queue *queue, parka_crs *crs);

PARKA_END_C

/* A row's count, as an lvalue, for kernels that count in their own way. */
#define parka_crs_count(crs, row)                                                                  \
  (*PARKA_IMPL_ELEMENT((crs).start.data + 1,                                                       \
                       parka_impl_step(0, (crs).start.label, 0, row, (crs).rows, 1, true)))

/* Once the entries are allocated: where a row's entries begin and end. */
PARKA_INLINE int64_t parka_crs_begin(parka_crs crs, int64_t row) {
  return parka_at(crs.start, row);
}
PARKA_INLINE int64_t parka_crs_end(parka_crs crs, int64_t row) {
  return parka_at(crs.start, row + 1);
}

/* Counts a row's entries or, once they are allocated, fills them. Every build checks the row, the
 * columns, and that the two passes agree. */
typedef struct parka_crs_writer {
  parka_crs crs;
  int64_t row, next, end;
  bool counts, fills;
} parka_crs_writer;

PARKA_INLINE parka_crs_writer parka_crs_begin_row(parka_crs crs, int64_t row) {
  const bool exists = parka_check_index(crs.start.label, 0, row, crs.rows);
  const bool fills = exists && crs.entries.data != NULL;
  const int64_t begin = fills ? crs.start.data[row] : 0;
  const int64_t end = fills ? crs.start.data[row + 1] : 0;
  const parka_crs_writer writer = {crs, row, begin, end, exists && !fills, fills};
  return writer;
}

/* Returns the entry's position, at which a value can be stored, or -1 if it was not written. */
PARKA_INLINE int64_t parka_crs_add(parka_crs_writer *writer, int64_t column) {
  const int64_t position = writer->next++;
  if (!parka_check_index(writer->crs.start.label, 1, column, writer->crs.columns)) return -1;
  if (position >= writer->end) return -1;
  writer->crs.entries.data[position] = (int32_t)column;
  return position;
}

PARKA_INLINE void parka_crs_end_row(const parka_crs_writer *writer) {
  const int64_t row = writer->row;
  if (writer->counts) writer->crs.start.data[row + 1] = writer->next;
  if (!writer->fills) return;
  const int64_t filled = writer->next - writer->crs.start.data[row];
  const int64_t counted = writer->end - writer->crs.start.data[row];
  (void)parka_check(filled == counted, row, filled, counted);
}

#endif
