#include "runtime/error.h"

#include <ctype.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static thread_local char message[PARKA_MESSAGE_BYTES];

static pthread_mutex_t handler_lock = PTHREAD_MUTEX_INITIALIZER;
static parka_error_handler *handler = parka_exit_on_error;
static void *handler_context;
static atomic_bool exiting;

__attribute__((format(printf, 1, 0))) static void format_message(const char *format,
                                                                 va_list arguments) {
  char text[PARKA_MESSAGE_BYTES];
  (void)vsnprintf(text, sizeof text, format, arguments);
  /* A label may hold anything, and a message is one line. */
  for (char *c = text; *c != '\0'; c++)
    if (iscntrl((unsigned char)*c)) *c = ' ';
  memcpy(message, text, strlen(text) + 1);
}

void parka_set_message(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  format_message(format, arguments);
  va_end(arguments);
}

void parka_call_handler(const char *call, const char *subject, parka_status status) {
  if (subject != nullptr)
    parka_set_message("%s '%.200s': %s", call, subject, message);
  else
    parka_set_message("%s: %s", call, message);
  pthread_mutex_lock(&handler_lock);
  parka_error_handler *const chosen = handler;
  void *const context = handler_context;
  pthread_mutex_unlock(&handler_lock);
  chosen(status, message, context);
}

parka_status parka_raise(const char *call, parka_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  format_message(format, arguments);
  va_end(arguments);
  return parka_report(call, nullptr, status);
}

void parka_exit_on_error([[maybe_unused]] parka_status status, const char *text, void *) {
  /* exit may run only once: another thread waits for it, and an exit handler cuts it short. */
  static thread_local bool is_exiting_thread;
  if (atomic_exchange(&exiting, true) && !is_exiting_thread)
    for (;;) pause();
  (void)fprintf(stderr, "parka: %s\n", text);
  if (is_exiting_thread) {
    (void)fflush(nullptr);
    _Exit(EXIT_FAILURE);
  }
  is_exiting_thread = true;
  exit(EXIT_FAILURE);
}

void parka_return_errors([[maybe_unused]] parka_status status, const char *, void *) {}

void parka_set_error_handler(parka_error_handler *new_handler, void *context) {
  pthread_mutex_lock(&handler_lock);
  handler = new_handler != nullptr ? new_handler : parka_exit_on_error;
  handler_context = context;
  pthread_mutex_unlock(&handler_lock);
}

const char *parka_last_error(void) { return message; }

bool parka_is_exiting_on_error(void) { return atomic_load(&exiting); }
