/* The role of a kernel file in a user's .c file: a descriptor and typed launch functions. */
#ifndef PARKA_IMPL_LAUNCHER_H
#define PARKA_IMPL_LAUNCHER_H

#include <parka/complex.h>
#include <parka/impl/descriptor.h>

/* parka_add_kernels names the target's list. Referring to it keeps the variants in the link. */
#ifdef PARKA_TARGET
PARKA_BEGIN_C
extern __attribute__((visibility("hidden"))) parka_impl_code *PARKA_TARGET;
PARKA_END_C
#define PARKA_IMPL_VARIANTS (&PARKA_TARGET)
#else
#define PARKA_IMPL_VARIANTS NULL
#endif

#define PARKA_IMPL_ORIGIN PARKA_IMPL_VARIANT_baseline, NULL

#if PARKA_CHECKED
#ifdef __cplusplus
#define PARKA_IMPL_CLASS_OF(value) __builtin_classify_type(value)
#else
/* A float would count as promoted, which -Wdouble-promotion reports. */
#define PARKA_IMPL_CLASS_OF(value)                                                                 \
  __builtin_classify_type(_Generic(value, float: 0, default: value))
#endif
#define PARKA_IMPL_DESCRIBE(type, pair)                                                            \
  {PARKA_IMPL_STRING(PARKA_IMPL_NAME_OF pair), offsetof(type, PARKA_IMPL_NAME_OF pair),            \
   PARKA_IMPL_CLASS_OF(((type *)0)->PARKA_IMPL_NAME_OF pair) == PARKA_IMPL_CLASS_OF((void *)0)},
#define PARKA_IMPL_WITH_HEAD(head, old_head, ...) head, __VA_ARGS__
/* The list has at least `parka_end`, so that there is always something after the head. */
#define PARKA_IMPL_PARAMETER_LIST(name, ...)                                                       \
  static const parka_impl_parameter parka_parameters_##name[] = {PARKA_IMPL_EACH(                  \
      PARKA_IMPL_DESCRIBE, PARKA_IMPL_WITH_HEAD(parka_arguments_##name, __VA_ARGS__,               \
                                                (char, parka_end))){NULL, 0, false}};
#define PARKA_IMPL_PARAMETERS_OF(name) parka_parameters_##name
#else
#define PARKA_IMPL_PARAMETER_LIST(name, ...)
#define PARKA_IMPL_PARAMETERS_OF(name) NULL
#endif

/* Inside a struct, or from C++, a SIMD type is caught by its size at the first launch. */
#ifdef __cplusplus
#define PARKA_IMPL_ASSERT_NOT_SIMD(head, pair)
#else
#define PARKA_IMPL_ASSERT_NOT_SIMD(head, pair)                                                     \
  _Static_assert(PARKA_IMPL_SAME_WIDTH_EVERYWHERE(PARKA_IMPL_TYPE_OF pair),                        \
                 "a SIMD type cannot be a kernel parameter: " #pair);
/* clang-format off */
#define PARKA_IMPL_SAME_WIDTH_EVERYWHERE(type)                                                     \
  _Generic(*(type *)0, parka_f64v: 0, parka_f32v: 0, parka_f64m: 0, parka_f32m: 0,                 \
           parka_c64v: 0, parka_c32v: 0, default: 1)
/* clang-format on */
#endif

/* What each pattern's launch takes between the kernel and its arguments, and where that goes. */
#define PARKA_IMPL_OUTPUT_FOR(reducer)
#define PARKA_IMPL_OUTPUT_REDUCE(reducer) , parka_result_of_##reducer *parka_result
#define PARKA_IMPL_OUTPUT_SCAN PARKA_IMPL_OUTPUT_REDUCE
#define PARKA_IMPL_OUTPUT_REDUCE_ARRAY(reducer)                                                    \
  PARKA_IMPL_OUTPUT_REDUCE(reducer), int64_t parka_length
#define PARKA_IMPL_OUTPUT_SCATTER PARKA_IMPL_OUTPUT_REDUCE_ARRAY
#define PARKA_IMPL_DESTINATION_FOR NULL, 0
#define PARKA_IMPL_DESTINATION_REDUCE parka_result, 1
#define PARKA_IMPL_DESTINATION_SCAN parka_result, 1
#define PARKA_IMPL_DESTINATION_REDUCE_ARRAY parka_result, parka_length
#define PARKA_IMPL_DESTINATION_SCATTER parka_result, parka_length

/* Its parameters are those of the launch macro, so the compiler's messages count as users do. */
#define PARKA_IMPL_LAUNCHER(function, waits, pattern, name, rank, reducer, ...)                    \
  static inline PARKA_UNUSED parka_status function(                                                \
      parka_queue *parka_on, PARKA_IMPL_POLICY_##rank parka_policy,                                \
      PARKA_UNUSED int parka_kind PARKA_IMPL_OUTPUT##pattern(reducer)                              \
          PARKA_IMPL_EACH(PARKA_IMPL_PARAMETER, __VA_ARGS__)) {                                    \
    const parka_arguments_##name parka_arguments = {                                               \
        PARKA_IMPL_EACH(PARKA_IMPL_INITIALIZER, __VA_ARGS__) 0};                                   \
    const parka_impl_output parka_output = {PARKA_IMPL_DESTINATION##pattern, waits};               \
    return parka_impl_launch(parka_on, &parka_kernel_##name, &parka_policy, &parka_arguments,      \
                             &parka_output);                                                       \
  }

#define PARKA_IMPL_PUBLISH(pattern, name, rank, reducer, ...)                                      \
  PARKA_IMPL_EACH(PARKA_IMPL_ASSERT_NOT_SIMD, __VA_ARGS__)                                         \
  enum { parka_kind_of_kernel_##name = PARKA_IMPL##pattern };                                      \
  static parka_impl_kernel_state parka_state_##name;                                               \
  PARKA_IMPL_PARAMETER_LIST(name, __VA_ARGS__)                                                     \
  static PARKA_UNUSED const parka_impl_kernel parka_kernel_##name = {                              \
      &parka_code_##name, PARKA_IMPL_VARIANTS, PARKA_IMPL_PARAMETERS_OF(name),                     \
      &parka_state_##name};                                                                        \
  PARKA_IMPL_LAUNCHER(parka_launch_##name, false, pattern, name, rank, reducer, __VA_ARGS__)       \
  PARKA_IMPL_LAUNCHER(parka_run_##name, true, pattern, name, rank, reducer, __VA_ARGS__)

#endif
