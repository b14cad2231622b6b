/* A Monte Carlo cross section. An event depends only on its number and every sum is exact, so the
 * digits do not depend on how threads and ranks share the events. */
#include "ranks.h"
#include "sampling.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <parka/parka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sampling_kernels.h"

static const double pb_gev2 = 0.3893793721e9;

/* The sums: three moments of the weight, then two for each bin. */
enum { PASSED, WEIGHTS, WEIGHTS_SQUARED, MOMENTS };

typedef struct job {
  const options *options;
  phase_space space;
  analysis wanted;
  int64_t events, sums;
} job;

static analysis analysis_of(const options *o, const phase_space *space) {
  int partons = 0;
  for (int i = 2; i < space->particles; i++)
    partons += space->mass[i] == 0 && abs(o->process->pdg[i]) != 13;
  const analysis a = {.min_pt = o->min_pt >= 0 ? o->min_pt : 20 * (partons > 0),
                      .min_delta_r = o->min_delta_r >= 0 ? o->min_delta_r : 0.4 * (partons > 0),
                      .bins = o->histograms ? o->bins : 0};
  if (partons > 0 && a.min_pt == 0)
    fail("%s diverges without a --pt-min above 0", o->process->name);
  if (partons > 1 && space->particles > 4 && a.min_delta_r == 0)
    fail("%s diverges without a --dr-min above 0", o->process->name);
  return a;
}

static void show_progress(int64_t done, int64_t total, double start) {
  const double share = (double)done / (double)total, elapsed = seconds_now() - start;
  (void)fprintf(stderr, "\r\033[K");
  if (done < total)
    (void)fprintf(stderr, "%5.1f%% done, %.0f s left", 100 * share, elapsed / share - elapsed);
}

static void integrate(const job *j, rank_share own, parka_exact_accumulator *parts) {
  parka_queue *queue = parka_default_queue();
  options fixed = *j->options;
  /* The fastest path depends on the batch, and paths round differently. */
  if (fixed.colour_sum == PARKA_ME_FASTEST) fixed.colour_sum = PARKA_ME_FUSED;
  parka_me *me = create_evaluator(&fixed);
  const int64_t begin = own.events.begin, count = own.events.end - begin;
  const int64_t room = parka_space_is_gpu(parka_queue_space(queue)) ? 1 << 20 : 1 << 16;
  double *momenta =
      parka_alloc(queue, "momenta", room, 4 * (size_t)j->space.particles * sizeof(double));
  double *weights = parka_alloc(queue, "weights", room, sizeof(double));
  double *squares = parka_alloc(queue, "squares", room, sizeof(double));
  parka_exact_accumulator *bins = parka_alloc(queue, "bins", j->sums - MOMENTS, sizeof *bins);
  const bool on_terminal = own.rank == 0 && isatty(STDERR_FILENO);
  const double start = seconds_now();
  double shown = start;
  for (int64_t done = 0, batch = 1024; done < count;) {
    const double before = seconds_now();
    const parka_range_policy range = parka_range(0, count - done < batch ? count - done : batch);
    generate_events(j->space, begin + done, range.end, momenta, weights);
    parka_me_evaluate(
        me, &(parka_me_request){.events = range.end, .momenta = momenta, .squares = squares});
    parka_parallel_for(queue, range, score, j->space, j->wanted, momenta, squares, weights, bins);
    for (int power = 0; power < MOMENTS; power++) {
      parka_exact_accumulator part;
      parka_parallel_reduce(queue, range, moment, &part, weights, power);
      parka_exact_merge(&parts[power], &part);
    }
    done += range.end;
    /* Batches grow while that keeps the progress line alive. */
    if (batch < room && seconds_now() - before < 0.2) batch *= 2;
    if (!on_terminal || (done < count && seconds_now() - shown < 0.1)) continue;
    show_progress(done, count, start);
    shown = seconds_now();
  }
  parka_copy(queue, parts + MOMENTS, bins, (size_t)(j->sums - MOMENTS) * sizeof *bins);
  parka_free(queue, bins);
  parka_free(queue, squares);
  parka_free(queue, weights);
  parka_free(queue, momenta);
  parka_me_destroy(me);
}

