/* Lane accumulators, which let a compiler vectorise a reduction without reordering it.
 *
 * Iterations join the lanes in turn, and a fixed tree folds the lanes. The count depends on the
 * reducer alone, and is enough to hide the latency of an addition at any vector width. A count of 1
 * means that the reducer does without. */
#ifndef PARKA_HOST_LANES_H
#define PARKA_HOST_LANES_H

#include <parka/simd_types.h>

enum {
  PARKA_IMPL_MAX_LANES = 64,
  PARKA_IMPL_BAND = 8 /* rows of a narrow box that run together, in a lane each */
};

/* What a join does with its two sides. */
enum { PARKA_IMPL_COMBINES, PARKA_IMPL_SELECTS_NUMBER, PARKA_IMPL_SELECTS_LOCATION };

/* For a value that fits one lane of a register. */
#define PARKA_IMPL_WHOLE_LANES(name) PARKA_IMPL_LANES_OF_WHOLE(name) PARKA_IMPL_NEVER_LOSES(name)

/* For a struct of `(reducer, member)` parts, each of which gets registers of its own. */
#define PARKA_IMPL_SPLIT_LANES(name, ...)                                                          \
  PARKA_IMPL_LANES_OF_PARTS(name, __VA_ARGS__) PARKA_IMPL_NEVER_LOSES(name)

/* For a minimum or maximum, which a part cannot change if `part loses best`. A location may use
 * fewer of the lanes, hence the `count`. */
#define PARKA_IMPL_EXTREME_LANES(name, loses)                                                      \
  PARKA_IMPL_LANES_OF_WHOLE(name)                                                                  \
  enum { parka_selects_##name = PARKA_IMPL_SELECTS_NUMBER };                                       \
  PARKA_INLINE bool parka_all_lose_##name(const parka_lanes_##name *lanes, size_t count,           \
                                          const name *best) {                                      \
    typedef name row __attribute__((vector_size(PARKA_VECTOR_BYTES), aligned(4)));                 \
    const row *parts = (const row *)lanes;                                                         \
    __typeof__(parts[0] loses best[0]) lose = parts[0] loses best[0];                              \
    PARKA_UNROLL                                                                                   \
    for (size_t k = 1; k < count * sizeof *best / PARKA_VECTOR_BYTES; k++)                         \
      lose &= parts[k] loses best[0];                                                              \
    return parka_impl_all_true((parka_f64m)lose);                                                  \
  }

/* For the `value` of such a reducer, and its `index`. */
#define PARKA_IMPL_LOCATION_LANES(name, extreme)                                                   \
  PARKA_IMPL_LANES_OF_PARTS(name, ~, (extreme, value), (parka_min_i64, index))                     \
  enum { parka_selects_##name = PARKA_IMPL_SELECTS_LOCATION };                                     \
  PARKA_INLINE bool parka_all_lose_##name(const parka_lanes_##name *lanes, size_t count,           \
                                          const name *best) {                                      \
    return parka_all_lose_##extreme(&lanes->value, count, &best->value);                           \
  }

#define PARKA_IMPL_NEVER_LOSES(name)                                                               \
  enum { parka_selects_##name = PARKA_IMPL_COMBINES };                                             \
  PARKA_INLINE bool parka_all_lose_##name(PARKA_UNUSED const void *parka_lanes,                    \
                                          PARKA_UNUSED size_t parka_count,                         \
                                          PARKA_UNUSED const void *parka_best) {                   \
    return false;                                                                                  \
  }

#define PARKA_IMPL_LANES_OF_WHOLE(name)                                                            \
  enum { parka_lane_count_##name = sizeof(name) <= 4 ? 64 : sizeof(name) <= 8 ? 32 : 1 };          \
  typedef struct {                                                                                 \
    name lane[parka_lane_count_##name];                                                            \
  } parka_lanes_##name;                                                                            \
  PARKA_INLINE name parka_get_##name(const parka_lanes_##name *parka_lanes, int64_t parka_lane) {  \
    return parka_lanes->lane[parka_lane];                                                          \
  }                                                                                                \
  PARKA_INLINE void parka_put_##name(parka_lanes_##name *parka_lanes, int64_t parka_lane,          \
                                     name parka_value) {                                           \
    parka_lanes->lane[parka_lane] = parka_value;                                                   \
  }

