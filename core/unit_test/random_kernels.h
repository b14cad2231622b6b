#include <parka/kernel.h>
#include <parka/random.h>

#include "kernel_facts.h"

PARKA_FOR(encrypt, i, (parka_philox_block, counter), (uint64_t, key), (parka_philox_block *, out)) {
  *out = parka_philox(counter, key);
}

typedef struct {
  uint64_t narrow, wide, straddling;
} three_draws;

PARKA_FOR(draw_three, i, (uint64_t, seed), (int64_t, begin), (three_draws *, out)) {
  parka_random stream = parka_random_stream(seed, i);
  out[i - begin].narrow = parka_random_u32(&stream);
  out[i - begin].wide = parka_random_u64(&stream);
  out[i - begin].straddling = parka_random_u64(&stream);
}

PARKA_REDUCE(positions, i, (parka_sum_i32, false_line), (uint64_t, seed)) {
  parka_random walker = parka_random_stream(seed, 5), jumper = walker;
  for (uint64_t position = 0; position < 13; position++) {
    parka_random_seek(&jumper, position);
    const uint32_t word = parka_random_u32(&walker);
    FACT(parka_random_u32(&jumper) == word);
  }

  const parka_philox_block far_counter = {{7, 1, 5, 0}};
  parka_random_seek(&jumper, (UINT64_C(1) << 34) + UINT64_C(4) * 7 + 2);
  FACT(parka_random_u32(&jumper) == parka_philox(far_counter, seed).word[2]);

  /* A seek forgets the second normal draw of a pair. */
  parka_random_seek(&jumper, 0);
  const double first = parka_random_normal(&jumper);
  parka_random_seek(&jumper, 0);
  FACT(parka_abs(parka_random_normal(&jumper) - first) < 1e-14);

  parka_random_seek(&walker, 0);
  parka_random_seek(&jumper, 0);
  for (int k = 0; k < 100; k++) {
    const double top = (double)(parka_random_u64(&walker) >> 12);
    FACT(parka_random_uniform(&jumper) == (top + 0.5) * 0x1p-52);
    const float top_f32 = (float)(parka_random_u32(&walker) >> 9);
    FACT(parka_random_uniform_f32(&jumper) == (top_f32 + 0.5F) * 0x1p-23F);
  }
  const uint64_t whole = parka_random_u64(&walker);
  FACT(parka_random_below(&jumper, 0) == whole);
  FACT(parka_random_below(&jumper, 1) == 0);
}

typedef enum { UNIFORM, UNIFORM_F32, NORMAL, NORMAL_F32, BELOW, KINDS } draw_kind;

/* A bound for which taking a remainder would be badly biased. */
#define AWKWARD_BOUND (UINT64_C(3) << 62)

/* The distribution function at the next draw, which is uniform in (0, 1) for every kind. */
PARKA_FUNCTION double next_quantile(parka_random *stream, int kind) {
  if (kind == UNIFORM) return parka_random_uniform(stream);
  if (kind == UNIFORM_F32) return (double)parka_random_uniform_f32(stream);
  if (kind == BELOW)
    return (double)parka_random_below(stream, AWKWARD_BOUND) / (double)AWKWARD_BOUND;
  const double z =
      kind == NORMAL ? parka_random_normal(stream) : (double)parka_random_normal_f32(stream);
  return parka_erfc(-z / parka_sqrt(2)) / 2;
}

constexpr int SIDE = 16;

/* Counts pairs of consecutive draws on a square grid. */
PARKA_FOR(count_pairs, i, (int, kind), (int32_t *, counts)) {
  parka_random stream = parka_random_stream(11, i);
  for (int pair = 0; pair < 2; pair++) {
    const int row = (int)(SIDE * next_quantile(&stream, kind));
    const int column = (int)(SIDE * next_quantile(&stream, kind));
    parka_atomic_add(&counts[parka_min(row * SIDE + column, SIDE * SIDE)], 1);
  }
}
