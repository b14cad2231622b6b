/* The table and the JSON. `outcomes` has one entry for each of bench_cases. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include <parka/space.h>
#include <stdio.h>

#include "measure.h"

typedef struct bench_machine {
  parka_space space;
  int threads;
  parka_device_info device;
} bench_machine;

void bench_print_heading(const bench_machine *machine);
void bench_print_row(const bench_case *of, const bench_outcome *outcome, bool with_ways);
void bench_print_summary(const bench_outcome *outcomes);

void bench_write_json(FILE *file, const bench_machine *machine, const bench_outcome *outcomes);

/* The ways of a case that have this verdict. */
int bench_count_verdicts(const bench_outcome *outcome, bench_verdict verdict);

/* Whether a case was started, and did not end with every way right. */
bool bench_has_failed(const bench_outcome *outcome);

#endif
