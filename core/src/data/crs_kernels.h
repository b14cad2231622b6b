#include <parka/kernel.h>

/* The sum wraps only if the largest count is absurd, and then nobody reads it. */
PARKA_REDUCERS(crs_census, (parka_sum_u64, total), (parka_minloc_i64, least),
               (parka_max_i64, most));

PARKA_REDUCE(crs_survey_counts, row, (crs_census, census), (const int64_t *, counts)) {
  census->total += (uint64_t)counts[row];
  parka_min_at(&census->least, counts[row], row);
  census->most = parka_max(census->most, counts[row]);
}

PARKA_SCAN(crs_sum_counts, row, (parka_sum_i64, end), final, (int64_t *, counts)) {
  *end += counts[row];
  if (final) counts[row] = *end;
}

/* The first bad entry, and its column. */
PARKA_REDUCE(crs_find_stray, k, (parka_minloc_i64, stray), (const int32_t *, entries),
             (int64_t, columns)) {
  if (entries[k] < 0 || entries[k] >= columns) parka_min_at(stray, k, entries[k]);
}

/* The first index in [0, count] of a rising array whose value is above `bound`. */
#define CRS_FIRST_ABOVE(first, values, count, bound)                                               \
  int64_t first = 0;                                                                               \
  for (int64_t last = (count); first < last;) {                                                    \
    const int64_t middle = first + (last - first) / 2;                                             \
    if ((values)[middle] > (bound))                                                                \
      last = middle;                                                                               \
    else                                                                                           \
      first = middle + 1;                                                                          \
  }

PARKA_FOR(crs_list_entries, k, (const int64_t *, start), (int64_t, rows),
          (const int32_t *, entries), (uint32_t *, keys), (int64_t *, positions),
          (int32_t *, row_of)) {
  CRS_FIRST_ABOVE(next_row, start, rows, k)
  keys[k] = (uint32_t)entries[k];
  positions[k] = k;
  row_of[k] = (int32_t)(next_row - 1);
}

PARKA_FOR(crs_find_starts, column, (const uint32_t *, keys), (int64_t, count), (int64_t *, start)) {
  CRS_FIRST_ABOVE(end, keys, count, column)
  start[column + 1] = end;
}

PARKA_FOR(crs_gather_rows, k, (const int32_t *, row_of), (const int64_t *, positions),
          (int32_t *, entries)) {
  entries[k] = row_of[positions[k]];
}
