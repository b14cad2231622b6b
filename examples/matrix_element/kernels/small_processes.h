/* Processes small enough for one thread, or SIMD lane, to keep a whole event in registers. */
#ifndef ME_SMALL_PROCESSES_H
#define ME_SMALL_PROCESSES_H

#include "events.h"
#include "fermions.h"

/* The two ends of a massive quark line. */
typedef struct quark_line {
  vector quark, antiquark;
  spinor left, right;
  scalar mass, width;
} quark_line;

HELPER quark_line quark_line_of(const me_batch *batch, vector quark, vector antiquark) {
  const scalar mass = (scalar)batch->model.mass;
  const quark_line line = {quark,
                           antiquark,
                           massive_spinor(quark, mass),
                           massive_spinor(antiquark, -mass),
                           mass,
                           (scalar)batch->model.width};
  return line;
}

/* The ends after a gluon of momentum `k`, without their denominators. */
HELPER spinor left_emission(const quark_line *line, vector k, vector e) {
  return numerator(negative(plus(line->quark, k)), line->mass, slash(e, line->left));
}

HELPER spinor right_emission(const quark_line *line, vector k, vector e) {
  return numerator(plus(line->antiquark, k), line->mass, slash(e, line->right));
}

HELPER cplx left_propagator(const quark_line *line, vector k) {
  return massive_propagator(plus(line->quark, k), line->mass, line->width);
}

HELPER cplx right_propagator(const quark_line *line, vector k) {
  return massive_propagator(plus(line->antiquark, k), line->mass, line->width);
}

/* `emit` for the four spin pairs of one polarisation. */
HELPER void emit_lines(const me_batch *batch, int64_t first, int polarisation_index, int flows,
                       const line_sum *flow, colour_real *sum) {
  cplx amplitude[MAX_DIRECT_FLOWS * 4];
  PARKA_UNROLL
  for (int i = 0; i < 4 * flows; i++) amplitude[i] = spins_of(flow[i / 4]).spin[i % 4];
  PARKA_UNROLL
  for (int s = 0; s < 4; s++)
    emit(batch, first, 4 * polarisation_index + s, flows, amplitude + s, 4, sum);
}

/* g g -> Q Qbar. A third flow is the colour singlet, through the Higgs. */
HELPER void quark_pair(const me_batch *batch, int64_t first, int flows) {
  vector k[4];
  load_momenta(batch, 4, first, k);
  const quark_line line = quark_line_of(batch, k[2], k[3]);
  const bilinear vertex = open_vertex(line.left, line.right);
  const polarisations e[2] = {polarisations_of(k[0]), polarisations_of(k[1])};
  const vector total = plus(k[0], k[1]);
  const cplx higgs =
      massive_propagator(total, (scalar)batch->model.boson_mass, (scalar)batch->model.boson_width);
  colour_real sum = to_colour(zero());
  PARKA_UNROLL
  for (int p = 0; p < 4; p++) {
    const vector a[2] = {e[0].along[p & 1], e[1].along[p >> 1]};
    const quaternion s_channel = attach(vertex, beam_current(k, a));
    line_sum flow[3];
    PARKA_UNROLL
    for (int i = 0; i < 2; i++)
      flow[i] =
          add_line(start_lines(i ? opposite(s_channel) : s_channel), left_propagator(&line, k[i]),
                   sandwich(left_emission(&line, k[i], a[i]), slash(a[1 - i], line.right)));
    const real fields = dot(k[0], k[1]) * dot(a[0], a[1]) - dot(k[0], a[1]) * dot(k[1], a[0]);
    flow[2] = add_line(no_lines(), CPLX(scale)(higgs, (scalar)batch->model.higgs * fields),
                       sandwich(line.left, line.right));
    emit_lines(batch, first, p, flows, flow, &sum);
  }
  if (!batch->amplitudes) store_squares(batch, first, from_colour(sum));
}

PARKA_FOR(ME_KERNEL(gg_tt), pack, (me_batch, batch)) { quark_pair(&batch, pack * LANES, 2); }
PARKA_FOR(ME_KERNEL(gg_bb), pack, (me_batch, batch)) { quark_pair(&batch, pack * LANES, 3); }

