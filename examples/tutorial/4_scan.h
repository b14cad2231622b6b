#include <parka/kernel.h>

PARKA_FOR(test_primes, i, (bool *, is_prime)) {
  int64_t divisor = 2;
  while (divisor * divisor <= i && i % divisor != 0) divisor++;
  is_prime[i] = divisor * divisor > i;
}

/* A scan's body may run twice, so it should be cheap. It writes only when `final` is true, and then
 * its value is the join of all earlier iterations. */
PARKA_SCAN(list_primes, i, (parka_sum_i64, count), final, (const bool *, is_prime),
           (int64_t *, primes)) {
  if (!is_prime[i]) return;
  if (final) primes[*count] = i;
  *count += 1;
}
