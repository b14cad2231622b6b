/* Says why the default space cannot run kernels, if it cannot, with the status of a skip. */
#include <parka/parka.h>
#include <stdio.h>

int main(void) {
  if (parka_space_status(PARKA_DEFAULT_SPACE) == PARKA_SUCCESS) return 0;
  puts(parka_last_error());
  return 77;
}
