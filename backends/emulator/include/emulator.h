/* What a test can do to the emulator, and ask of it. */
#ifndef EMULATOR_H
#define EMULATOR_H

#include <hip/hip_runtime_api.h>
#include <stdint.h>

#pragma GCC visibility push(default)

/* Is asked before every call that returns an error code, and may give it one to return. A release
 * that fails in this way still releases. */
typedef hipError_t emulator_saboteur(const char *call);
void emulator_set_saboteur(emulator_saboteur *chosen);

/* The allocations, streams, events and graphs that exist. */
int64_t emulator_live_objects(void);

#pragma GCC visibility pop

#endif
