#include "runtime/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "runtime/error.h"

static const char *const level_names[] = {"baseline", "avx2", "avx512", "auto"};
enum { AUTOMATIC_LEVEL = 3 };

const char *parka_setting(const char *variable) {
  const char *value = getenv(variable);
  return value != nullptr && value[0] != '\0' ? value : nullptr;
}

parka_status parka_choose(const char *what, const char *text, const char *const *choices, int count,
                          int *index) {
  for (*index = 0; *index < count; ++*index)
    if (strcasecmp(text, choices[*index]) == 0) return PARKA_SUCCESS;
  parka_set_message("%s is '%.100s', and the valid values are %s", what, text, choices[0]);
  for (int k = 1; k < count; k++) parka_set_message("%s, %s", parka_last_error(), choices[k]);
  return PARKA_ERROR_ARGUMENT;
}

/* These are the features that cmake/ParkaKernels.cmake turns on for each level. */
static parka_impl_variant best_level(void) {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")))
    return PARKA_IMPL_VARIANT_baseline;
  if (!(__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512cd")))
    return PARKA_IMPL_VARIANT_avx2;
  return PARKA_IMPL_VARIANT_avx512;
#else
  return PARKA_IMPL_VARIANT_baseline;
#endif
}

parka_status parka_vector_level(parka_impl_variant *level) {
  *level = best_level();
  const char *text = parka_setting("PARKA_VECTOR_LEVEL");
  int asked = AUTOMATIC_LEVEL;
  if (text != nullptr)
    PARKA_TRY(parka_choose("PARKA_VECTOR_LEVEL", text, level_names, AUTOMATIC_LEVEL + 1, &asked));
  if (asked == AUTOMATIC_LEVEL) return PARKA_SUCCESS;
  if (asked > (int)*level)
    return parka_fail(PARKA_ERROR_ARCHITECTURE,
                      "PARKA_VECTOR_LEVEL is '%s', and this processor's best level is %s", text,
                      level_names[*level]);
  *level = (parka_impl_variant)asked;
  return PARKA_SUCCESS;
}

const char *parka_vector_level_name(parka_impl_variant level) { return level_names[level]; }
