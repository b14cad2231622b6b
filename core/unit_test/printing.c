/* What a kernel prints reaches standard output by the next fence. */
#include "test.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "printing_kernels.h"

TEST(text_appears_by_the_next_fence) {
  FILE *capture = tmpfile();
  EXPECT(capture != nullptr);
  if (capture == nullptr) return;
  EXPECT_INT(fflush(stdout), 0);
  const int terminal = dup(STDOUT_FILENO);
  dup2(fileno(capture), STDOUT_FILENO);
  parka_parallel_for(q, parka_range(0, 100), speak, 2.5);
  parka_fence(q);
  EXPECT_INT(fflush(stdout), 0);
  EXPECT(terminal >= 0 && dup2(terminal, STDOUT_FILENO) >= 0 && close(terminal) == 0);

  char text[64] = "";
  EXPECT(pread(fileno(capture), text, sizeof text - 1, 0) > 0);
  EXPECT(strcmp(text, "index 7 has 2.50\n") == 0);
  EXPECT_INT(fclose(capture), 0);
}
