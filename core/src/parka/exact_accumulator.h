/* A fixed-point number wide enough to hold any sum of doubles without rounding.
 *
 * Zero-filled memory is an accumulator that holds zero. Its bytes never depend on the order of
 * additions and merges. It holds 2^96 additions of the largest double. */
#ifndef PARKA_EXACT_ACCUMULATOR_H
#define PARKA_EXACT_ACCUMULATOR_H

#include <parka/atomic.h>
#include <parka/math.h>

/* With 52 bits to a digit, a double covers at most two. Limb k counts units of 2^(52 k - 1074). */
#define PARKA_IMPL_DIGIT_BITS 52
#define PARKA_IMPL_DIGIT_MASK ((INT64_C(1) << PARKA_IMPL_DIGIT_BITS) - 1)
#define PARKA_IMPL_LIMBS 42

/* A NaN sets both bits, as the two infinities together do. */
enum { parka_impl_plus_infinity = 1, parka_impl_minus_infinity = 2, parka_impl_not_a_number = 3 };

/* 344 bytes without pointers or padding, so it can be copied between spaces and ranks. */
typedef struct parka_exact_accumulator {
  int64_t words[PARKA_IMPL_LIMBS + 1];
} parka_exact_accumulator;

/* An accumulator's word as <parka/exact.h> stores it, beside a floating-point term. */
typedef struct parka_impl_exact_slot {
  int64_t word;
  double term;
} parka_impl_exact_slot;

/* The words that a sum goes to, in either form: the limbs, and then the special values. */
typedef struct parka_impl_limbs {
  int64_t *words;
  parka_impl_exact_slot *slots;
  bool in_slots, atomic;
} parka_impl_limbs;

PARKA_INLINE parka_impl_limbs parka_impl_limbs_of(parka_exact_accumulator *sum, bool atomic) {
  const parka_impl_limbs limbs = {sum->words, NULL, false, atomic};
  return limbs;
}

PARKA_INLINE int64_t *parka_impl_exact_word(parka_impl_limbs limbs, size_t word) {
  return limbs.in_slots ? &limbs.slots[word].word : &limbs.words[word];
}

/* Unrolling a loop over limbs would cost a whole GPU kernel its registers. */
#define PARKA_IMPL_NO_UNROLL PARKA_IF_DEVICE(PARKA_PRAGMA(unroll 1))

/* Adds to a limb, which may wrap, and returns what the next limb is owed for that. A limb has 12
 * bits to spare, so carries are rare. */
PARKA_INLINE int64_t parka_impl_limb_add(parka_impl_limbs into, size_t limb, int64_t amount) {
  int64_t *word = parka_impl_exact_word(into, limb);
  const int64_t old = into.atomic ? parka_atomic_add(word, amount) : *word;
#if PARKA_DEVICE_PASS
  const int64_t sum = (int64_t)((uint64_t)old + (uint64_t)amount);
  const bool wraps = ((old ^ sum) & (amount ^ sum)) < 0;
#else
  int64_t sum = 0;
  const bool wraps = __builtin_add_overflow(old, amount, &sum);
#endif
  if (!into.atomic) *word = sum;
  if (__builtin_expect(!wraps, 1)) return 0;
  const int64_t carry = INT64_C(1) << (64 - PARKA_IMPL_DIGIT_BITS);
  return amount > 0 ? carry : -carry;
}

PARKA_INLINE void parka_impl_exact_carry(parka_impl_limbs into, size_t limb, int64_t amount) {
  PARKA_IMPL_NO_UNROLL
  for (; amount != 0 && limb < PARKA_IMPL_LIMBS; ++limb)
    amount = parka_impl_limb_add(into, limb, amount);
}

PARKA_INLINE void parka_impl_exact_mark(parka_impl_limbs into, int64_t specials) {
  int64_t *word = parka_impl_exact_word(into, PARKA_IMPL_LIMBS);
  if (into.atomic)
    parka_atomic_or(word, specials);
  else
    *word |= specials;
}

