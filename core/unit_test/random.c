/* Random numbers are Philox's, and depend only on seed, index and draw. */
#include "test.h"

#include <string.h>

#include "random_kernels.h"

/* The known answers for philox4x32-10 that Random123 publishes. */
TEST(philox_gives_the_published_vectors) {
  static const struct {
    parka_philox_block counter;
    uint64_t key;
    parka_philox_block answer;
  } vectors[] = {
      {{{0, 0, 0, 0}}, 0, {{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}}},
      {{{UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}},
       UINT64_MAX,
       {{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}}},
      {{{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}},
       0x299f31d0a4093822,
       {{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}}},
  };
  parka_philox_block *out = parka_alloc_pinned(q, "out", 1, sizeof *out);
  for (size_t k = 0; k < sizeof vectors / sizeof *vectors; k++) {
    parka_parallel_for(q, parka_range(0, 1), encrypt, vectors[k].counter, vectors[k].key, out);
    parka_fence(q);
    EXPECT(memcmp(out, &vectors[k].answer, sizeof *out) == 0);
  }
  parka_free(q, out);
}

static three_draws documented_draws(uint64_t seed, int64_t index) {
  const uint32_t low = (uint32_t)index, high = (uint32_t)((uint64_t)index >> 32);
  const parka_philox_block first = parka_philox((parka_philox_block){{0, 0, low, high}}, seed);
  const parka_philox_block second = parka_philox((parka_philox_block){{1, 0, low, high}}, seed);
  return (three_draws){first.word[0], first.word[1] | (uint64_t)first.word[2] << 32,
                       first.word[3] | (uint64_t)second.word[0] << 32};
}

TEST(draws_do_not_follow_the_schedule) {
  const int64_t n = 100000;
  const uint64_t seed = 0x0123456789abcdef;
  const parka_range_policy ranges[] = {
      parka_range(0, n), parka_range(-n / 2, n / 2, .schedule = PARKA_DYNAMIC, .chunk = 7),
      parka_range((INT64_C(1) << 32) - 9, (INT64_C(1) << 32) - 9 + n, .schedule = PARKA_DYNAMIC)};
  three_draws *out = parka_alloc_pinned(q, "out", n, sizeof *out);
  for (size_t r = 0; r < sizeof ranges / sizeof *ranges; r++) {
    parka_parallel_for(q, ranges[r], draw_three, seed, ranges[r].begin, out);
    parka_fence(q);
    int64_t wrong = 0;
    for (int64_t k = 0; k < n; k++) {
      const three_draws expected = documented_draws(seed, ranges[r].begin + k);
      wrong += memcmp(&out[k], &expected, sizeof expected) != 0;
    }
    EXPECT_INT(wrong, 0);
  }
  parka_free(q, out);
}

TEST(each_draw_takes_its_documented_words) { EXPECT_FACTS(positions, 42); }

TEST(consecutive_draws_are_independent_and_have_their_distribution) {
  constexpr int BINS = SIDE * SIDE;
  constexpr int PER_BIN = 400;
  for (int kind = 0; kind < KINDS; kind++) {
    int32_t counts[BINS + 1], *shared = parka_alloc(q, "counts", BINS + 1, sizeof *shared);
    parka_parallel_for(q, parka_range(0, BINS * PER_BIN / 2), count_pairs, kind, shared);
    parka_copy(q, counts, shared, sizeof counts);
    double chi_squared = 0;
    for (int bin = 0; bin < BINS; bin++) chi_squared += pow(counts[bin] - PER_BIN, 2) / PER_BIN;
    EXPECT_NEAR(chi_squared, BINS - 1, 4 * sqrt(2 * (BINS - 1)));
    EXPECT_INT(counts[BINS], 0);
    parka_free(q, shared);
  }
}
