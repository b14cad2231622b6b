/* Facts that a kernel tests for itself, because they are about types that never reach the host. */
#ifndef KERNEL_FACTS_H
#define KERNEL_FACTS_H

#include <parka/function.h>

/* For a reduction with the value `(parka_sum_i32, false_line)`. */
#define FACT(condition) note_fact(false_line, condition, __LINE__)

PARKA_FUNCTION void note_fact(int32_t *false_line, bool holds, int32_t line) {
  if (!holds) *false_line = line;
}

/* Runs such a kernel once. A failure shows the line of the last fact that was false. */
#define EXPECT_FACTS(kernel, ...)                                                                  \
  do {                                                                                             \
    int32_t false_line_of_##kernel = -1;                                                           \
    parka_parallel_reduce(q, parka_range(0, 1), kernel, &false_line_of_##kernel, __VA_ARGS__);     \
    EXPECT_INT(false_line_of_##kernel, 0);                                                         \
  } while (0)

#ifdef __cplusplus
#define HAS_TYPE(expression, type) __is_same(decltype(+(expression)), type)
#else
#define HAS_TYPE(expression, type) __builtin_types_compatible_p(typeof(expression), type)
#endif

#endif