/* Adds `sign * significand * 2^(scale - 1074)`. */
PARKA_INLINE void parka_impl_exact_deposit_scaled(parka_impl_limbs into, int64_t sign,
                                                  uint64_t significand, unsigned scale) {
  const size_t limb = scale / PARKA_IMPL_DIGIT_BITS;
  const unsigned shift = scale % PARKA_IMPL_DIGIT_BITS;
  const int64_t low = (int64_t)((significand << shift) & PARKA_IMPL_DIGIT_MASK);
  const int64_t high = (int64_t)(significand >> (PARKA_IMPL_DIGIT_BITS - shift));

  /* Both digits go out before either carry is looked at, so that two atomics overlap. */
  const int64_t low_carry = parka_impl_limb_add(into, limb, sign * low);
  const int64_t high_carry = parka_impl_limb_add(into, limb + 1, sign * high);
  if (__builtin_expect((low_carry | high_carry) == 0, 1)) return;
  parka_impl_exact_carry(into, limb + 1, low_carry);
  parka_impl_exact_carry(into, limb + 2, high_carry);
}

PARKA_INLINE void parka_impl_exact_deposit(parka_impl_limbs into, double x) {
  const uint64_t bits = parka_impl_bits_of_f64(x);
  const uint64_t magnitude = bits & INT64_MAX;
  const unsigned exponent = (unsigned)(magnitude >> 52);
  const int64_t sign = (int64_t)bits >> 63 | 1;
  if (__builtin_expect(exponent == 0x7FF, 0)) {
    const int64_t infinity = sign < 0 ? parka_impl_minus_infinity : parka_impl_plus_infinity;
    parka_impl_exact_mark(into, magnitude << 12 ? (int64_t)parka_impl_not_a_number : infinity);
    return;
  }
  /* What is left of a normal number's exponent is its leading bit. */
  const unsigned scale = exponent - (exponent != 0);
  const uint64_t significand = magnitude - ((uint64_t)scale << 52);
  parka_impl_exact_deposit_scaled(into, sign, significand, scale);
}

/* Adds one word of another accumulator. */
PARKA_INLINE void parka_impl_exact_merge_word(parka_impl_limbs into, size_t word, int64_t value) {
  if (word < PARKA_IMPL_LIMBS)
    parka_impl_exact_carry(into, word, value);
  else if (value != 0)
    parka_impl_exact_mark(into, value);
}

/* Visits the words downwards. Carries go up, so an accumulator can be merged with itself. */
#define PARKA_IMPL_EACH_WORD(word)                                                                 \
  PARKA_IMPL_NO_UNROLL for (size_t word = PARKA_IMPL_LIMBS + 1; word-- > 0;)

/* Adds `x` while other threads may be adding to the same accumulator, in global or scratch memory.
 */
PARKA_INLINE void parka_exact_atomic_add(parka_exact_accumulator *into, double x) {
  if (parka_impl_bits_of_f64(x) << 1 != 0)
    parka_impl_exact_deposit(parka_impl_limbs_of(into, true), x);
}

/* Adds `x` to an accumulator that no other thread is using. */
PARKA_INLINE void parka_exact_accumulate(parka_exact_accumulator *into, double x) {
  parka_impl_exact_deposit(parka_impl_limbs_of(into, false), x);
}

/* Adds all that `from` holds. The atomic form lets other threads add to `into` meanwhile. */
PARKA_FUNCTION void parka_exact_merge(parka_exact_accumulator *into,
                                      const parka_exact_accumulator *from) {
  PARKA_IMPL_EACH_WORD(word) {
    parka_impl_exact_merge_word(parka_impl_limbs_of(into, false), word, from->words[word]);
  }
}

PARKA_FUNCTION void parka_exact_atomic_merge(parka_exact_accumulator *into,
                                             const parka_exact_accumulator *from) {
  PARKA_IMPL_EACH_WORD(word) {
    parka_impl_exact_merge_word(parka_impl_limbs_of(into, true), word, from->words[word]);
  }
}

