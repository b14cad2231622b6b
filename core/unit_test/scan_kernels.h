#include <parka/kernel.h>

PARKA_SCAN(both_ways, i, (parka_sum_i64, sum), final, (int64_t, begin), (const int64_t *, x),
           (int64_t *, exclusive), (int64_t *, inclusive)) {
  if (final) exclusive[i - begin] = *sum;
  *sum += x[i - begin];
  if (final) inclusive[i - begin] = *sum;
}

PARKA_SCAN(in_place, i, (parka_sum_f64, sum), final, (double *, x)) {
  *sum += x[i];
  if (final) x[i] = *sum;
}

PARKA_SCAN(count_runs, i, (parka_sum_i32, sum), final, (int *, trials), (int *, finals)) {
  *sum += 1;
  (final ? finals : trials)[i] += 1;
}

PARKA_SCAN(check_successors, i, (parka_sum_i64, sum), final, (int64_t *, wrong)) {
  if (final && *sum != i) parka_atomic_add(wrong, (int64_t)1);
  *sum += 1;
}

PARKA_SCAN(parka_bounded(count_in_small_blocks, 96, 1), i, (parka_sum_i32, sum), final,
           (int *, out)) {
  if (final) out[i] = *sum;
  *sum += 1;
}

PARKA_FUNCTION void clear_short(int16_t *value) { *value = 0; }
PARKA_FUNCTION void join_short(int16_t *into, const int16_t *from) {
  *into = (int16_t)(*into + *from);
}
PARKA_REDUCER(short_sum, int16_t, clear_short, join_short);

PARKA_SCAN(count_shorts, i, (short_sum, sum), final, (int16_t *, out)) {
  if (final) out[i] = *sum;
  *sum = (int16_t)(*sum + 1);
}

/* Maps x -> a x + b, whose composition does not commute. The padding makes a large value. */
#define AFFINE_SCAN(name, padding)                                                                 \
  typedef struct name##_map {                                                                      \
    uint32_t a, b, unused[padding];                                                                \
  } name##_map;                                                                                    \
  PARKA_FUNCTION void name##_clear(name##_map *map) {                                              \
    map->a = 1;                                                                                    \
    map->b = 0;                                                                                    \
    for (int k = 0; k < (padding); k++) map->unused[k] = 0;                                        \
  }                                                                                                \
  PARKA_FUNCTION void name##_then(name##_map *first, const name##_map *second) {                   \
    first->b = second->a * first->b + second->b;                                                   \
    first->a *= second->a;                                                                         \
  }                                                                                                \
  PARKA_REDUCER(name##_composition, name##_map, name##_clear, name##_then);                        \
  PARKA_SCAN(name, i, (name##_composition, map), final, (uint32_t *, out)) {                       \
    map->b = (2 * (uint32_t)i + 1) * map->b + (uint32_t)i;                                         \
    map->a *= 2 * (uint32_t)i + 1;                                                                 \
    if (final) out[i] = map->a + map->b;                                                           \
  }

AFFINE_SCAN(compose_small, 1)
AFFINE_SCAN(compose_large, 20)
