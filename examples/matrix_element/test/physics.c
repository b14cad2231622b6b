/* Physics that needs no reference file. */
#include "sample.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const gluon_processes[] = {"gg_tt", "gg_ttg", "gg_ttgg", "gg_ttggg",
                                              "gg_ttgggg"};

static double square(double x) { return x * x; }
static double g_s_squared(const sample *s) { return 4 * M_PI * s->parameters.alpha_s; }

/* Widths break gauge invariance, and so does a rounded mixing matrix. */
static sample stable(const char *process, int64_t events) {
  sample s = sample_of(process);
  s.parameters.top_width = s.parameters.stop_width = 0;
  s.parameters.stop_left = 0.6;
  s.parameters.stop_right = 0.8;
  fill(&s, s.process->flows > 120 ? 2 : events);
  return s;
}

static double heavy_pair(const sample *s, int64_t e, double mass) {
  const double total = invariant(s, e, 0, 1), rho = 4 * mass * mass / total;
  const double a = invariant(s, e, 0, 2) / total, b = invariant(s, e, 1, 2) / total;
  return square(g_s_squared(s)) * (1 / (6 * a * b) - 0.375) *
         (a * a + b * b + rho - rho * rho / (4 * a * b));
}

TEST(top_pairs_follow_the_closed_form) {
  for (int i = 0; i < 2; i++) {
    const sample s = stable(i ? "susy_gg_tt" : "gg_tt", 20);
    const double *squares = evaluate(q, &s);
    for (int64_t e = 0; e < s.events; e++)
      EXPECT_CLOSE(squares[e], heavy_pair(&s, e, i ? 175 : 173), 1e-12);
  }
}

TEST(a_top_pair_at_rest_follows_it_too) {
  sample s = stable("gg_tt", 1);
  const double threshold[] = {173, 0, 0, 173, 173, 0, 0, -173, 173, 0, 0, 0, 173, 0, 0, 0};
  memcpy(s.momenta, threshold, sizeof threshold);
  EXPECT_CLOSE(evaluate(q, &s)[0], heavy_pair(&s, 0, 173), 1e-12);
}

TEST(stop_pairs_follow_the_closed_form) {
  const sample s = stable("susy_gg_t1t1", 20);
  const double *squares = evaluate(q, &s);
  for (int64_t e = 0; e < s.events; e++) {
    const double total = invariant(&s, e, 0, 1), t = invariant(&s, e, 0, 2),
                 u = invariant(&s, e, 1, 2);
    const double x = square(s.parameters.stop_mass) * total / (t * u);
    const double colour = 7.0 / 48 + 3 * square((u - t) / total) / 16;
    EXPECT_CLOSE(squares[e], square(g_s_squared(&s)) * colour * (0.5 - x + x * x), 1e-11);
  }
}

/* For the reference parameters, v = 246.218458 GeV. */
TEST(the_higgs_adds_its_resonance_and_interference_to_bottom_pairs) {
  sample s = stable("heft_gg_bb", 20);
  const parka_me_parameters *p = &s.parameters;
  s.parameters.higgs_mass = 990;
  s.parameters.higgs_width = 5;
  s.parameters.bottom_yukawa = 500;
  const double *squares = evaluate(q, &s), x = square(p->higgs_mass / p->top_mass),
               m2 = square(p->bottom_mass);
  const double loop = (1 + 7 * x / 120 + x * x / 168 + 13 * x * x * x / 16800) / (12 * M_PI * M_PI);
  const double coupling = g_s_squared(&s) * loop * p->bottom_yukawa / square(246.218458);
  for (int64_t e = 0; e < s.events; e++) {
    const double total = invariant(&s, e, 0, 1), off = total - square(p->higgs_mass);
    const double breit_wigner = 1 / (off * off + square(p->higgs_mass * p->higgs_width));
    const double resonance = 3 * square(coupling * total) * (total - 4 * m2) * breit_wigner / 32;
    const double interference = -g_s_squared(&s) * coupling * p->bottom_mass * square(total) *
                                (total - 4 * m2) * off * breit_wigner /
                                (16 * invariant(&s, e, 0, 2) * invariant(&s, e, 1, 2));
    EXPECT_CLOSE(squares[e], heavy_pair(&s, e, p->bottom_mass) + resonance + interference, 1e-7);
  }
}

