/* Lane accumulators, which let a compiler vectorise a reduction without reordering it.
 *
 * Iteration i joins into lane i % count, and a fixed tree folds the lanes. The count depends on the
 * reducer alone, and is enough to hide the latency of an addition at any vector width. A count of 1
 * means that the reducer does without. */
#ifndef PARKA_HOST_LANES_H
#define PARKA_HOST_LANES_H

#include <parka/function.h>

enum { PARKA_IMPL_MAX_LANES = 64 };

/* For a value that fits one lane of a register. */
#define PARKA_IMPL_WHOLE_LANES(name)                                                               \
  enum { parka_lane_count_##name = sizeof(name) <= 4 ? 64 : sizeof(name) <= 8 ? 32 : 1 };          \
  typedef struct {                                                                                 \
    name lane[parka_lane_count_##name];                                                            \
  } parka_lanes_##name;                                                                            \
  PARKA_INLINE name parka_get_##name(const parka_lanes_##name *parka_lanes, int parka_lane) {      \
    return parka_lanes->lane[parka_lane];                                                          \
  }                                                                                                \
  PARKA_INLINE void parka_put_##name(parka_lanes_##name *parka_lanes, int parka_lane,              \
                                     name parka_value) {                                           \
    parka_lanes->lane[parka_lane] = parka_value;                                                   \
  }

/* For a struct of `(reducer, member)` parts, each of which gets registers of its own. */
#define PARKA_IMPL_SPLIT_LANES(name, ...)                                                          \
  enum {                                                                                           \
    parka_lane_count_##name = (1 PARKA_IMPL_EACH(PARKA_IMPL_PART_HAS_LANES, __VA_ARGS__)) ? 32 : 1 \
  };                                                                                               \
  typedef struct {                                                                                 \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_LANES, __VA_ARGS__)                                            \
  } parka_lanes_##name;                                                                            \
  PARKA_INLINE name parka_get_##name(const parka_lanes_##name *parka_lanes, int parka_lane) {      \
    name parka_value;                                                                              \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_GET, __VA_ARGS__)                                              \
    return parka_value;                                                                            \
  }                                                                                                \
  PARKA_INLINE void parka_put_##name(parka_lanes_##name *parka_lanes, int parka_lane,              \
                                     name parka_value) {                                           \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_PUT, __VA_ARGS__)                                              \
  }

#define PARKA_IMPL_PART_HAS_LANES(head, pair) &(PARKA_IMPL_PART(parka_lane_count_, pair) > 1)
#define PARKA_IMPL_PART_LANES(head, pair)                                                          \
  PARKA_IMPL_PART(parka_lanes_, pair) PARKA_IMPL_NAME_OF pair;
#define PARKA_IMPL_PART_GET(head, pair)                                                            \
  parka_value.PARKA_IMPL_NAME_OF pair =                                                            \
      PARKA_IMPL_PART(parka_get_, pair)(&parka_lanes->PARKA_IMPL_NAME_OF pair, parka_lane);
#define PARKA_IMPL_PART_PUT(head, pair)                                                            \
  PARKA_IMPL_PART(parka_put_, pair)                                                                \
  (&parka_lanes->PARKA_IMPL_NAME_OF pair, parka_lane, parka_value.PARKA_IMPL_NAME_OF pair);

/* Both are expressions, so that the inner loops of a team can use them in their headers. */
#define PARKA_IMPL_CLEAR_LANES(reducer, lanes)                                                     \
  __extension__({                                                                                  \
    reducer parka_identity;                                                                        \
    parka_init_##reducer(&parka_identity);                                                         \
    for (int parka_l = 0; parka_l < parka_lane_count_##reducer; parka_l++)                         \
      parka_put_##reducer(lanes, parka_l, parka_identity);                                         \
  })

#define PARKA_IMPL_FOLD_LANES(reducer, lanes)                                                      \
  __extension__({                                                                                  \
    PARKA_UNROLL                                                                                   \
    for (int parka_level = 1; parka_level <= 6; parka_level++) {                                   \
      const int parka_half = parka_lane_count_##reducer >> parka_level;                            \
      for (int parka_l = 0; parka_l < parka_half; parka_l++) {                                     \
        reducer parka_low = parka_get_##reducer(lanes, parka_l);                                   \
        const reducer parka_high = parka_get_##reducer(lanes, parka_l + parka_half);               \
        parka_join_##reducer(&parka_low, &parka_high);                                             \
        parka_put_##reducer(lanes, parka_l, parka_low);                                            \
      }                                                                                            \
    }                                                                                              \
    parka_get_##reducer(lanes, 0);                                                                 \
  })

#endif
