/* The emulator is as unforgiving as it claims. A fault lasts, so each has a process of its own. */
#include <emulator_kernel.h>

#include "primitives_kernels.h"
#include "test.h"

enum { TEAMS = 64, WIDE = 128 };
constexpr uint32_t junk = 0x01010101U * EMULATOR_JUNK;

TEST(a_lane_outside_the_mask_gives_junk) {
  uint32_t *memory = test_alloc(q, 8, sizeof *memory);
  parka_parallel_for(q, parka_teams(1, .size = 4), shuffle_outside, memory);
  const uint32_t *got = test_download(q, memory, 8 * sizeof *got);
  EXPECT_INT(got[4], 101);
  EXPECT_INT(got[5], 100);
  EXPECT(got[6] != 102 && got[7] != 102);
}

TEST(shared_memory_starts_as_junk_in_every_block) {
  uint32_t *memory = test_alloc(q, TEAMS, 2 * sizeof *memory);
  parka_parallel_for(q, parka_teams(TEAMS, .size = WIDE, .scratch = 4), read_shared, memory);
  const uint32_t *found = test_download(q, memory, 2 * sizeof *found * TEAMS);
  for (int k = 0; k < 2 * TEAMS; k++) EXPECT_INT(found[k], junk);
}

TEST(device_memory_starts_as_junk) {
  parka_memory_trim();
  uint32_t *memory = parka_alloc_uninitialized(q, "fresh", 12345, sizeof *memory);
  EXPECT_INT(*(uint32_t *)test_download(q, memory + 12344, sizeof *memory), junk);
  parka_free(q, memory);
}

TEST(blocks_start_out_of_order) {
  int steps_back = 0;
  for (int launch = 0; launch < 8; launch++) {
    int *memory = test_alloc(q, 1 + TEAMS, sizeof *memory);
    parka_parallel_for(q, parka_teams(TEAMS, .size = WIDE), take_turns, memory, memory + 1);
    const int *turns = test_download(q, memory + 1, TEAMS * sizeof *turns);
    for (int k = 1; k < TEAMS; k++) steps_back += turns[k] < turns[k - 1];
  }
  EXPECT(steps_back > TEAMS);
}

TEST(lanes_do_not_run_in_lockstep) {
  int *stale = test_alloc(q, 1, sizeof *stale);
  parka_parallel_for(q, parka_teams(1, .size = 8, .scratch = 32), read_without_barrier, stale);
  EXPECT_INT(*(int *)test_download(q, stale, sizeof *stale), 4);
}

TEST(the_limits_are_those_of_gfx90a) {
  parka_device_info info;
  parka_describe_device(PARKA_HIP, 0, &info);
  EXPECT_INT(info.max_scratch, 64 << 10);
  EXPECT_INT(info.max_team_threads, 1024);
  const emulator_kernel kernel = {.max_threads = 1024};
  const dim3 block = {1024, 1, 1};
  EXPECT_INT(
      hipLaunchKernel(&kernel, (dim3){1U << 22, 1, 1}, block, nullptr, 0, parka_queue_native(q)),
      hipErrorInvalidConfiguration);
}

static void leave_a_barrier_out(void) {
  parka_parallel_for(parka_default_queue(), parka_teams(1, .size = WIDE), skip_barrier);
}

static void meet_with(int callers, uint64_t first, uint64_t others) {
  parka_parallel_for(parka_default_queue(), parka_teams(1, .size = 3), meet, callers, first,
                     others);
}

static void meet_rightly(void) { meet_with(3, 7, 7); }
static void leave_own_lane_out(void) { meet_with(2, 2, 2); }
static void name_a_missing_lane(void) { meet_with(3, 15, 15); }
static void name_an_absent_lane(void) { meet_with(2, 7, 7); }
static void disagree_on_the_mask(void) { meet_with(3, 3, 7); }

TEST(a_barrier_that_a_thread_skips_is_a_deadlock) {
  EXPECT_EXIT_WITH(leave_a_barrier_out, 1, "deadlocked at a block barrier: 1 threads have ended");
}

TEST(masks_are_verified) {
  EXPECT_EXIT_WITH(meet_rightly, 0, "");
  EXPECT_EXIT_WITH(leave_own_lane_out, 1, "is lane 0, which its own mask 0x2 leaves out");
  EXPECT_EXIT_WITH(name_a_missing_lane, 1, "mask 0xf, with lanes that its wave lacks");
  EXPECT_EXIT_WITH(name_an_absent_lane, 1, "deadlocked at a wave barrier with the mask 0x7");
  EXPECT_EXIT_WITH(disagree_on_the_mask, 1, "deadlocked at a wave barrier");
}

static void overrun_scratch(void) {
  parka_parallel_for(parka_default_queue(), parka_teams(1, .size = WIDE, .scratch = 64),
                     write_scratch, 64);
}

static void overrun_an_allocation(void) {
  parka_queue *q = parka_default_queue();
  parka_parallel_for(q, parka_range(0, 1025), write_bytes, parka_alloc(q, "bytes", 1024, 1));
}

TEST(a_write_past_the_end_faults) {
  EXPECT_EXIT_WITH(overrun_scratch, 1, "illegal memory access");
  EXPECT_EXIT_WITH(overrun_an_allocation, 1, "illegal memory access");
}
