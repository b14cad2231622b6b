/* For libraries that stand in for profilers, and print what they hear. */
#ifndef PARKA_TEST_LISTENER_H
#define PARKA_TEST_LISTENER_H

#include <stdio.h>

#define EXPORTED(declaration)                                                                      \
  __attribute__((visibility("default"))) declaration;                                              \
  declaration

static inline int hear_push(const char *name) { return printf("push %s\n", name); }
static inline int hear_pop(void) { return puts("pop"); }

#endif