/* For the reference parameters, sin^2 theta = 0.222246486. */
TEST(each_helicity_of_muon_pairs_has_its_z_coupling) {
  const sample s = stable("ee_mumu", 20);
  double *weights = doubles(4 * s.events);
  evaluate_with(q, &s, (parka_me_options){}, (parka_me_request){.helicity_weights = weights});
  const double sin2 = 0.222246486, e2 = 4 * M_PI / 132.507;
  for (int64_t i = 0; i < 4 * s.events; i++) {
    int32_t sign[4];
    parka_me_helicities(s.process, (int)(i % 4), sign);
    EXPECT(sign[0] == -sign[1] && sign[2] == -sign[3]);
    const double z =
        (sin2 - 0.5 * (sign[1] < 0)) * (sin2 - 0.5 * (sign[3] < 0)) / (sin2 * (1 - sin2));
    const double total = invariant(&s, i / 4, 0, 1);
    const double complex exchange =
        1 / total + z / (total - square(91.188) + 91.188 * 2.441404 * (double complex)I);
    EXPECT_CLOSE(weights[i],
                 square(e2 * cabs(exchange) * invariant(&s, i / 4, 1, sign[1] == sign[3] ? 2 : 3)),
                 1e-7);
  }
}

static sample massless(const char *process, int64_t events) {
  sample s = sample_of(process);
  s.parameters.top_mass = s.parameters.top_width = 0;
  fill(&s, events);
  return s;
}

/* With all particles outgoing: how many have helicity -, and the last gluon among them. */
static int count_negative(const sample *s, const int32_t *sign, int *gluon) {
  int count = 0;
  for (int i = 0; i < s->process->particles; i++) {
    if ((sign[i] < 0) == (i < 2)) continue;
    count++;
    if (s->process->pdg[i] == 21) *gluon = i;
  }
  return count;
}

/* Parke and Taylor: amplitudes with fewer than two negative helicities vanish, and those with two
 * differ only by a numerator, whatever the colour ordering. */
TEST(massless_helicity_weights_follow_parke_and_taylor) {
  for (int n = 0; n < 5; n++) {
    const sample s = massless(gluon_processes[n], 1);
    double *weights = doubles(s.process->helicities), common = 0;
    const double total = *evaluate_with(q, &s, (parka_me_options){},
                                        (parka_me_request){.helicity_weights = weights});
    int violating = 0;
    for (int h = 0; h < s.process->helicities; h++) {
      int32_t sign[PARKA_ME_MAX_PARTICLES];
      parka_me_helicities(s.process, h, sign);
      int gluon = 0;
      const int negative = count_negative(&s, sign, &gluon), minus = sign[2] < 0 ? 2 : 3;
      if (sign[2] == sign[3] || negative < 2) {
        EXPECT_NEAR(weights[h], 0, 1e-20 * total);
      } else if (negative == 2) {
        const double rest = weights[h] / (pow(invariant(&s, 0, minus, gluon), 3) *
                                          invariant(&s, 0, 5 - minus, gluon));
        if (violating++ == 0) common = rest;
        EXPECT_CLOSE(rest, common, 1e-8);
      }
    }
    EXPECT_INT(violating, 2 * (n + 2));
    EXPECT(common > 0);
  }
}

/* The product of 2 p.k over the neighbours of a flow, found from its colour tags. */
static double antennae(const sample *s, int flow) {
  int32_t tags[PARKA_ME_MAX_PARTICLES][2];
  parka_me_colour_tags(s->process, flow, &tags[0][0]);
  double product = 1;
  for (int i = 0; i < s->process->particles; i++)
    for (int j = 0; j < s->process->particles; j++)
      if (tags[i][i < 2] != 0 && tags[i][i < 2] == tags[j][j >= 2])
        product *= invariant(s, 0, i, j);
  return product;
}

