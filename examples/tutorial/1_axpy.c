/* Memory, a parallel loop and a copy: y += a x. */
#include <parka/parka.h>
#include <stdio.h>

#include "1_axpy.h"

int main(void) {
  /* A queue runs work in order, on the space that PARKA_SPACE names or else the best one. */
  parka_queue *q = parka_default_queue();

  /* Zeros, in the memory of the queue's device. A call that fails says why and exits. */
  const int64_t n = 100000;
  double *x = parka_alloc(q, "x", n, sizeof *x);
  double *y = parka_alloc(q, "y", n, sizeof *y);

  parka_parallel_for(q, parka_range(0, n), count_up, x);
  parka_parallel_for(q, parka_range(0, n), axpy, 2.0, x, y);

  /* A launch may return before its work is done. A copy waits. */
  double last = 0;
  parka_copy(q, &last, &y[n - 1], sizeof last);
  printf("y ends with %g\n", last);

  parka_free(q, x);
  parka_free(q, y);
}
