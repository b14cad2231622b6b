/* A program that uses every part of the runtime, checks every result, and stops at an error. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <parka/parka.h>

/* It starts as zeros, and keeps whatever a run that stopped had made. */
typedef struct scenario {
  parka_queue *queue, *second, *host;
  int64_t *x, *y, *pinned;
  parka_event *start, *stop;
  parka_graph *graph;
  int64_t runs, calls, late_sum;
} scenario;

/* False after an error. A wrong result without one ends the process. */
bool run_scenario(scenario *s);

void end_scenario(scenario *s);

#endif