/* The six flows of g g -> t tbar g for one polarisation, in lexicographic order. */
HELPER void three_gluon_flows(const quark_line *line, const vector k[3], const vector a[3],
                              line_sum flow[6]) {
  const vector total = plus(plus(k[0], k[1]), k[2]);
  gluon pair[3], one[3]; /* pair[i] is the word (i + 1, i + 2) */
  PARKA_UNROLL
  for (int i = 0; i < 3; i++) one[i] = plane_wave(k[i], a[i]);
  PARKA_UNROLL
  for (int i = 0; i < 3; i++) {
    const vector both = plus(k[(i + 1) % 3], k[(i + 2) % 3]);
    pair[i] = join_two(one[(i + 1) % 3], one[(i + 2) % 3], both, gluon_propagator(both));
  }
  /* Each word of three is the difference of two of the three commutators [i, pair[i]]. */
  quaternion commutator[3], after[3], before[3];
  spinor left[3], right[3];
  PARKA_UNROLL
  for (int i = 0; i < 3; i++) {
    const gluon whole = join_two(one[i], pair[i], total, gluon_propagator(total));
    commutator[i] = attach(open_vertex(line->left, line->right), whole.a);
    left[i] = left_emission(line, k[i], a[i]);
    right[i] = right_emission(line, k[i], a[i]);
    after[i] = sandwich(left[i], slash(pair[i].a, line->right));
    before[i] = sandwich(slash(pair[i].a, line->left), right[i]);
  }
  PARKA_UNROLL
  for (int f = 0; f < 6; f++) {
    const int i = f / 2, j = i == 0 ? 1 + f % 2 : i == 1 ? 2 * (f % 2) : f % 2, l = 3 - i - j;
    const bool cyclic = j == (i + 1) % 3;
    const cplx first = left_propagator(line, k[i]), last = right_propagator(line, k[l]);
    const quaternion plus_term = commutator[cyclic ? i : l],
                     minus_term = commutator[cyclic ? l : i];
    const quaternion whole = {CPLX(sub)(plus_term.same, minus_term.same),
                              CPLX(sub)(plus_term.flip, minus_term.flip)};
    flow[f] = add_line(start_lines(whole), first, cyclic ? after[i] : opposite(after[i]));
    flow[f] = add_line(flow[f], last, cyclic ? before[l] : opposite(before[l]));
    flow[f] = add_line(flow[f], CPLX(mul)(first, last), sandwich(left[i], slash(a[j], right[l])));
  }
}

/* The threads of a team share the polarisations, which shortens a small batch's wait. */
PARKA_TEAM_FOR(parka_bounded(ME_KERNEL(gg_ttg), 128, 1), team, (me_batch, batch)) {
  const int64_t first = parka_league_rank(team) * LANES;
  vector p[5];
  load_momenta(&batch, 5, first, p);
  const quark_line line = quark_line_of(&batch, p[2], p[3]);
  const vector k[3] = {p[0], p[1], p[4]};
  const polarisations e[3] = {polarisations_of(k[0]), polarisations_of(k[1]),
                              polarisations_of(k[2])};
  colour_real sum = to_colour(zero());
  for (int i = group_start(&batch, 0, 8) + parka_team_rank(team); i < group_start(&batch, 1, 8);
       i += parka_team_size(team)) {
    const vector a[3] = {polarisation(e[0], i), polarisation(e[1], i >> 1),
                         polarisation(e[2], i >> 2)};
    line_sum flow[6];
    three_gluon_flows(&line, k, a, flow);
    emit_lines(&batch, first, i, 6, flow, &sum);
  }
  if (!batch.amplitudes) store_team_squares(team, &batch, first, from_colour(sum));
}

/* The real or the imaginary part of a massless line's current. The two helicities of the line are
 * complex conjugates, so these parts act as the linear polarisations of a gluon do. */
HELPER vector linear_part(complex_vector v, int bit) { return (bit & 1) ? negative(v.im) : v.re; }

/* g u -> t tbar u, or the same with an antiquark. The flows have the gluon on the light string and
 * on the top's, first for the U(1) part of the exchange and then for its U(3) part. */
