/* The list of benchmarks. */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

#include "problem.h"

enum {
  BENCH_GPU = 1,
  BENCH_HOST = 2,
  BENCH_ANYWHERE = BENCH_GPU | BENCH_HOST,
  BENCH_CORE = 4,     /* one of the cases that the summary covers */
  BENCH_PER_ROW = 8,  /* the time is divided by extent[0] */
  BENCH_SHIFTED = 16, /* arrays start one element past an aligned address */
  BENCH_HUGE = 32     /* too slow to set up on fewer than eight threads */
};

typedef struct bench_case {
  const char *name;
  bench_operation operation;
  int flags;
  int64_t extent[3];
  int parameter;
} bench_case;

extern const bench_case bench_cases[];
extern const size_t bench_case_count;

/* The operation that has the same data and result, and whose ways serve a form that has none for
 * this one. Most stand for themselves. */
bench_operation bench_plain_operation(bench_operation operation);

#endif
