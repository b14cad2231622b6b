/* Exact sums: the correctly rounded sum of the addends, whatever the space, threads or order.
 *
 *   PARKA_REDUCE(dot, i, (parka_exact_sum_f64, total), (const double *, x), (const double *, y)) {
 *     parka_exact_add(total, x[i] * y[i]);
 *   }
 *
 * <parka/exact_accumulator.h> has the form that many threads add to at once. */
#ifndef PARKA_EXACT_H
#define PARKA_EXACT_H

#include <parka/exact_accumulator.h>
#include <parka/reducer.h>

#define PARKA_IMPL_TERMS 4

/* One thread's running sum, in 688 bytes without pointers.
 *
 * A GPU can hold an accumulator only in slow memory, so it adds to a few floating-point terms and
 * leaves the accumulator's words unset until something spills over. Terms and words alternate
 * because only that proves to nvcc that they never overlap, and keeps the terms in registers.
 * A CPU adds straight to the words, but for the few addends that it can leave in free terms for a
 * reduction's loop to collect. */
typedef struct parka_exact_total {
  parka_impl_exact_slot slots[PARKA_IMPL_LIMBS + 1];
} parka_exact_total;

/* The term after the last is 1 once the words are in use. */
#define PARKA_IMPL_SPILLED(total) (total)->slots[PARKA_IMPL_TERMS].term

/* The total's words, cleared on first use. */
PARKA_INLINE parka_impl_limbs parka_impl_exact_spill(parka_exact_total *total) {
  if (__builtin_expect(PARKA_IMPL_SPILLED(total) == 0, 0)) {
    PARKA_IMPL_EACH_WORD(word) { total->slots[word].word = 0; }
    PARKA_IMPL_SPILLED(total) = 1;
  }
  const parka_impl_limbs limbs = {NULL, total->slots, true, false};
  return limbs;
}

PARKA_INLINE void parka_impl_clear_terms(parka_exact_total *total) {
  for (int k = 0; k < PARKA_IMPL_TERMS; ++k) total->slots[k].term = 0;
}

PARKA_INLINE void parka_impl_init_without_words(parka_exact_total *total) {
  parka_impl_clear_terms(total);
  PARKA_IMPL_SPILLED(total) = 0;
}

/* Sets `total` to zero. */
PARKA_INLINE void parka_exact_init(parka_exact_total *total) {
#if PARKA_DEVICE_PASS
  parka_impl_init_without_words(total);
#else
  __builtin_memset(total, 0, sizeof *total);
  PARKA_IMPL_SPILLED(total) = 1;
#endif
}

PARKA_INLINE void parka_impl_exact_merge_slots(parka_impl_limbs into,
                                               const parka_exact_total *from) {
  PARKA_IMPL_EACH_WORD(word) { parka_impl_exact_merge_word(into, word, from->slots[word].word); }
}

/* Below 2^960 no term can overflow in 2^63 additions. Infinities and NaN fail this test too. */
PARKA_INLINE bool parka_impl_fits_a_term(double x) {
  const uint32_t high_word = (uint32_t)(parka_impl_bits_of_f64(x) >> 32);
  return (high_word & 0x7FFFFFFF) < (1023u + 960u) << 20;
}

/* Adds `x` to each term in turn, passing on the rounding error (Knuth's TwoSum). */
PARKA_INLINE void parka_impl_exact_add_to_terms(parka_exact_total *total, double x) {
  if (__builtin_expect(parka_impl_fits_a_term(x), 1)) {
    /* `x` may be a product, which a compiler may fuse into the sums below without rounding it.
     * This has the same value and is no product. */
    x = parka_fma(x, 0.0, x);
    PARKA_UNROLL
    for (int k = 0; k < PARKA_IMPL_TERMS; ++k) {
      const double term = total->slots[k].term, sum = term + x, added = sum - term;
      x = (term - (sum - added)) + (x - added);
      total->slots[k].term = sum;
    }
    if (__builtin_expect(x == 0, 1)) return;
  }
  parka_impl_exact_deposit(parka_impl_exact_spill(total), x);
}

