// Hands the tests that are written in C to GoogleTest.
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>

#include "test.h"

namespace {

constexpr int skipped = 77;

class CTest : public testing::Test {
public:
  explicit CTest(const test_case *entry) : entry_(entry) {}

private:
  void TestBody() override { test_run_case(entry_); }

  const test_case *entry_;
};

[[noreturn]] void run_and_exit(void (*function)()) {
  parka_set_error_handler(nullptr, nullptr);
  function();
  std::exit(0);
}

} // namespace

void test_fail(const char *file, int line, const char *message) {
  ADD_FAILURE_AT(file, line) << message;
}

void test_expect_exit(void (*function)(), int code, const char *pattern) {
  EXPECT_EXIT(run_and_exit(function), testing::ExitedWithCode(code), pattern);
}

int main(int argc, char **argv) {
  // A plain fork would inherit OpenMP's threads and the GPU's context in name only.
  testing::FLAGS_gtest_death_test_style = "threadsafe";
  testing::InitGoogleTest(&argc, argv);

  const parka_status status = parka_space_status(PARKA_DEFAULT_SPACE);
  const bool lacks_vector_level =
      status == PARKA_ERROR_ARCHITECTURE && std::getenv("PARKA_VECTOR_LEVEL") != nullptr;
  if (status == PARKA_ERROR_NO_DEVICE || lacks_vector_level) {
    std::printf("skipped: %s\n", parka_last_error());
    return skipped;
  }
  // Not the default queue, which tests in a new process expect to be the first to use.
  parka_queue *probe = parka_queue_create(PARKA_DEFAULT_SPACE, PARKA_DEFAULT_DEVICE, nullptr);
  const parka_space space = parka_queue_space(probe);
  parka_queue_destroy(probe);
  for (const test_case *entry = test_first_case(); entry != nullptr; entry = entry->next) {
    if ((entry->spaces & 1 << space) == 0) continue;
    if ((entry->spaces & IS_HUGE) != 0 && std::getenv("PARKA_TEST_SMALL") != nullptr) continue;
    if ((entry->spaces & NEEDS_OVERLAP) != 0 && std::getenv("PARKA_TEST_SERIALIZED") != nullptr)
      continue;
    testing::RegisterTest(parka_space_name(space), entry->name, nullptr, nullptr, entry->file,
                          entry->line, [entry]() -> testing::Test * { return new CTest(entry); });
  }
  const int failed = RUN_ALL_TESTS();
  return failed == 0 && testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? skipped
                                                                                   : failed;
}
