/* A launch that was cheap starts on one thread, and forks part of the way through if it has become
 * slow. The results must not show where. */
#include <string.h>

#include "cost_jumps_kernels.h"
#include "test.h"

enum { CELLS = 601, LAUNCHES = 40 };

static int steps_of(int launch) { return launch % 10 == 9 ? 5000 : 0; }

TEST_ON(ON_HOST, scans_keep_their_bits) {
  parka_queue *one = test_queue_with(q, 1), *three = test_queue_with(q, 3);
  const size_t bytes = (CELLS + 1) * sizeof(double);
  double *expected = test_alloc_host(CELLS + 1, sizeof *expected);
  parka_parallel_scan(one, parka_range(0, CELLS), real_prefixes, expected + CELLS, 0, expected);
  for (int launch = 0; launch < LAUNCHES; launch++) {
    double *reals = test_alloc_host(CELLS + 1, sizeof *reals);
    parka_parallel_scan(three, parka_range(0, CELLS), real_prefixes, reals + CELLS,
                        steps_of(launch), reals);
    EXPECT(memcmp((void *)reals, (void *)expected, bytes) == 0);

    int64_t *wholes = test_alloc_host(CELLS + 1, sizeof *wholes);
    parka_parallel_scan(three, parka_range(0, CELLS), whole_prefixes, wholes + CELLS,
                        steps_of(launch), wholes);
    for (int64_t i = 0; i <= CELLS; i++)
      if (!EXPECT_INT(wholes[i], i * (i - 1) / 2)) break;
  }
}

TEST_ON(ON_HOST, a_location_is_the_first_of_its_ties) {
  parka_queue *three = test_queue_with(q, 3);
  for (int launch = 0; launch < LAUNCHES; launch++) {
    const int64_t bottom = 2 + (int64_t)launch * 15; /* an iteration with two offers */
    parka_minloc_f64 best;
    parka_parallel_reduce(three, parka_range(0, CELLS), lowest_offer, &best, steps_of(launch),
                          bottom);
    EXPECT_REAL(best.value, 0);
    EXPECT_INT(best.index, 2 * bottom);
  }
}