/* Makes `x` the first term, if the compiler knows that the last is free for the others to move up.
 * A test at run time would slow every loop that does not collect the terms. */
PARKA_INLINE void parka_impl_exact_push_term(parka_exact_total *total, double x) {
  const bool has_room = parka_impl_bits_of_f64(total->slots[PARKA_IMPL_TERMS - 1].term) == 0;
  if (__builtin_constant_p(has_room) && has_room &&
      __builtin_expect(parka_impl_fits_a_term(x), 1)) {
    PARKA_UNROLL
    for (int k = PARKA_IMPL_TERMS - 1; k > 0; --k) total->slots[k].term = total->slots[k - 1].term;
    total->slots[0].term = x;
  } else {
    parka_impl_exact_deposit(parka_impl_exact_spill(total), x);
  }
}

/* Adds `x`, which is first rounded to double as any argument is. */
PARKA_INLINE void parka_exact_add(parka_exact_total *total, double x) {
#if !PARKA_DEVICE_PASS
  parka_impl_exact_push_term(total, x);
#elif defined(__FAST_MATH__)
  parka_impl_exact_deposit(parka_impl_exact_spill(total), x);
#else
  parka_impl_exact_add_to_terms(total, x);
#endif
}

/* Adds another total. */
PARKA_INLINE void parka_exact_join(parka_exact_total *into, const parka_exact_total *from) {
  PARKA_IMPL_NO_UNROLL
  for (int k = 0; k < PARKA_IMPL_TERMS; ++k) parka_exact_add(into, from->slots[k].term);
  if (PARKA_IMPL_SPILLED(from) != 0)
    parka_impl_exact_merge_slots(parka_impl_exact_spill(into), from);
}

/* The total as an accumulator, to be merged with others (of other ranks, say) before rounding. */
PARKA_FUNCTION parka_exact_accumulator parka_exact_unrounded(const parka_exact_total *total) {
  parka_exact_accumulator sum = {{0}};
  if (PARKA_IMPL_SPILLED(total) != 0)
    parka_impl_exact_merge_slots(parka_impl_limbs_of(&sum, false), total);
  PARKA_IMPL_NO_UNROLL
  for (int k = 0; k < PARKA_IMPL_TERMS; ++k) parka_exact_accumulate(&sum, total->slots[k].term);
  return sum;
}

/* The total, rounded as by parka_exact_round. */
PARKA_FUNCTION double parka_exact_rounded(const parka_exact_total *total) {
  const parka_exact_accumulator sum = parka_exact_unrounded(total);
  return parka_exact_round(&sum);
}

/* On the host, which word holds what part of the sum depends on how threads shared the range.
 * Passing on all carries leaves bytes that depend on the sum alone. */
PARKA_FUNCTION parka_exact_accumulator parka_impl_exact_partial(const parka_exact_total *total) {
  parka_exact_accumulator sum = parka_exact_unrounded(total);
#if !PARKA_DEVICE_PASS
  int64_t carry = 0;
  for (size_t limb = 0; limb < PARKA_IMPL_LIMBS - 1; ++limb)
    sum.words[limb] = (int64_t)parka_impl_next_digit(sum.words[limb], 1, &carry);
  parka_impl_exact_carry(parka_impl_limbs_of(&sum, false), PARKA_IMPL_LIMBS - 1, carry);
#endif
  return sum;
}

/* The reducer whose result is the rounded sum. */
PARKA_REDUCER_WITH_RESULT(parka_exact_sum_f64, parka_exact_total, parka_exact_init,
                          parka_exact_join, double, parka_exact_rounded);

/* The reducer whose result is the sum before rounding. */
PARKA_REDUCER_WITH_RESULT(parka_exact_partial_f64, parka_exact_total, parka_exact_init,
                          parka_exact_join, parka_exact_accumulator, parka_impl_exact_partial);

#if !PARKA_DEVICE_PASS
#include <parka/host/exact_bins.h>
#endif

#endif
