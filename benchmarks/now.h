/* The clock of every benchmark. */
#ifndef BENCH_NOW_H
#define BENCH_NOW_H

#include <time.h>

/* In seconds. */
static inline double bench_now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

#endif
