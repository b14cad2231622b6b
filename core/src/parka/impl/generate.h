/* What a kernel's signature expands to.
 *
 * A kernel file is compiled in two roles. Included by a user's .c file, each kernel gets an
 * argument struct, host code, a descriptor and typed launch functions. Compiled as a variant
 * (PARKA_VARIANT is defined), it gets the struct and host or GPU code, and adds that code to its
 * target's list, where the runtime finds it at the kernel's first launch.
 *
 * Below, `...` is a head that is ignored followed by the `(type, name)` parameters. A `pattern` or
 * `domain` is a reserved word such as _FOR or _RANGE, which no macro of the user can replace. */
#ifndef PARKA_IMPL_GENERATE_H
#define PARKA_IMPL_GENERATE_H

#include <parka/impl/descriptor.h>
#include <parka/impl/signature.h>

#if PARKA_DEVICE_PASS
#include <parka/gpu/entry.h>
#else
#include <parka/host/entry.h>
#endif

#define PARKA_IMPL_MEMBER(head, pair) PARKA_IMPL_TYPE_OF pair PARKA_IMPL_NAME_OF pair;
#define PARKA_IMPL_PARAMETER(head, pair) , PARKA_IMPL_TYPE_OF pair PARKA_IMPL_NAME_OF pair
#define PARKA_IMPL_INITIALIZER(head, pair) PARKA_IMPL_NAME_OF pair,
#define PARKA_IMPL_ARGUMENT(head, pair) , parka_arguments->PARKA_IMPL_NAME_OF pair

/* The index parameters of a body, and their values: the outer ones from an array. */
#define PARKA_IMPL_INDEX(head, name) , PARKA_UNUSED int64_t name
#define PARKA_IMPL_INDICES(...)                                                                    \
  PARKA_UNUSED int64_t PARKA_IMPL_FIRST(__VA_ARGS__) PARKA_IMPL_EACH(PARKA_IMPL_INDEX, __VA_ARGS__)
#define PARKA_IMPL_OUTER_0
#define PARKA_IMPL_OUTER_1
#define PARKA_IMPL_OUTER_2 parka_outer[0],
#define PARKA_IMPL_OUTER_3 PARKA_IMPL_OUTER_2 parka_outer[1],
#define PARKA_IMPL_OUTER_4 PARKA_IMPL_OUTER_3 parka_outer[2],
#define PARKA_IMPL_OUTER_5 PARKA_IMPL_OUTER_4 parka_outer[3],
#define PARKA_IMPL_OUTER_6 PARKA_IMPL_OUTER_5 parka_outer[4],

/* How each pattern calls its body: `TAKES` follows the index in the declaration, and `PASSES`
 * follows it in a call. Patterns without a reducer name parka_sum_i32, and never use it.
 * A const pointer stops `total += n` from compiling where `*total += n` was meant. */
#define PARKA_IMPL_TAKES_FOR(reducer, value, final)
#define PARKA_IMPL_TAKES_REDUCE(reducer, value, final) , reducer *const value
#define PARKA_IMPL_TAKES_REDUCE_ARRAY(reducer, value, final) , reducer *value
#define PARKA_IMPL_TAKES_SCAN(reducer, value, final) , reducer *const value, PARKA_UNUSED bool final
#define PARKA_IMPL_TAKES_SCATTER(reducer, value, final) , parka_bins_of_##reducer value
#define PARKA_IMPL_PASSES_FOR
#define PARKA_IMPL_PASSES_REDUCE , parka_value
#define PARKA_IMPL_PASSES_REDUCE_ARRAY , parka_value
#define PARKA_IMPL_PASSES_SCAN , parka_value, parka_final
#define PARKA_IMPL_PASSES_SCATTER , parka_value

