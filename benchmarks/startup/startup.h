/* How the start-up programs time themselves, from main to their first finished kernel. */
#ifndef BENCH_STARTUP_H
#define BENCH_STARTUP_H

#include <stdio.h>
#include <stdlib.h>

#include "now.h"

enum { STARTUP_CELLS = 1024 };

/* Each program has filled an array with its indices, and passes the last element. */
static inline int report_startup(double start, double finish, int last) {
  printf("%.1f\n", 1e6 * (finish - start));
  return last == STARTUP_CELLS - 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
