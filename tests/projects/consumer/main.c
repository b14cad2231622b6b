#include <inttypes.h>
#include <parka/parka.h>
#include <stdio.h>

#include "kernels.h"

int main(void) {
  const int64_t side = 100;
  parka_queue *q = parka_default_queue();
  int64_t *x = parka_alloc(q, "x", side * side, sizeof *x);
  int64_t total = 0;
  parka_parallel_for(q, parka_range(0, side * side), multiples, x);
  parka_parallel_reduce(q, parka_teams(side), add_rows, &total, side, x);
  printf("%s %" PRId64 "\n", parka_space_name(parka_queue_space(q)), total);
  parka_free(q, x);
  return 0;
}
