/* Regions while no tool listens. profiling/ has the tools' tests. */
#include "test.h"

TEST(regions_nest_and_must_balance) {
  EXPECT_INT(parka_region_begin("outer"), PARKA_SUCCESS);
  EXPECT_INT(parka_region_begin(""), PARKA_SUCCESS);
  EXPECT_INT(parka_region_end(), PARKA_SUCCESS);
  EXPECT_INT(parka_region_end(), PARKA_SUCCESS);
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_region_end(), "no open region");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_region_begin(nullptr), "name is NULL");
}

static void end_a_region(void *, [[maybe_unused]] int thread) {
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_region_end(), "no open region");
}

TEST(a_region_belongs_to_its_thread) {
  parka_region_begin("main");
  test_on_threads(1, end_a_region, nullptr);
  EXPECT_INT(parka_region_end(), PARKA_SUCCESS);
}
