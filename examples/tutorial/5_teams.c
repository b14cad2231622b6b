/* Teams and scratch: the softmax of each row of a matrix, with a team for each row. */
#include <parka/parka.h>
#include <stdio.h>

#include "5_teams.h"

int main(void) {
  parka_queue *q = parka_default_queue();
  const int64_t rows = 1000, columns = 199;
  double *a = parka_alloc(q, "a", rows * columns, sizeof *a);
  parka_parallel_for(q, parka_box((0, rows), (0, columns)), make_scores, columns, a);

  /* Parka picks a team size that suits the space, unless the policy has a `.size`. */
  const size_t scratch = parka_scratch_bytes(double, columns);
  parka_parallel_for(q, parka_teams(rows, .scratch = scratch), softmax, columns, a);

  /* Each row is now 1, 2, ..., 199 over their sum, though exp(999) would overflow. */
  double last = 0;
  parka_copy(q, &last, &a[rows * columns - 1], sizeof last);
  printf("the last weight is %.9f\n", last);

  parka_free(q, a);
}