typedef struct estimate {
  double value, error;
} estimate;

/* In pb, from a sum of weights and the sum of their squares. */
static estimate cross_section(const job *j, const double *sums) {
  const double n = (double)j->events, flux = pb_gev2 / (2 * j->space.sqrt_s * j->space.sqrt_s);
  const double mean = sums[0] / n, variance = fmax(sums[1] / n - mean * mean, 0) / (n - 1);
  return (estimate){flux * mean, flux * sqrt(variance)};
}

static void write_histograms(const job *j, const double *sums, FILE *file) {
  (void)fputs("observable,low,high,pb_per_unit,error\n", file);
  for (int h = 0; h < histogram_count(&j->space); h++) {
    const interval range = histogram_range(&j->space, h);
    const double width = (range.high - range.low) / j->wanted.bins;
    for (int bin = 0; bin < j->wanted.bins; bin++, sums += 2) {
      const estimate e = cross_section(j, sums);
      (void)fprintf(file, "%s%d,%.10g,%.10g,%.10e,%.4e\n",
                    h == 0  ? "m"
                    : h % 2 ? "pt"
                            : "y",
                    h == 0 ? 34 : histogram_particle(h) + 1, range.low + bin * width,
                    range.low + (bin + 1) * width, e.value / width, e.error / width);
    }
  }
}

static void report(const job *j, const double *sums) {
  const options *o = j->options;
  const estimate total = cross_section(j, sums + WEIGHTS);
  if (!isfinite(total.value) || !isfinite(total.error))
    fail("some event has no finite weight; use tighter cuts or --precision double");
  if (o->json)
    printf("{\"process\": \"%s\", \"sqrt_s\": %.15g, \"pt_min\": %.15g, \"dr_min\": %.15g, "
           "\"events\": %" PRId64
           ", \"passed\": %.0f, \"cross_section_pb\": %.17g, \"error_pb\": %.17g}\n",
           o->process->name, o->sqrt_s, j->wanted.min_pt, j->wanted.min_delta_r, j->events,
           sums[PASSED], total.value, total.error);
  else
    printf("%s at %g GeV: %.10g +- %.3g pb\n%.0f of %" PRId64
           " events pass pT > %g GeV and Delta R > %g\n",
           o->process->name, o->sqrt_s, total.value, total.error, sums[PASSED], j->events,
           j->wanted.min_pt, j->wanted.min_delta_r);
}

static FILE *open_histograms(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) fail("cannot write %s: %s", path, strerror(errno));
  return file;
}

int run_xsec(const options *o) {
  job j = {.options = o, .space = phase_space_of(o), .events = o->events ? o->events : 1000000};
  j.wanted = analysis_of(o, &j.space);
  j.sums = MOMENTS + (int64_t)2 * histogram_count(&j.space) * j.wanted.bins;
  const rank_share own = ranks_start(j.events);
  /* A bad path shows before the work, and an old file outlives a run that is stopped. */
  if (own.rank == 0 && o->histograms) (void)fclose(open_histograms(o->histograms, "a"));
  parka_exact_accumulator *parts = allocate(j.sums, sizeof *parts);
  double *sums = allocate(j.sums, sizeof *sums);
  integrate(&j, own, parts);
  ranks_finish(parts, sums, j.sums);
  if (own.rank == 0) report(&j, sums);
  if (own.rank == 0 && o->histograms) {
    FILE *file = open_histograms(o->histograms, "w");
    write_histograms(&j, sums + MOMENTS, file);
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed) fail("cannot write %s: %s", o->histograms, strerror(errno));
  }
  free(sums);
  free(parts);
  return EXIT_SUCCESS;
}
