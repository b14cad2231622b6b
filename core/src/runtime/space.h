/* From a space and device, as the user gives them, to a back end that can run. */
#ifndef PARKA_RUNTIME_SPACE_H
#define PARKA_RUNTIME_SPACE_H

#include "runtime/backend.h"

typedef struct parka_place {
  parka_space space;
  int device;
  const parka_backend *backend;
  parka_impl_variant variant; /* of the kernels that run there */
} parka_place;

/* Resolves the defaults, and fails unless the device is usable. */
parka_status parka_find_place(parka_space space, int device, parka_place *place);

#endif
