/* The library's paths, precisions, batches and choices. */
#include "sample.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

static sample small_sample(const parka_me_process *process) {
  sample s = sample_of(process->name);
  fill(&s, process->flows > 120 ? 1 : process->flows > 12 ? 3 : 37);
  return s;
}

static void expect_all_precisions_agree(parka_queue *q, parka_me_colour_sum colour_sum) {
  static const double tolerance[] = {1e-12, 3e-6, 3e-3};
  for (int i = 0; tested_process(i); i++) {
    const sample s = small_sample(tested_process(i));
    const double *expected = evaluate(q, &s);
    for (parka_me_precision p = PARKA_ME_DOUBLE; p <= PARKA_ME_FLOAT; p++) {
      const parka_me_options options = {.precision = p, .colour_sum = colour_sum};
      expect_same(&s, evaluate_with(q, &s, options, (parka_me_request){}), expected, tolerance[p]);
    }
  }
}

TEST(the_fused_path_agrees_in_every_precision) { expect_all_precisions_agree(q, PARKA_ME_FUSED); }
TEST(the_split_path_agrees_in_every_precision) { expect_all_precisions_agree(q, PARKA_ME_KERNEL); }

TEST(blas_agrees_in_every_precision_or_says_why_it_is_missing) {
  const parka_me_options options = {.queue = q, .colour_sum = PARKA_ME_BLAS};
  if (parka_me_has_blas(parka_queue_space(q)))
    expect_all_precisions_agree(q, PARKA_ME_BLAS);
  else
    EXPECT_ERROR(PARKA_ERROR_NOT_BUILT, parka_me_create(tested_process(0), &options),
                 "no BLAS colour sum");
}

/* Batches that end inside a SIMD pack or a wave, in memory that is otherwise NaN. */
static void expect_idle_lanes_do_nothing(parka_queue *q, const char *name, int64_t whole,
                                         parka_me_options options) {
  static const int64_t batches[] = {1, 5, 255, 257};
  sample s = sample_of(name);
  fill(&s, whole);
  options.queue = q;
  const double *expected = evaluate_with(q, &s, options, (parka_me_request){});
  const size_t event_bytes = 4 * (size_t)s.process->particles * sizeof(double),
               bytes = (size_t)whole * sizeof(double);
  double *momenta = test_alloc(q, whole, event_bytes),
         *squares = test_alloc(q, whole, sizeof(double));
  parka_me *me = parka_me_create(s.process, &options);
  for (int b = 0; b < 4 && batches[b] < whole; b++) {
    s.events = batches[b];
    parka_memset_async(q, momenta, 0xFF, (size_t)whole * event_bytes);
    parka_memset_async(q, squares, 0xFF, bytes);
    parka_copy(q, momenta, s.momenta, (size_t)s.events * event_bytes);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    parka_me_evaluate(
        me, &(parka_me_request){.events = s.events, .momenta = momenta, .squares = squares});
    fedisableexcept(FE_ALL_EXCEPT);
    const unsigned char *result = test_download(q, squares, bytes);
    expect_same(&s, (const double *)result, expected, 0);
    size_t untouched = (size_t)s.events * sizeof(double);
    while (untouched < bytes && result[untouched] == 0xFF) untouched++;
    EXPECT_INT(untouched, bytes);
  }
  parka_me_destroy(me);
}

static void expect_idle_lanes_on_all_paths(parka_queue *q, const char *name, int64_t whole) {
  expect_idle_lanes_do_nothing(q, name, whole, (parka_me_options){.colour_sum = PARKA_ME_FUSED});
  expect_idle_lanes_do_nothing(
      q, name, whole,
      (parka_me_options){.precision = PARKA_ME_FLOAT, .colour_sum = PARKA_ME_KERNEL});
}

TEST(idle_lanes_raise_no_exception_and_write_nothing) {
  for (int i = 0; tested_process(i); i++)
    if (tested_process(i)->flows <= 24)
      expect_idle_lanes_on_all_paths(q, tested_process(i)->name,
                                     tested_process(i)->flows < 12 ? 512 : 8);
}

TEST_ON(ON_ALL | IS_HUGE, idle_lanes_of_the_large_processes_do_the_same) {
  expect_idle_lanes_on_all_paths(q, "smeft_gg_tttt", 512);
  expect_idle_lanes_on_all_paths(q, "gg_ttgg", 512);
  expect_idle_lanes_on_all_paths(q, "gg_ttggg", 512);
  expect_idle_lanes_on_all_paths(q, "gg_ttgggg", 8);
}

TEST(work_memory_is_bounded_whatever_the_batch) {
  sample s = sample_of("gg_ttg");
  fill(&s, 3001);
  const double *expected = evaluate(q, &s);
  const parka_me_options options = {
      .queue = q, .colour_sum = PARKA_ME_KERNEL, .work_bytes = 1 << 18};
  parka_memory_usage before, after;
  parka_me *me = parka_me_create(s.process, &options);
  parka_memory_usage_of(q, &before);
  double *squares = doubles(s.events);
  parka_me_evaluate(
      me, &(parka_me_request){.events = s.events, .momenta = s.momenta, .squares = squares});
  parka_memory_usage_of(q, &after);
  parka_me_destroy(me);
  expect_same(&s, squares, expected, 1e-12);
  /* All the amplitudes would take 9 MB. */
  EXPECT(after.live_bytes > before.live_bytes &&
         after.live_bytes - before.live_bytes < 4 * options.work_bytes);
}

