/* An assumption of 32 lanes goes unnoticed at a wave of 32, and is caught at 64. */
#include "planted_kernels.h"
#include "test.h"

enum { CELLS = 5000 };

static int wave(void) {
  parka_device_info info;
  parka_describe_device(PARKA_HIP, 0, &info);
  return info.wave;
}

static void count_cells(void) {
  int64_t total = 0;
  parka_parallel_reduce(parka_default_queue(), parka_range(0, CELLS), count, &total);
  if (total != CELLS) parka_raise(__func__, PARKA_ERROR_CHECK, "the total is wrong");
}

TEST(a_planted_reduction_is_an_error_at_wave_64_only) {
  if (wave() == 32)
    EXPECT_EXIT_WITH(count_cells, 0, "");
  else
    EXPECT_EXIT_WITH(count_cells, 1, "which its own mask 0xffffffff leaves out");
}

TEST(a_planted_tree_is_wrong_at_wave_64_only) {
  uint32_t *counts = test_alloc(q, wave(), sizeof *counts);
  parka_parallel_for(q, parka_teams(1, .size = 1, .lanes = wave()), count_lanes, counts);
  const uint32_t *lanes = test_download(q, counts, sizeof *counts);
  EXPECT_INT(*lanes == (uint32_t)wave(), wave() == 32);
}
