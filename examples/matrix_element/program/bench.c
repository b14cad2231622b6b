#include "options.h"
#include "sampling.h"

#include <inttypes.h>
#include <parka/parka.h>
#include <stdio.h>
#include <stdlib.h>

enum { MIN_RUNS = 3, MAX_RUNS = 4096, SMALLEST_BATCH = 32 };

typedef struct sample {
  int64_t events;
  double *momenta, *squares; /* on the device */
} sample;

static sample make_sample(const options *o, int64_t events) {
  parka_queue *queue = parka_default_queue();
  const sample s = {
      events,
      parka_alloc(queue, "momenta", events, 4 * (size_t)o->process->particles * sizeof(double)),
      parka_alloc(queue, "squares", events, sizeof(double))};
  generate_events(phase_space_of(o), 0, events, s.momenta, nullptr);
  parka_fence(queue);
  return s;
}

static void free_sample(sample s) {
  parka_free(parka_default_queue(), s.momenta);
  parka_free(parka_default_queue(), s.squares);
}

/* One call, including the wait for its results. */
static double time_call(parka_me *me, sample s, parka_me_timings *timings) {
  const parka_me_request request = {
      .events = s.events, .momenta = s.momenta, .squares = s.squares, .timings = timings};
  const double start = seconds_now();
  parka_me_evaluate(me, &request);
  return seconds_now() - start;
}

static double median_time(parka_me *me, sample s, double budget) {
  static double times[MAX_RUNS];
  const double stop = seconds_now() + time_call(me, s, nullptr) + budget;
  size_t runs = 0;
  while (runs < MIN_RUNS || (runs < MAX_RUNS && seconds_now() < stop))
    times[runs++] = time_call(me, s, nullptr);
  qsort(times, runs, sizeof *times, compare_doubles);
  return times[runs / 2];
}

/* The first power of two that takes long enough to hide a call's fixed costs. */
static int64_t filling_batch(const options *o, parka_me *me) {
  const int64_t most =
      parka_space_is_gpu(parka_queue_space(parka_default_queue())) ? 1 << 22 : 1 << 18;
  for (int64_t events = 256;; events *= 2) {
    const sample s = make_sample(o, events);
    const bool long_enough = median_time(me, s, 0) > 0.03;
    free_sample(s);
    if (long_enough || events >= most) return events;
  }
}

/* In a scan, `automatic` is the colour sum that the library would pick. */
static void measure(const options *o, parka_me *me, sample s, parka_me_colour_sum automatic) {
  parka_queue *queue = parka_default_queue();
  const double seconds = median_time(me, s, o->seconds), rate = (double)s.events / seconds;
  const parka_me_colour_sum colour_sum = parka_me_colour_sum_for(me, s.events);
  const char *space = parka_space_name(parka_queue_space(queue)),
             *path = colour_sum_names[colour_sum];
  parka_device_info device;
  parka_describe_device(parka_queue_space(queue), parka_queue_device(queue), &device);
  parka_me_timings stages = {};
  if (o->scan) time_call(me, s, &stages);
  if (o->json) {
    printf(
        "{\"process\": \"%s\", \"space\": \"%s\", \"architecture\": \"%s\", \"precision\": \"%s\", "
        "\"colour_sum\": \"%s\", \"events\": %" PRId64
        ", \"seconds\": %.6g, \"events_per_second\": %.6g",
        o->process->name, space, device.architecture, precision_names[o->precision], path, s.events,
        seconds, rate);
    if (o->scan)
      printf(", \"amplitude_seconds\": %.6g, \"colour_sum_seconds\": %.6g, \"default\": %s",
             stages.amplitudes, stages.colour_sum, colour_sum == automatic ? "true" : "false");
    puts("}");
  } else if (o->scan) {
    const double all = stages.amplitudes + stages.colour_sum;
    printf("%10" PRId64 "  %-7s%c %12.4g %14.1f", s.events, path,
           colour_sum == automatic ? '*' : ' ', rate, 1e6 * seconds);
    if (colour_sum != PARKA_ME_FUSED)
      printf(" %10.0f%% %10.0f%%", 100 * stages.amplitudes / all, 100 * stages.colour_sum / all);
    puts("");
  } else {
    printf("%s on %s (%s, %s), %s, %s colour sum, %" PRId64 " events a call: %.4g events/s\n",
           o->process->name, space, device.name, device.architecture, precision_names[o->precision],
           path, s.events, rate);
  }
}

static void scan(const options *o, parka_me *automatic, sample largest) {
  parka_me *paths[PARKA_ME_BLAS + 1] = {};
  const parka_space space = parka_queue_space(parka_default_queue());
  for (options one = *o; one.colour_sum <= PARKA_ME_BLAS; one.colour_sum++) {
    const bool usable = one.colour_sum != PARKA_ME_FASTEST &&
                        (one.colour_sum != PARKA_ME_BLAS || parka_me_has_blas(space));
    if (o->colour_sum == PARKA_ME_FASTEST ? usable : one.colour_sum == o->colour_sum)
      paths[one.colour_sum] = create_evaluator(&one);
  }
  if (!o->json)
    printf("%s on %s, %s; * marks the default\n%10s  %-8s %12s %14s %11s %11s\n", o->process->name,
           parka_space_name(space), precision_names[o->precision], "events", "path", "events/s",
           "us per call", "amplitudes", "colour sum");
  sample s = largest;
  for (int64_t events = SMALLEST_BATCH; events == SMALLEST_BATCH || s.events < largest.events;
       events *= 2) {
    s.events = events < largest.events ? events : largest.events;
    for (int i = 0; i <= PARKA_ME_BLAS; i++)
      if (paths[i]) measure(o, paths[i], s, parka_me_colour_sum_for(automatic, s.events));
  }
  for (int i = 0; i <= PARKA_ME_BLAS; i++) parka_me_destroy(paths[i]);
}

int run_bench(const options *o) {
  options plain = *o;
  if (o->scan) plain.colour_sum = PARKA_ME_FASTEST;
  parka_me *me = create_evaluator(&plain);
  const sample s = make_sample(o, o->events ? o->events : filling_batch(o, me));
  if (o->scan)
    scan(o, me, s);
  else
    measure(o, me, s, o->colour_sum);
  free_sample(s);
  parka_me_destroy(me);
  return EXIT_SUCCESS;
}
