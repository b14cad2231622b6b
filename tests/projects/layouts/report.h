/* Defines the function REPORT, which launches `identify` and prints which body ran, at what vector
 * width, and which GPU variants the program holds. */
#include <parka/parka.h>
#include <stdio.h>

void REPORT(void);

void REPORT(void) {
  int32_t id = 0;
  const parka_impl_code *const *code = parka_kernel_identify.state->code;
  if (parka_parallel_reduce(parka_default_queue(), parka_range(0, 1), identify, &id) !=
      PARKA_SUCCESS)
    printf("%s %s\n", __func__, parka_last_error());
  else
    printf("%s %d %d%s%s\n", __func__, id / 100, id % 100,
           code[PARKA_IMPL_VARIANT_cuda] ? " cuda" : "",
           code[PARKA_IMPL_VARIANT_hip] ? " hip" : "");
}