PARKA_FOR(ME_KERNEL(gu_ttu), pack, (me_batch, batch), (bool, anti)) {
  const int64_t first = pack * LANES;
  vector k[5];
  load_momenta(&batch, 5, first, k);
  const quark_line top = quark_line_of(&batch, k[2], k[3]);
  const bilinear vertex = open_vertex(top.left, top.right);
  const polarisations e = polarisations_of(k[0]);
  const spinor in = massless_spinor(negative(k[1])), out = massless_spinor(k[4]);
  const spinor left = anti ? in : out, right = anti ? out : in;
  const vector into_left = negative(plus(anti ? k[1] : k[4], k[0]));
  const vector from_right = plus(anti ? k[4] : k[1], k[0]);
  const vector exchanged = plus(k[1], k[4]), total = plus(exchanged, k[0]);
  /* 1/2 from the colour of the exchange, and sqrt(2) to normalise the linear parts. */
  const real norm = REAL(splat)((scalar)0.70710678118654752440), singlet = REAL(splat)(-1) / 3;
  const real inner = norm * gluon_propagator(exchanged), outer = gluon_propagator(total);
  const complex_vector bare = vector_current(left, right);
  const cplx first_propagator = left_propagator(&top, k[0]);
  const cplx last_propagator = right_propagator(&top, k[0]);
  colour_real sum = to_colour(zero());
  for (int i = group_start(&batch, 0, 2); i < group_start(&batch, 1, 2); i++) {
    const vector a = polarisation(e, i);
    const complex_vector after = vector_current(numerator(into_left, 0, slash(a, left)), right);
    const complex_vector before = vector_current(left, numerator(from_right, 0, slash(a, right)));
    const spinor top_left = left_emission(&top, k[0], a), top_right = right_emission(&top, k[0], a);
    PARKA_UNROLL
    for (int part = 0; part < 2; part++) {
      const vector b = times(inner, linear_part(bare, part));
      const vector on_left = times(norm * gluon_propagator(into_left), linear_part(after, part));
      const vector on_right = times(norm * gluon_propagator(from_right), linear_part(before, part));
      const vector triple = three_vertex(b, exchanged, a, k[0]);
      const quaternion gluon_first = sandwich(top_left, slash(b, top.right));
      const quaternion gluon_last = sandwich(slash(b, top.left), top_right);
      const line_sum flow[4] = {
          start_lines(attach(vertex, times(singlet * outer, plus(on_left, on_right)))),
          add_line(add_line(no_lines(), CPLX(scale)(first_propagator, singlet), gluon_first),
                   CPLX(scale)(last_propagator, singlet), gluon_last),
          add_line(start_lines(attach(vertex, times(outer, plus(on_left, triple)))),
                   last_propagator, gluon_last),
          add_line(start_lines(attach(vertex, times(outer, minus(on_right, triple)))),
                   first_propagator, gluon_first)};
      emit_lines(&batch, first, 2 * i + part, 4, flow, &sum);
    }
  }
  if (!batch.amplitudes) store_squares(&batch, first, from_colour(sum));
}

/* e+ e- -> mu+ mu-. Each massless line has two helicities, which are complex conjugates. */
PARKA_FOR(ME_KERNEL(ee_mumu), pack, (me_batch, batch)) {
  const int64_t first = pack * LANES;
  vector k[4];
  load_momenta(&batch, 4, first, k);
  const complex_vector in =
      vector_current(massless_spinor(negative(k[0])), massless_spinor(negative(k[1])));
  const complex_vector out = vector_current(massless_spinor(k[3]), massless_spinor(k[2]));
  const vector total = plus(k[0], k[1]);
  const real photon = (scalar)batch.model.photon * gluon_propagator(total);
  const cplx z =
      massive_propagator(total, (scalar)batch.model.boson_mass, (scalar)batch.model.boson_width);
  const cplx with_re = complex_dot(in, out.re), with_im = complex_dot(in, out.im);
  colour_real sum = to_colour(zero());
  PARKA_UNROLL
  for (int h = 0; h < 4; h++) {
    const int electron = h & 1, muon = h >> 1;
    const cplx re = electron ? CPLX(conj)(with_re) : with_re;
    const cplx im = CPLX(times_i)(electron ? CPLX(conj)(with_im) : with_im);
    cplx exchange =
        CPLX(scale)(z, REAL(splat)((scalar)(batch.model.z[electron] * batch.model.z[muon])));
    exchange.re += photon;
    const cplx amplitude = CPLX(mul)(exchange, muon ? CPLX(sub)(re, im) : CPLX(add)(re, im));
    emit(&batch, first, h, 1, &amplitude, 1, &sum);
  }
  if (!batch.amplitudes) store_squares(&batch, first, from_colour(sum));
}

/* g g -> stop antistop, in scalar QCD. */
PARKA_FOR(ME_KERNEL(gg_squarks), pack, (me_batch, batch)) {
  const int64_t first = pack * LANES;
  vector k[4];
  load_momenta(&batch, 4, first, k);
  const polarisations e[2] = {polarisations_of(k[0]), polarisations_of(k[1])};
  const scalar mixing = (scalar)batch.model.mixing;
  colour_real sum = to_colour(zero());
  PARKA_UNROLL
  for (int p = 0; p < 4; p++) {
    const vector a[2] = {e[0].along[p & 1], e[1].along[p >> 1]};
    const real s_channel = dot(minus(k[3], k[2]), beam_current(k, a));
    cplx flow[2];
    PARKA_UNROLL
    for (int i = 0; i < 2; i++) {
      const cplx propagator =
          massive_propagator(plus(k[2], k[i]), (scalar)batch.model.mass, (scalar)batch.model.width);
      flow[i] =
          CPLX(scale)(propagator, -4 * mixing * mixing * dot(k[2], a[i]) * dot(k[3], a[1 - i]));
      flow[i].re += mixing * ((i ? -s_channel : s_channel) - dot(a[0], a[1]));
    }
    emit(&batch, first, p, 2, flow, 1, &sum);
  }
  if (!batch.amplitudes) store_squares(&batch, first, from_colour(sum));
}

#endif