TEST(each_event_may_have_its_own_coupling) {
  for (int i = 0; tested_process(i); i++) {
    const sample s = small_sample(tested_process(i));
    double *expected = evaluate(q, &s), *g_s = doubles(s.events);
    const int order = strcmp(s.process->name, "ee_mumu") == 0 ? 0 : s.process->particles - 2;
    for (int64_t e = 0; e < s.events; e++) {
      g_s[e] = 1 + 0.01 * (double)e;
      expected[e] *= pow(g_s[e] / 1.2177157847767195, 2 * order);
    }
    const parka_me_options options = {.colour_sum = i % 2 ? PARKA_ME_KERNEL : PARKA_ME_FUSED};
    expect_same(&s, evaluate_with(q, &s, options, (parka_me_request){.g_s = g_s}), expected, 1e-12);
  }
}

/* The choice must be the item in whose share of [0, 1) the random number lies. */
static double expect_choice(const double *weights, int count, double random, int32_t choice) {
  double total = 0, before = 0;
  for (int i = 0; i < count; i++) {
    total += weights[i];
    if (i < choice) before += weights[i];
  }
  if (EXPECT(choice >= 0 && choice < count))
    EXPECT(weights[choice] > 0 && before <= (random + 1e-12) * total &&
           (random - 1e-12) * total <= before + weights[choice]);
  return total;
}

TEST(helicities_and_flows_are_chosen_by_their_weights) {
  uint64_t state = 1;
  for (int i = 0; tested_process(i); i++) {
    const sample s = small_sample(tested_process(i));
    const int helicities = s.process->helicities, flows = s.process->flows;
    double *random = doubles(2 * s.events);
    for (int64_t e = 0; e < 2 * s.events; e++)
      random[e] = (double)(test_random(&state) >> 11) * 0x1p-53;
    if (s.events > 3) {
      random[0] = random[s.events] = 0;
      random[1] = random[s.events + 1] = 1 - 0x1p-53;
    }
    const parka_me_request r = {.helicity_random = random,
                                .flow_random = random + s.events,
                                .helicity = test_alloc_host(s.events, sizeof(int32_t)),
                                .flow = test_alloc_host(s.events, sizeof(int32_t)),
                                .helicity_weights = doubles(s.events * helicities),
                                .flow_weights = doubles(s.events * flows)};
    const double *squares = evaluate_with(q, &s, (parka_me_options){.work_bytes = 1 << 14}, r);
    expect_same(&s, squares, evaluate(q, &s), 1e-12);
    for (int64_t e = 0; e < s.events; e++) {
      const double total = expect_choice(r.helicity_weights + e * helicities, helicities,
                                         r.helicity_random[e], r.helicity[e]);
      EXPECT_CLOSE(total, squares[e], 1e-13);
      expect_choice(r.flow_weights + e * flows, flows, r.flow_random[e], r.flow[e]);
    }
  }
}

/* Swapping two gluons swaps them in every flow, whatever row the amplitudes are stored in. */
TEST(flow_weights_follow_their_gluons) {
  sample s = sample_of("gg_ttgg");
  fill(&s, 2);
  memcpy(momentum(&s, 1, 0), momentum(&s, 0, 0), 16 * sizeof(double));
  memcpy(momentum(&s, 1, 4), momentum(&s, 0, 5), 4 * sizeof(double));
  memcpy(momentum(&s, 1, 5), momentum(&s, 0, 4), 4 * sizeof(double));
  double weights[2][24];
  evaluate_with(q, &s, (parka_me_options){}, (parka_me_request){.flow_weights = &weights[0][0]});
  /* (0 1 2 3) and (0 1 3 2), (0 2 1 3) and (0 3 1 2), (2 0 1 3) and (3 0 1 2), (2 3 1 0) and (3 2 1
   * 0) */
  static const int pairs[][2] = {{0, 1}, {2, 4}, {12, 18}, {17, 23}};
  for (int i = 0; i < 4; i++) EXPECT_CLOSE(weights[1][pairs[i][1]], weights[0][pairs[i][0]], 1e-11);
}

TEST(bad_requests_are_refused_and_the_evaluator_goes_on) {
  sample s = sample_of("gg_tt");
  fill(&s, 1);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_me_find_process("gg_tT"), "gg_tT", "smeft_gg_tttt");
  s.parameters.top_width = -1;
  const parka_me_options bad = {.queue = q, .parameters = &s.parameters};
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_me_create(s.process, &bad), "top width is -1");
  int32_t out[8];
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_me_helicities(s.process, 16, out), "0 to 15");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_me_colour_tags(s.process, 2, out), "0 to 1");

  parka_me *me = parka_me_create(s.process, &(parka_me_options){.queue = q});
  double result = 0;
  parka_me_request r = {.events = -1, .momenta = s.momenta, .squares = &result, .flow = out};
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_me_evaluate(me, &r), "-1");
  r.events = 1;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_me_evaluate(me, &r), "flow_random");
  r.flow = nullptr;
  EXPECT_INT(parka_me_evaluate(me, &(parka_me_request){}), PARKA_SUCCESS);
  EXPECT_INT(parka_me_evaluate(me, &r), PARKA_SUCCESS);
  EXPECT(result > 0);
  parka_me_destroy(me);
}
