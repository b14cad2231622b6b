#include "sample.h"

#include "../program/phase_space.h"

#include <math.h>
#include <stdlib.h>

const parka_me_process *tested_process(int index) {
  static const char *const few[] = {"gg_tt",  "gg_ttg",     "gg_ttgg",      "ee_mumu",
                                    "gu_ttu", "heft_gg_bb", "susy_gg_t1t1", "smeft_gg_tttt"};
  if (!getenv("PARKA_TEST_SMALL")) return parka_me_process_at(index);
  return index < (int)(sizeof few / sizeof *few) ? parka_me_find_process(few[index]) : nullptr;
}

sample sample_of(const char *process) {
  const parka_me_process *found = parka_me_find_process(process);
  return (sample){.process = found, .parameters = parka_me_default_parameters(found)};
}

double *doubles(int64_t count) { return test_alloc_host(count, sizeof(double)); }

double *momentum(const sample *s, int64_t event, int particle) {
  return s->momenta + 4 * (event * s->process->particles + particle);
}

void fill(sample *s, int64_t events) {
  phase_space space = {.particles = s->process->particles, .sqrt_s = 1000, .seed = 7};
  parka_me_masses(s->process, &s->parameters, space.mass);
  s->events = events;
  s->momenta = doubles(4 * events * space.particles);
  for (int64_t e = 0; e < events; e++) make_event(&space, e, momentum(s, e, 0));
}

double invariant(const sample *s, int64_t event, int i, int j) {
  const double *p = momentum(s, event, i), *k = momentum(s, event, j);
  return 2 * (p[0] * k[0] - dot3(p, k));
}

double *evaluate_with(parka_queue *q, const sample *s, parka_me_options options,
                      parka_me_request request) {
  options.queue = q;
  options.parameters = &s->parameters;
  request.events = s->events;
  request.momenta = s->momenta;
  request.squares = doubles(s->events);
  parka_me *me = parka_me_create(s->process, &options);
  parka_me_evaluate(me, &request);
  parka_me_destroy(me);
  return request.squares;
}

double *evaluate(parka_queue *q, const sample *s) {
  return evaluate_with(q, s, (parka_me_options){}, (parka_me_request){});
}

void expect_same(const sample *s, const double *actual, const double *expected, double relative) {
  for (int64_t e = 0; e < s->events; e++)
    if (!test_expect(__FILE__, __LINE__,
                     expected[e] > 0 && fabs(actual[e] - expected[e]) <= relative * expected[e],
                     "%s, event %d of %d: %.17g is not within %g of %.17g", s->process->name,
                     (int)e, (int)s->events, actual[e], relative, expected[e]))
      return;
}
