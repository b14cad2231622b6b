/* Measures rounding errors. Each precision is compared with double on the same events turned to
 * other axes, which changes every rounding and nothing else. */
#include "options.h"
#include "sampling.h"

#include <math.h>
#include <parka/parka.h>
#include <stdio.h>
#include <stdlib.h>

/* A rotation with the rational matrix [1 2 2; 2 1 -2; -2 2 -1] / 3. */
static void rotate(double *momenta, int64_t count) {
  for (double *p = momenta; p < momenta + 4 * count; p += 4) {
    const double x = p[1], y = p[2], z = p[3];
    p[1] = (x + 2 * y + 2 * z) / 3;
    p[2] = (2 * x + y - 2 * z) / 3;
    p[3] = (-2 * x + 2 * y - z) / 3;
  }
}

static void evaluate(options o, parka_me_precision precision, const parka_me_request *request) {
  o.precision = precision;
  parka_me *me = create_evaluator(&o);
  parka_me_evaluate(me, request);
  parka_me_destroy(me);
}

static void report(const options *o, const char *label, phase_space space) {
  const int64_t events = o->events ? o->events : 1024, vectors = events * o->process->particles;
  double *momenta =
      parka_alloc_pinned(parka_default_queue(), "momenta", 4 * vectors, sizeof(double));
  double *exact = allocate(events, sizeof(double)), *error = allocate(events, sizeof(double));
  generate_events(space, 0, events, momenta, nullptr);
  evaluate(*o, PARKA_ME_DOUBLE,
           &(parka_me_request){.events = events, .momenta = momenta, .squares = exact});
  rotate(momenta, vectors);
  printf("%-22s", label);
  for (parka_me_precision precision = PARKA_ME_DOUBLE; precision <= PARKA_ME_FLOAT; precision++) {
    evaluate(*o, precision,
             &(parka_me_request){.events = events, .momenta = momenta, .squares = error});
    for (int64_t i = 0; i < events; i++)
      error[i] = isnan(error[i]) ? HUGE_VAL : fabs(error[i] / exact[i] - 1);
    qsort(error, (size_t)events, sizeof *error, compare_doubles);
    printf("  %7.0e %7.0e", error[events / 2], error[events - 1]);
  }
  puts("");
  free(error);
  free(exact);
  parka_free(parka_default_queue(), momenta);
}

int run_accuracy(const options *o) {
  const phase_space flat = phase_space_of(o);
  printf("%s: median and worst relative error\n%-22s  %15s  %15s  %15s\n", o->process->name,
         "events", "double", "mixed", "float");
  report(o, "flat in phase space", flat);
  if (flat.particles == 4 || flat.mass[flat.particles - 1] > 0) return EXIT_SUCCESS;
  for (int digits = 2; digits <= 4; digits += 2) {
    char label[32];
    phase_space soft = flat, collinear = flat;
    soft.softness = collinear.beam_angle = pow(10, -digits);
    (void)snprintf(label, sizeof label, "soft by 1e-%d", digits);
    report(o, label, soft);
    (void)snprintf(label, sizeof label, "1e-%d rad from a beam", digits);
    report(o, label, collinear);
  }
  return EXIT_SUCCESS;
}
