/* Errors inside the runtime. A failing function states the cause and returns a status. The public
 * call that it serves then reports it, once it holds no lock. */
#ifndef PARKA_RUNTIME_ERROR_H
#define PARKA_RUNTIME_ERROR_H

#include <parka/error.h>

enum { PARKA_MESSAGE_BYTES = 1024 };

/* Sets this thread's message. The arguments may include parka_last_error(). */
void parka_set_message(const char *format, ...) __attribute__((format(printf, 1, 2), cold));

/* States a cause, and yields `status`. */
#define parka_fail(status, ...) (parka_set_message(__VA_ARGS__), (parka_status)(status))

void parka_call_handler(const char *call, const char *subject, parka_status status)
    __attribute__((cold));

/* Passes any failure to the handler as "call 'subject': cause". `subject` may be null. */
static inline parka_status parka_report(const char *call, const char *subject,
                                        parka_status status) {
  if (status != PARKA_SUCCESS) parka_call_handler(call, subject, status);
  return status;
}

/* Whether the default handler is ending the process. */
bool parka_is_exiting_on_error(void);

/* Returns from the calling function if `expression` fails. */
#define PARKA_TRY(expression)                                                                      \
  do {                                                                                             \
    const parka_status tried = (expression);                                                       \
    if (tried != PARKA_SUCCESS) return tried;                                                      \
  } while (0)

#define PARKA_NO_HOST_MEMORY parka_fail(PARKA_ERROR_MEMORY, "out of host memory")

#endif
