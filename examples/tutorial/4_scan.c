/* Uneven work and a scan: the primes, listed in order. */
#include <inttypes.h>
#include <parka/parka.h>
#include <stdio.h>

#include "4_scan.h"

int main(void) {
  parka_queue *q = parka_default_queue();
  const int64_t n = 100000;
  bool *is_prime = parka_alloc(q, "is_prime", n, sizeof *is_prime);
  int64_t *primes = parka_alloc(q, "primes", n, sizeof *primes);

  /* Large numbers take longer to test, so host threads should take their work a piece at a time. */
  parka_parallel_for(q, parka_range(2, n, .schedule = PARKA_DYNAMIC), test_primes, is_prime);

  int64_t count = 0, thousandth = 0;
  parka_parallel_scan(q, parka_range(2, n), list_primes, &count, is_prime, primes);
  parka_copy(q, &thousandth, &primes[999], sizeof thousandth);
  printf("%" PRId64 " primes, and the thousandth is %" PRId64 "\n", count, thousandth);

  parka_free(q, is_prime);
  parka_free(q, primes);
}
