/* Random numbers that depend only on a seed, an index and the number of the draw.
 *
 *   parka_random stream = parka_random_stream(seed, i);
 *   const double x = parka_random_uniform(&stream), y = parka_random_uniform(&stream);
 *
 * A stream is a local variable that costs nothing to make, and no state is kept between launches.
 * Integers and uniform draws have the same bits on every space. Normal draws go through the
 * space's own logarithm and sine, so their last bits may differ. */
#ifndef PARKA_RANDOM_H
#define PARKA_RANDOM_H

#include <parka/math.h>

/* A counter for Philox, or its output. */
typedef struct parka_philox_block {
  uint32_t word[4];
} parka_philox_block;

PARKA_INLINE uint64_t parka_impl_wide_product(uint32_t a, uint32_t b) {
#if PARKA_DEVICE_PASS
  /* From a 64-bit product, nvcc leaves an addition of zero to the high half. */
  return (uint64_t)__umulhi(a, b) << 32 | (uint32_t)(a * b);
#else
  return (uint64_t)a * b;
#endif
}

/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, SC11). The low half of `key` is its first word. */
PARKA_INLINE parka_philox_block parka_philox(parka_philox_block counter, uint64_t key) {
  uint32_t key0 = (uint32_t)key, key1 = (uint32_t)(key >> 32);
  PARKA_UNROLL
  for (int pass = 0; pass < 10; ++pass) {
    const uint64_t first = parka_impl_wide_product(0xD2511F53u, counter.word[0]);
    const uint64_t second = parka_impl_wide_product(0xCD9E8D57u, counter.word[2]);
    counter.word[0] = (uint32_t)(second >> 32) ^ counter.word[1] ^ key0;
    counter.word[1] = (uint32_t)second;
    counter.word[2] = (uint32_t)(first >> 32) ^ counter.word[3] ^ key1;
    counter.word[3] = (uint32_t)first;
    key0 += 0x9E3779B9u;
    key1 += 0xBB67AE85u;
  }
  return counter;
}

/* A sequence of 32-bit words: words 4 b to 4 b + 3 are Philox of the counter (b, index), each with
 * its low half first, under the key `seed`. The members are private. */
typedef struct parka_random {
  uint64_t seed, index, position;
  parka_philox_block block; /* Holds the word at `position`, unless that starts a block. */
  double spare_normal;
  float spare_normal_f32;
  bool has_spare_normal, has_spare_normal_f32;
} parka_random;

/* The start of the stream that belongs to `seed` and `index`. */
PARKA_INLINE parka_random parka_random_stream(uint64_t seed, int64_t index) {
  const parka_random stream = {seed, (uint64_t)index, 0, {{0, 0, 0, 0}}, 0, 0, false, false};
  return stream;
}

PARKA_INLINE void parka_impl_random_fill(parka_random *stream) {
  const uint64_t block = stream->position / 4;
  const parka_philox_block counter = {{(uint32_t)block, (uint32_t)(block >> 32),
                                       (uint32_t)stream->index, (uint32_t)(stream->index >> 32)}};
  stream->block = parka_philox(counter, stream->seed);
}

/* Moves to word `position`, in constant time. A 32-bit draw takes one word, a 64-bit draw two. */
PARKA_INLINE void parka_random_seek(parka_random *stream, uint64_t position) {
  stream->position = position;
  stream->has_spare_normal = stream->has_spare_normal_f32 = false;
  if (position % 4 != 0) parka_impl_random_fill(stream);
}

/* 32 random bits. */
PARKA_INLINE uint32_t parka_random_u32(parka_random *stream) {
  if (stream->position % 4 == 0) parka_impl_random_fill(stream);
  /* Choices instead of an index, which would push the block out of a GPU's registers. */
  const parka_philox_block block = stream->block;
  const uint64_t at = stream->position++;
  const uint32_t even = at & 2 ? block.word[2] : block.word[0];
  const uint32_t odd = at & 2 ? block.word[3] : block.word[1];
  return at & 1 ? odd : even;
}

/* 64 random bits: the next two words, the low half first. */
PARKA_INLINE uint64_t parka_random_u64(parka_random *stream) {
  const uint64_t low = parka_random_u32(stream);
  return low | (uint64_t)parka_random_u32(stream) << 32;
}

/* An integer in [0, bound) without bias, from two 64-bit draws on average at most. A bound of 0
 * stands for 2^64. */
PARKA_FUNCTION uint64_t parka_random_below(parka_random *stream, uint64_t bound) {
  uint64_t mask = bound - 1, draw;
  for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
  do draw = parka_random_u64(stream) & mask;
  while (draw > bound - 1);
  return draw;
}

/* Uniform in (0, 1), never 0 or 1: (k + 1/2) / 2^52, with k the top 52 bits of a 64-bit draw. */
PARKA_INLINE double parka_random_uniform(parka_random *stream) {
  const uint64_t one = UINT64_C(0x3FF) << 52;
  return parka_impl_f64_of_bits(one | parka_random_u64(stream) >> 12) - (1 - 0x1p-53);
}

/* The same with the top 23 bits of a 32-bit draw. */
PARKA_INLINE float parka_random_uniform_f32(parka_random *stream) {
  const uint32_t one = UINT32_C(0x7F) << 23;
  return parka_impl_f32_of_bits(one | parka_random_u32(stream) >> 9) - (1 - 0x1p-24f);
}

/* Box and Muller's transform gives two normal draws; the second waits in `spare`. */
#define PARKA_IMPL_NORMAL_DRAW(T, name, uniform, spare)                                            \
  PARKA_FUNCTION T name(parka_random *stream) {                                                    \
    stream->has_##spare = !stream->has_##spare;                                                    \
    if (!stream->has_##spare) return stream->spare;                                                \
    const T radius = parka_sqrt(-2 * parka_log(uniform(stream)));                                  \
    const T angle = (T)(2 * PARKA_PI) * uniform(stream);                                           \
    stream->spare = radius * parka_sin(angle);                                                     \
    return radius * parka_cos(angle);                                                              \
  }

/* Normal with mean 0 and variance 1; every other call takes two uniform draws. The tails end at
 * 8.6 for `double parka_random_normal(&stream)` and 5.8 for `float parka_random_normal_f32`. */
PARKA_IMPL_NORMAL_DRAW(double, parka_random_normal, parka_random_uniform, spare_normal)
PARKA_IMPL_NORMAL_DRAW(float, parka_random_normal_f32, parka_random_uniform_f32, spare_normal_f32)

#endif
