/* The check must find the one kernel here that spills. */
#include <parka/kernel.h>

PARKA_FOR(frugal, i, (double *, x)) { x[i] = 1; }

/* A block of 1024 leaves each thread 128 registers, and these values need twice that. */
PARKA_FOR(parka_bounded(hoard, 1024, 1), i, (volatile double *, x)) {
  double low[64], high[64];
  PARKA_UNROLL
  for (int k = 0; k < 64; k++) {
    low[k] = x[i];
    high[k] = x[i];
  }
  PARKA_UNROLL
  for (int k = 0; k < 64; k++) x[i] = low[k] * high[63 - k];
}
