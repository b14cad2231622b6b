/* The role of a kernel file compiled as a variant: its code joins the target's list. */
#ifndef PARKA_IMPL_VARIANT_H
#define PARKA_IMPL_VARIANT_H

#include <parka/impl/descriptor.h>

/* Null in a program that links an object library's GPU code, but not its launches. */
PARKA_BEGIN_C
extern __attribute__((weak, visibility("hidden"))) parka_impl_code *PARKA_TARGET;
PARKA_END_C

#define PARKA_IMPL_ORIGIN                                                                          \
  PARKA_IMPL_PASTE(PARKA_IMPL_VARIANT_, PARKA_VARIANT), PARKA_IMPL_STRING(PARKA_UNIT)

/* The function runs on every processor, so it must not use the variant's vector instructions. */
#if defined(__x86_64__) && !PARKA_DEVICE_PASS
#define PARKA_IMPL_ANY_PROCESSOR target("no-avx")
#else
#define PARKA_IMPL_ANY_PROCESSOR used
#endif

/* The priority puts this before a user's own constructors, which may launch. */
#define PARKA_IMPL_PUBLISH(pattern, name, ...)                                                     \
  __attribute__((constructor(101), PARKA_IMPL_ANY_PROCESSOR)) static void parka_publish_##name(    \
      void) {                                                                                      \
    if (&PARKA_TARGET == NULL) return;                                                             \
    parka_code_##name.next = PARKA_TARGET;                                                         \
    PARKA_TARGET = &parka_code_##name;                                                             \
  }

#endif
