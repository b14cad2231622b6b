/* The device half of <parka/debug.h>. */
#ifndef PARKA_GPU_DEBUG_H
#define PARKA_GPU_DEBUG_H

#include <parka/gpu/check.h>

#include <stdio.h>

PARKA_INLINE void parka_impl_will_print() {
  *static_cast<volatile unsigned *>(&parka_impl_context().failure->has_printed) = 1;
  __threadfence_system();
}

/* Plain printf too, whose text would otherwise wait for the next launch. */
#define printf(...) (parka_impl_will_print(), printf(__VA_ARGS__))
#define parka_printf(...) ((void)printf(__VA_ARGS__))

PARKA_INLINE uint64_t parka_cycles(void) { return static_cast<uint64_t>(clock64()); }

#endif