/* The next digit, in [0, 2^52), of `sign` times the number whose next limb is `limb`. */
PARKA_INLINE uint64_t parka_impl_next_digit(int64_t limb, int64_t sign, int64_t *carry) {
  const int64_t low = sign * (limb & PARKA_IMPL_DIGIT_MASK) + *carry;
  *carry = sign * (limb >> PARKA_IMPL_DIGIT_BITS) + (low >> PARKA_IMPL_DIGIT_BITS);
  return (uint64_t)(low & PARKA_IMPL_DIGIT_MASK);
}

#define PARKA_IMPL_INFINITY_BITS (UINT64_C(0x7FF) << 52)

/* The bits of the double nearest to a number whose highest digit is `digit`, in limb `limb`. `tail`
 * has the next 63 bits and then one that tells whether any lower bit is set. */
PARKA_FUNCTION uint64_t parka_impl_nearest_bits(unsigned limb, uint64_t digit, uint64_t tail) {
  if (limb == 0) return digit; /* Zero or subnormal, and exact. */
  const unsigned leading = (unsigned)(parka_impl_bits_of_f64((double)digit) >> 52) - 1023;
  const uint64_t exponent = PARKA_IMPL_DIGIT_BITS * (limb - 1) + leading + 1;
  if (exponent >= 0x7FF) return PARKA_IMPL_INFINITY_BITS;
  const unsigned missing = 52 - leading;
  const uint64_t significand = digit << missing | tail >> (64 - missing);
  const bool round_up = (tail << missing | (significand & 1)) > UINT64_C(1) << 63;
  /* The leading bit, and any carry from rounding, add themselves to the exponent. */
  return ((exponent - 1) << 52) + significand + round_up;
}

PARKA_FUNCTION uint64_t parka_impl_magnitude_bits(const parka_exact_accumulator *sum,
                                                  int64_t sign) {
  unsigned top_limb = 0;
  uint64_t top_digit = 0, top_tail = 0, tail = 0;
  int64_t carry = 0;
  PARKA_IMPL_NO_UNROLL
  for (unsigned limb = 0; limb < PARKA_IMPL_LIMBS; ++limb) {
    const uint64_t digit = parka_impl_next_digit(sum->words[limb], sign, &carry);
    if (digit != 0) {
      top_limb = limb;
      top_digit = digit;
      top_tail = tail;
    }
    tail = digit << 12 | tail >> PARKA_IMPL_DIGIT_BITS |
           (uint64_t)((tail & PARKA_IMPL_DIGIT_MASK) != 0);
  }
  return carry != 0 ? PARKA_IMPL_INFINITY_BITS
                    : parka_impl_nearest_bits(top_limb, top_digit, top_tail);
}

/* The double nearest to the sum, ties to even. A sum past the largest double is an infinity, and a
 * sum of zero is +0. Infinite and NaN addends give what IEEE addition gives. */
PARKA_FUNCTION double parka_exact_round(const parka_exact_accumulator *sum) {
  const uint64_t minus = UINT64_C(1) << 63;
  const int64_t specials = sum->words[PARKA_IMPL_LIMBS];
  if (specials == parka_impl_not_a_number)
    return parka_impl_f64_of_bits(PARKA_IMPL_INFINITY_BITS | UINT64_C(1) << 51);
  if (specials != 0)
    return parka_impl_f64_of_bits(PARKA_IMPL_INFINITY_BITS |
                                  (specials == parka_impl_minus_infinity ? minus : 0));

  int64_t carry = 0;
  PARKA_IMPL_NO_UNROLL
  for (unsigned limb = 0; limb < PARKA_IMPL_LIMBS; ++limb)
    parka_impl_next_digit(sum->words[limb], 1, &carry);
  const bool negative = carry < 0;
  return parka_impl_f64_of_bits(parka_impl_magnitude_bits(sum, negative ? -1 : 1) |
                                (negative ? minus : 0));
}

#endif