TEST(massless_flow_weights_follow_parke_and_taylor) {
  const sample s = massless("gg_ttg", 1);
  double weights[6], numerator = 0;
  evaluate_with(q, &s, (parka_me_options){}, (parka_me_request){.flow_weights = weights});
  for (int i = 0; i < 5; i += i == 1 ? 3 : 1) {
    const double a = invariant(&s, 0, 2, i), b = invariant(&s, 0, 3, i);
    numerator += 2 * a * b * (a * a + b * b);
  }
  const double factor = pow(2 * g_s_squared(&s), 3) * (64.0 / 9) / 256 / invariant(&s, 0, 2, 3);
  for (int f = 0; f < 6; f++) EXPECT_CLOSE(weights[f], factor * numerator / antennae(&s, f), 1e-11);
}

TEST(the_leading_flows_of_two_quark_lines_are_eikonal) {
  for (int anti = 0; anti < 2; anti++) {
    const sample s = massless(anti ? "gux_ttux" : "gu_ttu", 1);
    double weights[4];
    evaluate_with(q, &s, (parka_me_options){}, (parka_me_request){.flow_weights = weights});
    const double one = invariant(&s, 0, 2, anti ? 4 : 1), other = invariant(&s, 0, 3, anti ? 1 : 4);
    EXPECT(weights[0] == 0 && weights[1] == 0 && weights[2] > 0);
    EXPECT_CLOSE(weights[2] * antennae(&s, 2), weights[3] * antennae(&s, 3), 1e-11);
    EXPECT_CLOSE(antennae(&s, 2) / one / invariant(&s, 0, 0, 3),
                 antennae(&s, 3) / other / invariant(&s, 0, 0, 2) *
                     invariant(&s, 0, 0, anti ? 1 : 4) / invariant(&s, 0, 0, anti ? 4 : 1),
                 1e-11);
  }
}

/* A boost adds a multiple of its momentum to each polarisation, so this tests the Ward identities.
 */
TEST(without_widths_every_process_is_lorentz_invariant) {
  for (int i = 0; tested_process(i); i++) {
    const sample s = stable(tested_process(i)->name, 5);
    const double *before = evaluate(q, &s);
    for (double *p = s.momenta; p < momentum(&s, s.events, 0); p += 4) {
      const double t = 1.25 * p[0] + 0.75 * p[1], x = 0.75 * p[0] + 1.25 * p[1], z = p[3];
      p[0] = t;
      p[1] = 0.6 * x + 0.8 * z;
      p[3] = 0.6 * z - 0.8 * x;
    }
    expect_same(&s, evaluate(q, &s), before, 1e-10);
  }
}

static void swap_particles(const sample *s, int i, int j) {
  for (int64_t e = 0; e < s->events; e++) {
    double kept[4];
    memcpy(kept, momentum(s, e, i), sizeof kept);
    memcpy(momentum(s, e, i), momentum(s, e, j), sizeof kept);
    memcpy(momentum(s, e, j), kept, sizeof kept);
  }
}

TEST(identical_particles_can_change_places) {
  for (int n = 0; tested_process(n); n++) {
    sample s = sample_of(tested_process(n)->name);
    fill(&s, s.process->flows > 120 ? 1 : 3);
    const double *before = evaluate(q, &s);
    for (int i = 0; i < s.process->particles; i++)
      for (int j = i + 1; j < (i < 2 ? 2 : s.process->particles); j++)
        if (s.process->pdg[i] == s.process->pdg[j]) swap_particles(&s, i, j);
    expect_same(&s, evaluate(q, &s), before, 1e-10);
  }
}

TEST(charge_conjugation_turns_the_quark_process_into_the_antiquark_one) {
  sample s = sample_of("gu_ttu");
  fill(&s, 20);
  const double *quark = evaluate(q, &s);
  swap_particles(&s, 2, 3);
  s.process = parka_me_find_process("gux_ttux");
  expect_same(&s, evaluate(q, &s), quark, 1e-11);
}
