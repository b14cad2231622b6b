#include <parka/kernel.h>

PARKA_REDUCE(add, i, (parka_sum_f64, sum), (const double *, x)) { *sum += x[i]; }
PARKA_REDUCE(add_floats, i, (parka_sum_f32, sum), (const double *, x)) { *sum += (float)x[i]; }
PARKA_REDUCE(multiply, i, (parka_prod_f64, product), (const double *, x)) { *product *= x[i]; }
PARKA_REDUCE(least, i, (parka_min_f64, low), (const double *, x)) { *low = parka_min(*low, x[i]); }
PARKA_REDUCE(most, i, (parka_max_f64, top), (const double *, x)) { *top = parka_max(*top, x[i]); }
PARKA_REDUCE(add_successors, i, (parka_sum_i32, sum)) { *sum += (int32_t)i + 1; }
PARKA_REDUCE(count_box, (i, j), (parka_sum_f64, sum)) { *sum += 1; }
PARKA_TEAM_REDUCE(count_teams, team, (parka_sum_f64, sum)) {
  parka_single(team) {
    *sum += 1;
  }
}

PARKA_REDUCE(add_box, (i, j), (parka_sum_f64, sum), (int64_t, columns), (const double *, x)) {
  *sum += x[i * columns + j];
}

PARKA_TEAM_REDUCE(add_rows, team, (parka_sum_f64, sum), (int64_t, columns), (const double *, x)) {
  double row;
  parka_thread_reduce(team, j, 0, columns, (parka_sum_f64, row)) {
    row += x[parka_league_rank(team) * columns + j];
  }
  parka_single(team) {
    *sum += row;
  }
}

PARKA_REDUCE(find_least, i, (parka_minloc_i32, best), (const int32_t *, x)) {
  parka_min_at(best, x[i], i);
}

PARKA_REDUCERS(extremes, (parka_minloc_f64, low), (parka_maxloc_f64, high),
               (parka_minmax_f64, bounds));

PARKA_REDUCE(find_extremes, i, (extremes, found), (const double *, x)) {
  parka_min_at(&found->low, x[i], i);
  parka_max_at(&found->high, x[i], i);
  parka_minmax(&found->bounds, x[i]);
}

PARKA_REDUCE(add_complex, i, (parka_sum_c64, sum)) {
  *sum = parka_c64_add(*sum, parka_c64_make((double)i, -2.0 * (double)i));
}

/* Every reducer of one type, over small whole numbers. The same step serves the serial loop. */
#define ORDERED_PARTS(t)                                                                           \
  (parka_sum_##t, sum), (parka_prod_##t, prod), (parka_min_##t, min), (parka_max_##t, max),        \
      (parka_minloc_##t, minloc), (parka_maxloc_##t, maxloc), (parka_minmax_##t, minmax)
#define ORDERED_STEP(t)                                                                            \
  const parka_sum_##t x = (parka_sum_##t)data[i];                                                  \
  all->sum += x;                                                                                   \
  all->prod *= (parka_sum_##t)(i % 1000 == 7 ? 2 : 1);                                             \
  all->min = parka_min(all->min, x);                                                               \
  all->max = parka_max(all->max, x);                                                               \
  parka_min_at(&all->minloc, x, i);                                                                \
  parka_max_at(&all->maxloc, x, i);                                                                \
  parka_minmax(&all->minmax, x)
#define SURVEY(t)                                                                                  \
  PARKA_REDUCERS(survey_##t, ORDERED_PARTS(t));                                                    \
  PARKA_REDUCE(take_##t, i, (survey_##t, all), (const int32_t *, data)) { ORDERED_STEP(t); }

SURVEY(i32)
SURVEY(i64)
SURVEY(u32)
SURVEY(u64)
SURVEY(f32)
SURVEY(f64)

PARKA_REDUCERS(logic, (parka_band_u64, band), (parka_bor_u32, bor), (parka_land_i32, land),
               (parka_lor_i64, lor));

PARKA_REDUCE(take_logic, i, (logic, all), (int64_t, odd_one)) {
  all->band &= i == odd_one ? ~(uint64_t)5 : ~(uint64_t)0;
  all->bor |= i == odd_one ? 9U : 0U;
  all->land = all->land && i != odd_one;
  all->lor = all->lor || i == odd_one;
}

typedef struct three_bytes {
  int8_t top[3];
} three_bytes;

PARKA_FUNCTION void clear_bytes(three_bytes *value) {
  for (int k = 0; k < 3; k++) value->top[k] = INT8_MIN;
}

PARKA_FUNCTION void join_bytes(three_bytes *into, const three_bytes *from) {
  for (int k = 0; k < 3; k++)
    if (from->top[k] > into->top[k]) into->top[k] = from->top[k];
}

PARKA_REDUCER(byte_maxima, three_bytes, clear_bytes, join_bytes);

PARKA_REDUCE(take_bytes, i, (byte_maxima, tops)) {
  const three_bytes own = {{(int8_t)(i % 5), (int8_t)(i % 7), (int8_t)(i % 11)}};
  join_bytes(tops, &own);
}

typedef struct many_counts {
  int64_t count[PARKA_MAX_VALUE_BYTES / 8];
} many_counts;
enum { MANY = PARKA_MAX_VALUE_BYTES / 8 };

PARKA_FUNCTION void clear_counts(many_counts *value) {
  for (int k = 0; k < MANY; k++) value->count[k] = 0;
}

PARKA_FUNCTION void join_counts(many_counts *into, const many_counts *from) {
  for (int k = 0; k < MANY; k++) into->count[k] += from->count[k];
}

PARKA_FUNCTION int64_t weigh_counts(const many_counts *value) {
  int64_t weight = 0;
  for (int k = 0; k < MANY; k++) weight += k * value->count[k];
  return weight;
}

PARKA_REDUCER_WITH_RESULT(weighed_counts, many_counts, clear_counts, join_counts, int64_t,
                          weigh_counts);

PARKA_REDUCE(take_counts, i, (weighed_counts, counts)) { counts->count[i % MANY] += 1; }
