/* Statuses, and what happens when a call fails. */
#ifndef PARKA_ERROR_H
#define PARKA_ERROR_H

#include <parka/function.h>

PARKA_BEGIN_C

/* What every call that can fail returns. Allocation and creation return NULL instead. */
typedef enum parka_status {
  PARKA_SUCCESS = 0,
  PARKA_ERROR_ARGUMENT,     /* a value that is wrong on every space */
  PARKA_ERROR_LIMIT,        /* a team size or scratch request that this space cannot grant */
  PARKA_ERROR_MEMORY,       /* out of memory */
  PARKA_ERROR_NOT_BUILT,    /* Parka, or the kernel, was not compiled for the space */
  PARKA_ERROR_NO_DEVICE,    /* no driver, or no device */
  PARKA_ERROR_ARCHITECTURE, /* the build has no code for the device */
  PARKA_ERROR_STATE,        /* not allowed now, such as a wait while a graph is recorded */
  PARKA_ERROR_CHECK,        /* a check failed inside a kernel */
  PARKA_ERROR_SYSTEM        /* the GPU runtime or the operating system failed */
} parka_status;

/* Runs on the thread whose call failed, with no lock held. If it returns, the call returns its
 * status and the runtime stays usable, unless the hardware has faulted. */
typedef void parka_error_handler(parka_status status, const char *message, void *context);

/* The default handler: prints the message on one line to stderr and exits with status 1. */
PARKA_API void parka_exit_on_error(parka_status status, const char *message, void *context);

/* A handler that does nothing, for programs that check statuses themselves. */
PARKA_API void parka_return_errors(parka_status status, const char *message, void *context);

/* Sets the handler of all threads. NULL restores the default. */
PARKA_API void parka_set_error_handler(parka_error_handler *handler, void *context);

/* The message of this thread's latest error, or "". It lasts until the thread's next call. */
PARKA_API const char *parka_last_error(void);

/* Passes an error to the handler as "call: message" and returns `status`. For libraries built on
 * Parka. */
PARKA_API parka_status parka_raise(const char *call, parka_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* A call, unlike a bare name, draws no warning when its value is unused. */
static inline PARKA_UNUSED parka_status parka_impl_identity(parka_status status) { return status; }

PARKA_END_C

#endif
