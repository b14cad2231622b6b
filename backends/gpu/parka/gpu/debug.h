/* The device half of <parka/debug.h>. */
#ifndef PARKA_GPU_DEBUG_H
#define PARKA_GPU_DEBUG_H

#include <parka/function.h>

#include <stdio.h>

#define parka_printf(...) ((void)printf(__VA_ARGS__))

PARKA_INLINE uint64_t parka_cycles(void) { return static_cast<uint64_t>(clock64()); }

#endif
