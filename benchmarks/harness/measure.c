#include "measure.h"

#include <stdlib.h>

#include "now.h"

enum { LEAST_ROUNDS = 5, MOST_ROUNDS = 200, SAMPLES_PER_ROUND = 3, TRIAL_SAMPLES = 5 };

/* A sample is long enough to hide the clock. A slow call does not notice who ran before it. */
constexpr double sample_seconds = 100e-6;
constexpr double slow_seconds = 10e-3;

static int compare(const void *left, const void *right) {
  const double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

double bench_median(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, compare);
  return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The mean time of enough calls to fill a sample, if each takes about `estimate`. */
static double sample(bench_trial *trial, bench_problem *problem, double estimate) {
  const bench_way way = *trial->way;
  const int calls = 1 + (int)(sample_seconds / (estimate + 1e-9));
  trial->verdict = BENCH_CRASHED;
  const double start = bench_now();
  for (int call = 0; call < calls; call++) way.run(problem, way.setting);
  const double seconds = (bench_now() - start) / calls;
  trial->verdict = BENCH_RIGHT;
  return seconds;
}

/* The second call is the one checked, so that state left over from the first shows. */
static void try_way(bench_trial *trial, bench_data *data, bool is_parka, bool is_timed) {
  sample(trial, &data->problem, sample_seconds);
  bench_poison(data);
  trial->seconds = sample(trial, &data->problem, sample_seconds);
  if (!bench_is_right(data, is_parka)) {
    trial->verdict = BENCH_WRONG;
    return;
  }
  if (!is_timed || trial->seconds > slow_seconds) return;
  double samples[TRIAL_SAMPLES];
  for (int k = 0; k < TRIAL_SAMPLES; k++)
    trial->seconds = samples[k] = sample(trial, &data->problem, trial->seconds);
  trial->seconds = bench_median(samples, TRIAL_SAMPLES);
}

static int list_ways(const bench_form *form, bench_operation operation, bench_trial *trials) {
  int count = 0;
  for (size_t k = 0; k < form->way_count && count < BENCH_MAX_WAYS; k++)
    if (form->ways[k].operation == operation) trials[count++].way = &form->ways[k];
  return count;
}

static bench_trial *choose_way(const bench_form *form, bench_data *data, bool is_parka,
                               bool is_timed, bench_timing *timing) {
  const bench_operation operation = data->of->operation;
  timing->trial_count = list_ways(form, operation, timing->trials);
  if (timing->trial_count == 0 && !is_parka)
    timing->trial_count = list_ways(form, bench_plain_operation(operation), timing->trials);
  bench_trial *best = nullptr;
  for (int k = 0; k < timing->trial_count; k++) {
    bench_trial *trial = &timing->trials[k];
    if (trial->verdict != BENCH_CRASHED) try_way(trial, data, is_parka, is_timed);
    if (trial->verdict != BENCH_RIGHT || (is_parka && k > 0)) continue;
    if (best == nullptr || trial->seconds < best->seconds) best = trial;
  }
  return best;
}

/* The forms take turns, so that a drift in the machine's speed falls on all of them alike. */
static void time_in_turns(bench_trial *const chosen[BENCH_FORMS], bench_problem *problem,
                          double budget, bench_outcome *outcome) {
  static double samples[BENCH_FORMS][MOST_ROUNDS * SAMPLES_PER_ROUND];
  int counts[BENCH_FORMS] = {};
  const double end = bench_now() + budget;
  for (int round = 0; round < LEAST_ROUNDS || (round < MOST_ROUNDS && bench_now() < end); round++) {
    for (int f = 0; f < BENCH_FORMS; f++) {
      if (chosen[f] == nullptr) continue;
      const double estimate = chosen[f]->seconds;
      if (estimate < slow_seconds) sample(chosen[f], problem, estimate);
      for (int k = 0; k < (estimate < slow_seconds ? SAMPLES_PER_ROUND : 1); k++)
        samples[f][counts[f]++] = sample(chosen[f], problem, estimate);
    }
  }
  for (int f = 0; f < BENCH_FORMS; f++) {
    if (chosen[f] == nullptr) continue;
    bench_timing *timing = &outcome->forms[f];
    timing->timed = chosen[f]->way;
    timing->samples = counts[f];
    timing->seconds = bench_median(samples[f], counts[f]);
    timing->spread = (samples[f][counts[f] * 3 / 4] - samples[f][counts[f] / 4]) / timing->seconds;
  }
}

void bench_measure(const bench_form *const forms[BENCH_FORMS], bench_data *data, double budget,
                   bench_outcome *outcome) {
  bench_trial *chosen[BENCH_FORMS] = {nullptr};
  for (int f = 0; f < BENCH_FORMS; f++)
    if (forms[f] != nullptr)
      chosen[f] = choose_way(forms[f], data, f == BENCH_PARKA, budget > 0, &outcome->forms[f]);
  if (budget > 0) time_in_turns(chosen, &data->problem, budget, outcome);
  for (int f = 0; f < BENCH_FORMS; f++) {
    if (forms[f] != nullptr && forms[f]->reset != nullptr) forms[f]->reset();
    if (!(data->of->flags & BENCH_PER_ROW)) continue;
    bench_timing *timing = &outcome->forms[f];
    const double rows = (double)data->problem.extent[0];
    timing->seconds /= rows;
    for (int k = 0; k < timing->trial_count; k++) timing->trials[k].seconds /= rows;
  }
}
