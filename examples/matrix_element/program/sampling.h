/* Random events on the default queue. */
#ifndef ME_SAMPLING_H
#define ME_SAMPLING_H

#include "options.h"
#include "phase_space.h"

/* Fails if the collision energy is below the threshold. */
phase_space phase_space_of(const options *o);

/* Events [first, first + count). The kernels must reach both arrays; `weights` may be null. */
void generate_events(phase_space space, int64_t first, int64_t count, double *momenta,
                     double *weights);

#endif
