#include "sampling.h"

#include <parka/parka.h>

#include "sampling_kernels.h"

static_assert((int)MAX_PARTICLES == (int)PARKA_ME_MAX_PARTICLES, "RAMBO must hold every process");

phase_space phase_space_of(const options *o) {
  phase_space space = {.particles = o->process->particles, .sqrt_s = o->sqrt_s, .seed = o->seed};
  parka_me_masses(o->process, &o->parameters, space.mass);
  double threshold = 0;
  for (int i = 2; i < space.particles; i++) threshold += space.mass[i];
  if (o->sqrt_s <= threshold)
    fail("--sqrt-s is %g GeV, but %s needs more than %g", o->sqrt_s, o->process->name, threshold);
  return space;
}

void generate_events(phase_space space, int64_t first, int64_t count, double *momenta,
                     double *weights) {
  parka_parallel_for(parka_default_queue(), parka_range(0, count), generate, space, first, momenta,
                     weights);
}
