#include <parka/kernel.h>

/* A helper that both kernels and the host can call. */
PARKA_FUNCTION double midpoint(int64_t i, double width) { return ((double)i + 0.5) * width; }

/* The body joins its part into the value of a reducer, here a sum of doubles. */
PARKA_REDUCE(integrate, i, (parka_sum_f64, area), (double, width)) {
  const double x = midpoint(i, width);
  *area += 4 / (1 + x * x) * width;
}

/* Several reducers can share one pass. */
PARKA_REDUCERS(summary, (parka_sum_f64, area), (parka_maxloc_f64, peak));

PARKA_REDUCE(survey, i, (summary, s), (double, width)) {
  const double x = midpoint(i, width), y = x * x * (1 - x);
  s->area += y * width;
  parka_max_at(&s->peak, y, i);
}
