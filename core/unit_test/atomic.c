/* Atomic updates lose nothing, whatever the type and the contention. */
#include "test.h"

#include "atomic_kernels.h"

/* Small enough that a float counts every sum exactly. */
constexpr int CONTENDERS = 4000;

#define EXPECT_NOTHING_LOST(kernel, T, base)                                                       \
  do {                                                                                             \
    T cells[CELLS] = {};                                                                           \
    cells[LOWEST] = cells[HIGHEST] = (base) + 1000;                                                \
    T *shared = test_alloc(q, CELLS, sizeof *shared);                                              \
    parka_copy(q, shared, cells, sizeof cells);                                                    \
    parka_parallel_for(q, parka_range(0, CONTENDERS), kernel, base, shared);                       \
    parka_copy(q, cells, shared, sizeof cells);                                                    \
    const int index_sum = CONTENDERS * (CONTENDERS - 1) / 2;                                       \
    EXPECT(cells[SUM] == CONTENDERS && cells[COUNTED] == CONTENDERS);                              \
    EXPECT(cells[TICKETS] == (T)index_sum);                                                        \
    EXPECT(cells[SWAPPED] + cells[SWAPPED_OUT] == (T)index_sum);                                   \
    EXPECT(cells[LOWEST] == (base) && cells[HIGHEST] == (base) + CONTENDERS - 1);                  \
  } while (0)

/* Each range of values crosses the point where signed and unsigned order differ. */
TEST(contended_updates_lose_nothing) {
  EXPECT_NOTHING_LOST(contend_i32, int32_t, -2000);
  EXPECT_NOTHING_LOST(contend_u32, uint32_t, (UINT32_C(1) << 31) - 2000);
  EXPECT_NOTHING_LOST(contend_i64, int64_t, -2000);
  EXPECT_NOTHING_LOST(contend_u64, uint64_t, (UINT64_C(1) << 63) - 2000);
  EXPECT_NOTHING_LOST(contend_long_long, long long, -2000);
  EXPECT_NOTHING_LOST(contend_f32, float, -2000.5F);
  EXPECT_NOTHING_LOST(contend_f64, double, -2000.5);
}

TEST(bitwise_updates) {
  struct {
    uint64_t wide[3];
    int32_t narrow[2];
  } bits = {{0, UINT64_MAX, 3}, {0, -1}}, *shared = test_alloc(q, 1, sizeof bits);
  parka_copy(q, shared, &bits, sizeof bits);
  parka_parallel_for(q, parka_range(0, INT64_C(32) * 101), twiddle_bits, shared->wide,
                     shared->narrow);
  parka_copy(q, &bits, shared, sizeof bits);
  const uint64_t odd = UINT64_C(0xAAAAAAAAAAAAAAAA);
  EXPECT(bits.wide[0] == odd && bits.wide[1] == ~odd && bits.wide[2] == (odd ^ 3));
  EXPECT(bits.narrow[0] == 0xFFFF && bits.narrow[1] == ~0xFFFF);
}

TEST(nan_and_signed_zero) {
  double *cell = test_alloc(q, 1, sizeof *cell);
  EXPECT_FACTS(special_values, cell, (double)NAN);
}

TEST(small_addends_are_not_lost) {
  double sum = 1, *shared = test_alloc(q, 1, sizeof sum);
  parka_copy(q, shared, &sum, sizeof sum);
  parka_parallel_for(q, parka_range(0, 1000000), add_f64, shared, 1e-13);
  parka_copy(q, &sum, shared, sizeof sum);
  EXPECT_NEAR(sum, 1 + 1e-7, 1e-9);
}

TEST(subnormal_floats_are_not_flushed) {
  float sum, *shared = test_alloc(q, 1, sizeof sum);
  parka_parallel_for(q, parka_range(0, 1024), add_f32, shared, 0x1p-149F);
  parka_parallel_for(q, parka_range(0, 1), add_f32, shared, 0.0F);
  parka_parallel_for(q, parka_range(0, 1), add_f32, shared, 0x1p-120F);
  parka_parallel_for(q, parka_range(0, 1), add_f32, shared, -0x1p-120F);
  parka_copy(q, &sum, shared, sizeof sum);
  EXPECT(sum == 0x1p-139F);
}

TEST(updates_work_in_scratch) {
  enum { TEAMS = 5 };
  double rows[TEAMS][3], *out = test_alloc(q, TEAMS, sizeof *rows);
  const int size = parka_min(48, parka_team_limits_of(q, parka_teams(TEAMS), in_scratch).max_size);
  parka_parallel_for(q, parka_teams(TEAMS, .size = size, .scratch = 20), in_scratch, 1000, out);
  parka_copy(q, rows, out, sizeof rows);
  for (int t = 0; t < TEAMS; t++)
    EXPECT(rows[t][0] == 499500 && rows[t][1] == -999 && rows[t][2] == 999);
}

TEST(one_pointer_may_lead_to_scratch_or_global_memory) {
  double highest[2], *rows = test_alloc(q, 2, sizeof *rows);
  parka_parallel_for(q, parka_teams(2, .scratch = sizeof(double)), in_either_memory, rows);
  parka_copy(q, highest, rows, sizeof highest);
  EXPECT(highest[0] == 99 && highest[1] == 100);
}

TEST(fences_hand_data_over) {
  const int64_t n = 50000;
  int64_t sum, *cells = test_alloc(q, n + 2, sizeof *cells);
  parka_parallel_for(q, parka_range(0, n), hand_over, n, cells + 2, cells + 1, cells);
  parka_copy(q, &sum, cells, sizeof sum);
  EXPECT_INT(sum, n * (n + 1) / 2);
}

TEST(the_cycle_counter_rises) {
  double *cell = test_alloc(q, 1, sizeof *cell);
  EXPECT_FACTS(cycles_pass, cell);
}
