/* Makes parka-info see a CUDA device for which the build has no code. */
#include <parka/parka.h>

parka_status __real_parka_space_status(parka_space space);
parka_status __wrap_parka_space_status(parka_space space);

parka_status __wrap_parka_space_status(parka_space space) {
  if (space != PARKA_CUDA) return __real_parka_space_status(space);
  return parka_raise("test", PARKA_ERROR_ARCHITECTURE, "no code for \"this\" card");
}
