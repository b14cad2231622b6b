#include <parka/kernel.h>

/* Takes time, and gives 0. */
PARKA_FUNCTION int dawdle(int steps) {
  volatile int left = steps;
  while (left > 0) left = left - 1;
  return left;
}

PARKA_SCAN(real_prefixes, i, (parka_sum_f64, before), final, (int, steps), (double *, out)) {
  if (final) out[i] = *before;
  *before += 1 / (double)(1 + i + dawdle(steps));
}

PARKA_SCAN(whole_prefixes, i, (parka_sum_i64, before), final, (int, steps), (int64_t *, out)) {
  if (final) out[i] = *before;
  *before += i + dawdle(steps);
}

/* Each iteration offers none, one or two of a falling sequence that ends in ties. */
PARKA_REDUCE(lowest_offer, i, (parka_minloc_f64, best), (int, steps), (int64_t, bottom)) {
  for (int64_t k = 0; k < i % 3; k++)
    parka_min_at(best, (double)(parka_max(bottom - i, (int64_t)0) + dawdle(steps)), 2 * i + 1 - k);
}
