/* Checking and timing the forms of one case. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "data.h"

enum { BENCH_PARKA, BENCH_HAND, BENCH_KOKKOS, BENCH_FORMS };
enum { BENCH_MAX_WAYS = 12 };

typedef enum bench_verdict { BENCH_ABSENT, BENCH_RIGHT, BENCH_WRONG, BENCH_CRASHED } bench_verdict;

typedef struct bench_trial {
  const bench_way *way;
  bench_verdict verdict;
  double seconds; /* roughly */
} bench_trial;

typedef struct bench_timing {
  bench_trial trials[BENCH_MAX_WAYS];
  int trial_count;
  const bench_way *timed; /* nullptr if no way was */
  double seconds;         /* the median */
  double spread;          /* the interquartile range over the median */
  int samples;
} bench_timing;

typedef struct bench_outcome {
  bool was_started, was_finished;
  bench_timing forms[BENCH_FORMS];
} bench_outcome;

/* Checks every way of each form that is not nullptr. Then, if `budget` is above zero, times Parka's
 * first way against the fastest of each other form for about that many seconds.
 *
 * A way is marked BENCH_CRASHED while it runs. One that has that mark on entry is left out. */
void bench_measure(const bench_form *const forms[BENCH_FORMS], bench_data *data, double budget,
                   bench_outcome *outcome);

/* Sorts the values. */
double bench_median(double *values, int count);

#endif
