/* The host's loop for an exact sum over a range or box. <parka/exact.h> includes it.
 *
 * A bin for each sign and exponent takes an addend in two integer additions. Bins are too large for
 * a total, so the loop has them, and moves into them what each iteration leaves in the terms. */
#ifndef PARKA_HOST_EXACT_BINS_H
#define PARKA_HOST_EXACT_BINS_H

#include <parka/host/reduce.h>

enum { PARKA_IMPL_BINS = 1 << 12 };

/* A bin adds whole bit patterns. Its count tells how much of the sum is signs and exponents. */
typedef struct parka_impl_bins {
  uint64_t sums[PARKA_IMPL_BINS];
  uint8_t counts[PARKA_IMPL_BINS];
} parka_impl_bins;

PARKA_FUNCTION void parka_impl_empty_bin(parka_exact_total *total, parka_impl_bins *bins,
                                         size_t bin, uint64_t count) {
  const int64_t sign = bin < PARKA_IMPL_BINS / 2 ? 1 : -1;
  const unsigned exponent = (unsigned)bin % (PARKA_IMPL_BINS / 2), leading_bit = exponent != 0;
  const uint64_t significands = bins->sums[bin] - (count * (bin - leading_bit) << 52);
  bins->sums[bin] = 0;
  parka_impl_exact_deposit_scaled(parka_impl_exact_spill(total), sign, significands,
                                  exponent - leading_bit);
}

PARKA_FUNCTION void parka_impl_empty_bins(parka_exact_total *total, parka_impl_bins *bins) {
  uint64_t eight_counts = 0; /* most bins are empty */
  for (size_t first = 0; first < PARKA_IMPL_BINS; first += sizeof eight_counts) {
    __builtin_memcpy(&eight_counts, &bins->counts[first], sizeof eight_counts);
    for (size_t bin = first; eight_counts != 0 && bin < first + sizeof eight_counts; bin++)
      if (bins->counts[bin] != 0) parka_impl_empty_bin(total, bins, bin, bins->counts[bin]);
  }
}

PARKA_INLINE void parka_impl_bin_terms(parka_exact_total *total, parka_impl_bins *bins) {
  uint64_t terms[PARKA_IMPL_TERMS];
  PARKA_UNROLL
  for (int k = 0; k < PARKA_IMPL_TERMS; k++)
    terms[k] = parka_impl_bits_of_f64(total->slots[k].term);
  PARKA_UNROLL
  for (int k = 0; k < PARKA_IMPL_TERMS; k++) {
    /* The first term is nearly always in use, and sparse data would mispredict a test of it. */
    if (k > 0 && terms[k] == 0) continue;
    const size_t bin = terms[k] >> 52;
    bins->sums[bin] += terms[k];
    if (__builtin_expect(++bins->counts[bin] == 0, 0))
      parka_impl_empty_bin(total, bins, bin, UINT8_MAX + 1);
  }
  parka_impl_clear_terms(total);
}

/* Clearing the terms again before the body shows the compiler that they are free. No grouping shows
 * in an exact sum, so the first chunk gets the total of them all. */
#define PARKA_IMPL_REDUCE_IN_BINS(call, rank, reducer)                                             \
  PARKA_IMPL_JOIN_CHUNKS(reducer)                                                                  \
  parka_impl_bins parka_bins = {{0}, {0}};                                                         \
  parka_exact_total parka_total;                                                                   \
  parka_exact_init(&parka_total);                                                                  \
  PARKA_IMPL_EACH_CELL(rank) {                                                                     \
    parka_impl_clear_terms(&parka_total);                                                          \
    call(PARKA_IMPL_AT_CELL, &parka_total);                                                        \
    parka_impl_bin_terms(&parka_total, &parka_bins);                                               \
  }                                                                                                \
  parka_impl_empty_bins(&parka_total, &parka_bins);                                                \
  PARKA_IMPL_EACH_CHUNK(reducer, 1) { parka_impl_init_without_words(parka_slot); }                 \
  *(reducer *)parka_work->values = parka_total;

#define PARKA_IMPL_OWN_LOOP_parka_exact_sum_f64 ~, PARKA_IMPL_REDUCE_IN_BINS
#define PARKA_IMPL_OWN_LOOP_parka_exact_partial_f64 ~, PARKA_IMPL_REDUCE_IN_BINS

#endif
