/* Each case's random data, and the check of its result. */
#ifndef BENCH_DATA_H
#define BENCH_DATA_H

#include "cases.h"

typedef struct bench_data {
  const bench_case *of;
  bench_problem problem;
  size_t out_bytes;
  void *owned[8]; /* Parka's allocations */
  int owned_count;
  void *pageable;
} bench_data;

/* `is_tiny` shrinks the case until it takes no time. */
void bench_make_data(struct parka_queue *queue, const bench_case *of, bool is_tiny,
                     bench_data *data);

void bench_free_data(bench_data *data);

/* Overwrites the outputs with values that fail the check. */
void bench_poison(bench_data *data);

/* `claims_exact` holds an exact sum to its last bit. */
bool bench_is_right(bench_data *data, bool claims_exact);

#endif
