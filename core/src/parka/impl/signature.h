/* Assertions that stand first in a kernel's expansion, so that a slip in its signature gets a plain
 * message before the compiler trips over the generated code. */
#ifndef PARKA_IMPL_SIGNATURE_H
#define PARKA_IMPL_SIGNATURE_H

#include <parka/impl/descriptor.h>

#define PARKA_MAX_PARAMETERS 31

/* 1 if `x` starts with a common type's name. */
#define PARKA_IMPL_IS_TYPE(x) PARKA_IMPL_SECOND(PARKA_IMPL_PASTE(PARKA_IMPL_TYPE_WORD_, x), 0)
#define PARKA_IMPL_TYPE_WORD_const ~, 1,
#define PARKA_IMPL_TYPE_WORD_double ~, 1,
#define PARKA_IMPL_TYPE_WORD_float ~, 1,
#define PARKA_IMPL_TYPE_WORD_int ~, 1,
#define PARKA_IMPL_TYPE_WORD_int32_t ~, 1,
#define PARKA_IMPL_TYPE_WORD_int64_t ~, 1,
#define PARKA_IMPL_TYPE_WORD_long ~, 1,
#define PARKA_IMPL_TYPE_WORD_parka_team ~, 1,
#define PARKA_IMPL_TYPE_WORD_size_t ~, 1,
#define PARKA_IMPL_TYPE_WORD_uint32_t ~, 1,
#define PARKA_IMPL_TYPE_WORD_uint64_t ~, 1,
#define PARKA_IMPL_TYPE_WORD_unsigned ~, 1,

#define PARKA_IMPL_ASSERT_PAIR(head, pair)                                                         \
  PARKA_STATIC_ASSERT(PARKA_IMPL_IS_PAIR(pair),                                                    \
                      "write a kernel parameter as (type, name), not as " #pair);

/* `index` is the first index, or the team. */
#define PARKA_IMPL_ASSERT_SIGNATURE(name, index, reducer, ...)                                     \
  PARKA_STATIC_ASSERT(!PARKA_IMPL_IS_TYPE(index), "the index or team of kernel " #name             \
                                                  " must follow its name, without a type");        \
  PARKA_STATIC_ASSERT(!PARKA_IMPL_IS_TYPE(reducer),                                                \
                      "kernel " #name                                                              \
                      " needs a reducer, such as parka_sum_f64, in place of " #reducer);           \
  PARKA_STATIC_ASSERT(PARKA_IMPL_LENGTH(__VA_ARGS__) - 1 <= PARKA_MAX_PARAMETERS,                  \
                      "kernel " #name " is over the limit of " PARKA_IMPL_STRING(                  \
                          PARKA_MAX_PARAMETERS) " parameters: pass a struct");                     \
  PARKA_IMPL_EACH(PARKA_IMPL_ASSERT_PAIR, __VA_ARGS__)

#endif
