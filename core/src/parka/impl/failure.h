/* The record through which a failed check reaches its queue's next wait. */
#ifndef PARKA_IMPL_FAILURE_H
#define PARKA_IMPL_FAILURE_H

#include <parka/function.h>

enum {
  PARKA_IMPL_CHECK_VALUES = 4,
  PARKA_IMPL_CHECK_TEXT = 256,
  PARKA_IMPL_DUMMY_BYTES = 256 << 10
};

typedef enum parka_impl_failure_kind {
  PARKA_IMPL_FAILED_CHECK,  /* the user's values */
  PARKA_IMPL_FAILED_INDEX,  /* axis, index, extent */
  PARKA_IMPL_FAILED_SCRATCH /* bytes needed, bytes requested */
} parka_impl_failure_kind;

typedef struct parka_impl_value {
  int64_t whole;
  double real;
  bool is_real;
} parka_impl_value;

typedef struct parka_impl_facts {
  parka_impl_failure_kind kind;
  const char *label; /* a host address, which a GPU passes on unread */
  parka_impl_value values[PARKA_IMPL_CHECK_VALUES];
} parka_impl_facts;

/* The first thread to fail claims the record, fills it in, and then marks it written. */
enum { PARKA_IMPL_RECORD_FREE, PARKA_IMPL_RECORD_CLAIMED, PARKA_IMPL_RECORD_WRITTEN };

typedef struct parka_impl_failure {
  unsigned state;
  unsigned has_printed; /* a GPU kernel has, so the next wait must flush its text */
  const char *kernel;   /* a host address */
  parka_impl_facts facts;
  char text[PARKA_IMPL_CHECK_TEXT]; /* the arguments of parka_check, as written */
} parka_impl_failure;

#endif
