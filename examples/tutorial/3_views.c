/* Views and boxes: the steady temperature of a square plate with one hot edge. */
#include <parka/parka.h>
#include <stdio.h>

#include "3_views.h"

int main(void) {
  parka_queue *q = parka_default_queue();
  const int64_t n = 17;
  plate u = parka_view_create(plate, q, "u", n, n);
  plate v = parka_view_create(plate, q, "v", n, n);
  parka_parallel_for(q, parka_range(0, n), heat_top_edge, 100.0, u);
  parka_deep_copy(q, v, u);

  const parka_box2_policy inside = parka_box((1, n - 1), (1, n - 1));
  for (int sweep = 0; sweep < 400; sweep++) {
    parka_parallel_for(q, inside, relax, u, v);
    parka_parallel_for(q, inside, relax, v, u);
  }

  /* The host reads a view through a mirror, which is a copy only if the view is on a GPU. */
  plate seen = parka_view_mirror_copy(q, u);
  printf("the centre is at %.3f degrees\n", parka_at(seen, n / 2, n / 2));

  parka_view_release(q, &seen);
  parka_view_release(q, &u);
  parka_view_release(q, &v);
}
