#include <parka/kernel.h>

PARKA_FOR(fill, i, (int64_t *, cells)) { cells[i] = 1; }

PARKA_REDUCE(add_up, i, (parka_sum_i64, sum), (const int64_t *, cells)) { *sum += cells[i]; }

PARKA_SCAN(count_up, i, (parka_sum_i64, sum), final, (int64_t *, cells)) {
  *sum += 1;
  if (final) cells[i] = *sum;
}
