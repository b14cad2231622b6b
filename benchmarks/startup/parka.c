#include <parka/parka.h>

#include "kernels.h"
#include "startup.h"

int main(void) {
  const double start = bench_now();
  parka_queue *queue = parka_default_queue();
  int *cells = parka_alloc_uninitialized(queue, "cells", STARTUP_CELLS, sizeof *cells);
  parka_parallel_for(queue, parka_range(0, STARTUP_CELLS), number, cells);
  parka_fence(queue);
  const double finish = bench_now();
  int last = 0;
  parka_copy(queue, &last, cells + STARTUP_CELLS - 1, sizeof last);
  parka_free(queue, cells);
  return report_startup(start, finish, last);
}
