/* parka-me: matrix elements from the command line. Parka's default error handler ends the program
 * on any failure, so no status is checked here. */
#include "options.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void fail(const char *format, ...) {
  (void)fputs("parka-me: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  (void)vfprintf(stderr, format, arguments);
  va_end(arguments);
  (void)fputc('\n', stderr);
  exit(EXIT_FAILURE);
}

parka_me *create_evaluator(const options *o) {
  const parka_me_options chosen = {
      .parameters = &o->parameters, .precision = o->precision, .colour_sum = o->colour_sum};
  return parka_me_create(o->process, &chosen);
}

void *allocate(int64_t count, size_t size) {
  void *memory = calloc((size_t)count, size);
  if (!memory) fail("out of memory");
  return memory;
}

double seconds_now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int compare_doubles(const void *one, const void *other) {
  const double a = *(const double *)one, b = *(const double *)other;
  return (a > b) - (a < b);
}

int main(int argc, char **argv) {
  static int (*const run[COMMANDS])(const options *) = {run_check, run_eval, run_bench, run_xsec,
                                                        run_accuracy};
  const options o = parse_options(argc, argv);
  const int status = run[o.command](&o);
  if (fflush(stdout) != 0 || ferror(stdout)) fail("cannot write the output: %s", strerror(errno));
  return status;
}
