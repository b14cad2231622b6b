/* Asks the runtime for a kernel's CUDA code, as a launch does, where there may be no CUDA queue. */
#include <parka/parka.h>
#include <stdio.h>

#include "runtime/variants.h"

#ifdef KERNELS
#include KERNELS
#else
#include <parka/kernel.h>
PARKA_FOR(multiples, i, (int64_t *, x)) { x[i] = i; }
#endif

int main(void) {
  const parka_place place = {.space = PARKA_CUDA, .variant = PARKA_IMPL_VARIANT_cuda};
  const parka_impl_code *code = NULL;
  if (parka_find_code(&parka_kernel_multiples, &place, &code) != PARKA_ERROR_NOT_BUILT) return 1;
  puts(parka_last_error());
  return 0;
}