#define PARKA_IMPL_LANES_OF_PARTS(name, ...)                                                       \
  enum {                                                                                           \
    parka_lane_count_##name = (1 PARKA_IMPL_EACH(PARKA_IMPL_PART_HAS_LANES, __VA_ARGS__)) ? 32 : 1 \
  };                                                                                               \
  typedef struct {                                                                                 \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_LANES, __VA_ARGS__)                                            \
  } parka_lanes_##name;                                                                            \
  PARKA_INLINE name parka_get_##name(const parka_lanes_##name *parka_lanes, int64_t parka_lane) {  \
    name parka_value;                                                                              \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_GET, __VA_ARGS__)                                              \
    return parka_value;                                                                            \
  }                                                                                                \
  PARKA_INLINE void parka_put_##name(parka_lanes_##name *parka_lanes, int64_t parka_lane,          \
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

/* Both are expressions, so that the inner loops of a team can use them in their headers. gcc
 * would turn a loop that clears into a slow string instruction. */
#define PARKA_IMPL_CLEAR_LANES(reducer, lanes)                                                     \
  __extension__({                                                                                  \
    reducer parka_identity;                                                                        \
    parka_init_##reducer(&parka_identity);                                                         \
    PARKA_IMPL_GCC_UNROLL(64)                                                                      \
    for (int parka_l = 0; parka_l < parka_lane_count_##reducer; parka_l++)                         \
      parka_put_##reducer(lanes, parka_l, parka_identity);                                         \
  })

#define PARKA_IMPL_FOLD_LANES(reducer, lanes)                                                      \
  __extension__({                                                                                  \
    PARKA_IMPL_FOLD_LEVEL(reducer, lanes, 32, 16)                                                  \
    PARKA_IMPL_FOLD_LEVEL(reducer, lanes, 16, 8)                                                   \
    PARKA_IMPL_FOLD_LEVEL(reducer, lanes, 8, 4)                                                    \
    PARKA_IMPL_FOLD_LEVEL(reducer, lanes, 4, 2)                                                    \
    PARKA_IMPL_FOLD_LEVEL(reducer, lanes, 2, 1)                                                    \
    PARKA_IMPL_FOLD_LEVEL(reducer, lanes, 1, 1)                                                    \
    parka_get_##reducer(lanes, 0);                                                                 \
  })

/* Joins lanes [half, 2 half) into [0, half), which takes at most `vectors` vector operations.
 * Without that limit gcc unrolls the loop first, and then cannot vectorise a choice such as a max.
 */
#define PARKA_IMPL_FOLD_LEVEL(reducer, lanes, half, vectors)                                       \
  if (parka_lane_count_##reducer > (half)) {                                                       \
    PARKA_IMPL_GCC_UNROLL(vectors)                                                                 \
    for (int parka_l = 0; parka_l < (half); parka_l++) {                                           \
      reducer parka_low = parka_get_##reducer(lanes, parka_l);                                     \
      const reducer parka_high = parka_get_##reducer(lanes, parka_l + (half));                     \
      parka_join_##reducer(&parka_low, &parka_high);                                               \
      parka_put_##reducer(lanes, parka_l, parka_low);                                              \
    }                                                                                              \
    PARKA_IMPL_KEEP_WIDTH(reducer, lanes, half)                                                    \
  }

#ifdef __clang__
#define PARKA_IMPL_GCC_UNROLL(times)
/* clang would fill lanes of 8 bytes in vectors as narrow as the fold's last level. So the level
 * that leaves one whole vector passes through memory. */
#define PARKA_IMPL_KEEP_WIDTH(reducer, lanes, count)                                               \
  parka_impl_keep_width(lanes, count, sizeof(reducer));
PARKA_INLINE void parka_impl_keep_width(void *lanes, size_t count, size_t lane_bytes) {
  if (lane_bytes != 8 || count <= 2 || count * lane_bytes != PARKA_VECTOR_BYTES) return;
  char stored[PARKA_VECTOR_BYTES] __attribute__((aligned(PARKA_VECTOR_BYTES)));
  __builtin_memcpy(stored, lanes, sizeof stored);
  __asm__("" : "+m"(stored));
  __builtin_memcpy(lanes, stored, sizeof stored);
}
#else
#define PARKA_IMPL_KEEP_WIDTH(reducer, lanes, count)
#define PARKA_IMPL_GCC_UNROLL(times) PARKA_PRAGMA(GCC unroll times)
#endif

#endif
