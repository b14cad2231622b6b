/* The PARKA_* environment variables. One that is empty counts as unset. */
#ifndef PARKA_RUNTIME_SETTINGS_H
#define PARKA_RUNTIME_SETTINGS_H

#include <parka/impl/descriptor.h>

/* The variable's value, or nullptr. */
const char *parka_setting(const char *variable);

/* Finds `text` among `choices`, in any letter case. The error lists them, after `what`. */
parka_status parka_choose(const char *what, const char *text, const char *const *choices, int count,
                          int *index);

/* The best vector level that this processor has, or the one that $PARKA_VECTOR_LEVEL names. */
parka_status parka_vector_level(parka_impl_variant *level);

const char *parka_vector_level_name(parka_impl_variant level);

#endif
