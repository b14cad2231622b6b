/* Succeeds if the default space can run kernels, and otherwise says why not. */
#include <parka/parka.h>
#include <stdio.h>

int main(void) {
  if (parka_space_status(PARKA_DEFAULT_SPACE) == PARKA_SUCCESS) return 0;
  puts(parka_last_error());
  return 1;
}
