/* Reductions: two integrals from 0 to 1 by the midpoint rule, and the place of a maximum. */
#include <parka/parka.h>
#include <stdio.h>

#include "2_reduce.h"

int main(void) {
  parka_queue *q = parka_default_queue();
  const int64_t n = 100000;
  const double width = 1 / (double)n;

  /* The result comes before the kernel's arguments. Its bits are the same on every run, and with
   * any number of host threads. */
  double pi = 0;
  parka_parallel_reduce(q, parka_range(0, n), integrate, &pi, width);
  printf("pi is %.9f\n", pi);

  summary s;
  parka_parallel_reduce(q, parka_range(0, n), survey, &s, width);
  printf("x^2 (1 - x) has area %.4f, and peaks at x = %.4f\n", s.area,
         midpoint(s.peak.index, width));
}