#define PARKA_IMPL_RANGE_KERNEL(pattern, head, indices, ...)                                       \
  PARKA_IMPL_APPLY(PARKA_IMPL_KERNEL, _RANGE, pattern, PARKA_IMPL_KERNEL_NAME(head), head,         \
                   PARKA_IMPL_COUNT indices, PARKA_IMPL_FIRST indices,                             \
                   (PARKA_IMPL_INDICES indices), int64_t, __VA_ARGS__)
#define PARKA_IMPL_TEAM_KERNEL(pattern, head, team, ...)                                           \
  PARKA_IMPL_APPLY(PARKA_IMPL_KERNEL, _TEAM, pattern, PARKA_IMPL_KERNEL_NAME(head), head, 0, team, \
                   (PARKA_UNUSED parka_team team), parka_team, __VA_ARGS__)
#define PARKA_IMPL_KERNEL_NAME(head) PARKA_IMPL_FIRST_IN(PARKA_IMPL_TUPLE(head))
#define PARKA_IMPL_FIRST_IN(tuple) PARKA_IMPL_FIRST tuple

/* Everything but the body's braces, which follow on the user's own lines. */
#define PARKA_IMPL_KERNEL(domain, pattern, name, head, rank, index, indices, inner_type, reducer,  \
                          value, final, ...)                                                       \
  PARKA_IMPL_ASSERT_SIGNATURE(name, index, reducer, __VA_ARGS__)                                   \
  typedef struct {                                                                                 \
    PARKA_IMPL_EACH(PARKA_IMPL_MEMBER, __VA_ARGS__)                                                \
    char parka_end;                                                                                \
  } parka_arguments_##name;                                                                        \
  PARKA_STATIC_ASSERT(offsetof(parka_arguments_##name, parka_end) <= PARKA_MAX_ARGUMENT_BYTES,     \
                      "the arguments of kernel " #name                                             \
                      " are over the limit of " PARKA_IMPL_STRING(                                 \
                          PARKA_MAX_ARGUMENT_BYTES) " bytes: pass large data by pointer");         \
  PARKA_INLINE void parka_body_##name(PARKA_IMPL_UNPACK indices PARKA_IMPL_TAKES##pattern(         \
      reducer, value, final) PARKA_IMPL_EACH(PARKA_IMPL_PARAMETER, __VA_ARGS__));                  \
  PARKA_INLINE void parka_call_##name(                                                             \
      PARKA_UNUSED const parka_arguments_##name *parka_arguments,                                  \
      PARKA_UNUSED const int64_t *parka_outer,                                                     \
      inner_type parka_inner PARKA_IMPL_TAKES##pattern(reducer, parka_value, parka_final)) {       \
    parka_body_##name(                                                                             \
        PARKA_IMPL_OUTER_##rank parka_inner PARKA_IMPL_PASSES##pattern PARKA_IMPL_EACH(            \
            PARKA_IMPL_ARGUMENT, __VA_ARGS__));                                                    \
  }                                                                                                \
  PARKA_IMPL_ENTRY(domain, pattern, name, head, rank, reducer, __VA_ARGS__)                        \
  static PARKA_UNUSED parka_impl_code parka_code_##name = {                                        \
      {#name, __FILE__, PARKA_IMPL##pattern, rank, sizeof(parka_arguments_##name),                 \
       sizeof(reducer), sizeof(parka_result_of_##reducer)},                                        \
      PARKA_IMPL_ENTRY_POINTERS(name),                                                             \
      PARKA_IMPL_ORIGIN,                                                                           \
      NULL};                                                                                       \
  PARKA_IMPL_PUBLISH(pattern, name, rank, reducer, __VA_ARGS__)                                    \
  PARKA_INLINE void parka_body_##name(PARKA_IMPL_UNPACK indices PARKA_IMPL_TAKES##pattern(         \
      reducer, value, final) PARKA_IMPL_EACH(PARKA_IMPL_PARAMETER, __VA_ARGS__))

#ifdef PARKA_VARIANT
#include <parka/impl/variant.h>
#else
#include <parka/impl/launcher.h>
#endif

#endif
