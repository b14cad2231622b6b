/* Defining reducers. A reducer's name is also the type of its value.
 *
 * A join must be associative, and for reductions commutative too; scans keep their order. */
#ifndef PARKA_REDUCER_H
#define PARKA_REDUCER_H

#include <parka/function.h>
#include <parka/impl/preprocessor.h>

/* Larger values are better held in an array reduction. */
#define PARKA_MAX_VALUE_BYTES 1024

/* A reducer over `type`, from `void init(type *)`, which sets the identity, and
 * `void join(type *into, const type *from)`. Both are PARKA_FUNCTIONs. */
#define PARKA_REDUCER(name, type, init, join)                                                      \
  PARKA_REDUCER_WITH_RESULT(name, type, init, join, type, *)

/* The same, where a launch's result is `result_type finish(const type *)` of the value. */
#define PARKA_REDUCER_WITH_RESULT(name, type, init, join, result_type, finish)                     \
  PARKA_IMPL_REDUCER(name, type, init, join, result_type, finish, 0)                               \
  PARKA_IMPL_WHOLE_LANES(name)                                                                     \
  PARKA_IMPL_END_REDUCER(name)

/* Several reducers in one pass: a struct with one member per `(reducer, member)`.
 *
 *   PARKA_REDUCERS(moments, (parka_sum_f64, sum), (parka_max_f64, top));
 *
 * The result has the same type, so a member's own `finish` is the caller's to apply. */
#define PARKA_REDUCERS(name, ...) PARKA_IMPL_REDUCERS(name, name, __VA_ARGS__)

/* The bits of a result may be blind to the grouping of joins, or to their order too. */
enum { PARKA_IMPL_REGROUPS = 1, PARKA_IMPL_REORDERS = PARKA_IMPL_REGROUPS | 2 };

/* What the patterns call. `regroups` is one of those, or 0. */
#define PARKA_IMPL_REDUCER(name, type, init, join, result_type, finish, regroups)                  \
  typedef type name;                                                                               \
  typedef result_type parka_result_of_##name;                                                      \
  enum { parka_regroups_##name = (regroups) };                                                     \
  PARKA_FUNCTION void parka_init_##name(void *parka_value) { init((name *)parka_value); }          \
  PARKA_FUNCTION void parka_join_##name(void *parka_into, const void *parka_from) {                \
    join((name *)parka_into, (const name *)parka_from);                                            \
  }                                                                                                \
  PARKA_FUNCTION void parka_finish_##name(void *parka_result, const void *parka_value) {           \
    *(parka_result_of_##name *)parka_result = finish((const name *)parka_value);                   \
  }

#define PARKA_IMPL_END_REDUCER(name)                                                               \
  PARKA_STATIC_ASSERT(sizeof(name) <= PARKA_MAX_VALUE_BYTES,                                       \
                      "the value of reducer " #name " is over the limit of " PARKA_IMPL_STRING(    \
                          PARKA_MAX_VALUE_BYTES) " bytes: use PARKA_REDUCE_ARRAY")

/* clang-format off */
#define PARKA_IMPL_REDUCERS(name, ...)                                                             \
  struct name {                                                                                    \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_MEMBER, __VA_ARGS__)                                           \
  };                                                                                               \
  PARKA_FUNCTION void parka_parts_init_##name(struct name *parka_value) {                          \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_INIT, __VA_ARGS__)                                             \
  }                                                                                                \
  PARKA_FUNCTION void parka_parts_join_##name(struct name *parka_into,                             \
                                              const struct name *parka_from) {                     \
    PARKA_IMPL_EACH(PARKA_IMPL_PART_JOIN, __VA_ARGS__)                                             \
  }                                                                                                \
  PARKA_IMPL_REDUCER(                                                                              \
      name, struct name, parka_parts_init_##name, parka_parts_join_##name, struct name, *,         \
      (int)PARKA_IMPL_REORDERS PARKA_IMPL_EACH(PARKA_IMPL_PART_REGROUPS, __VA_ARGS__))             \
  PARKA_IMPL_SPLIT_LANES(name, __VA_ARGS__)                                                        \
  PARKA_IMPL_END_REDUCER(name)
/* clang-format on */

#define PARKA_IMPL_PART(prefix, pair) PARKA_IMPL_PASTE(prefix, PARKA_IMPL_TYPE_OF pair)
#define PARKA_IMPL_PART_MEMBER(head, pair) PARKA_IMPL_TYPE_OF pair PARKA_IMPL_NAME_OF pair;
#define PARKA_IMPL_PART_REGROUPS(head, pair) &(int)PARKA_IMPL_PART(parka_regroups_, pair)
#define PARKA_IMPL_PART_INIT(head, pair)                                                           \
  PARKA_IMPL_PART(parka_init_, pair)(&parka_value->PARKA_IMPL_NAME_OF pair);
#define PARKA_IMPL_PART_JOIN(head, pair)                                                           \
  PARKA_IMPL_PART(parka_join_, pair)                                                               \
  (&parka_into->PARKA_IMPL_NAME_OF pair, &parka_from->PARKA_IMPL_NAME_OF pair);

#if PARKA_DEVICE_PASS
#define PARKA_IMPL_WHOLE_LANES(name)
#define PARKA_IMPL_SPLIT_LANES(name, ...)
#define PARKA_IMPL_EXTREME_LANES(name, loses)
#define PARKA_IMPL_LOCATION_LANES(name, extreme)
#else
#include <parka/host/lanes.h>
#endif

#endif
