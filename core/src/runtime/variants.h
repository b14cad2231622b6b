/* Finding the variant of a kernel that runs at a place. */
#ifndef PARKA_RUNTIME_VARIANTS_H
#define PARKA_RUNTIME_VARIANTS_H

#include "runtime/space.h"

parka_status parka_find_code(const parka_impl_kernel *kernel, const parka_place *place,
                             const parka_impl_code **code);

#endif
