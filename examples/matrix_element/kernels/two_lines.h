/* g g -> t tbar t tbar: two quark lines that exchange a gluon.
 *
 * A flow is two strings, from the first quark over the gluons `a` and from the second over `c`.
 * The exchanged gluon's U(3) part ends each string on the other line's antiquark, and its U(1) part
 * on its own. The flow's index is 6 * (antiquarks swapped) + 3 * (gluons swapped) + length of a. */
#ifndef ME_TWO_LINES_H
#define ME_TWO_LINES_H

#include "events.h"
#include "fermions.h"

/* The words of two gluons: (), (0), (1), (0 1) and (1 0). */
enum { WORDS = 5 };

HELPER int word(int first_gluon, int length) {
  return length == 0 ? 0 : 2 * length - 1 + first_gluon;
}

typedef struct gluon_words {
  vector k[WORDS], a[WORDS];
} gluon_words;

/* One end of a line after each word. */
typedef struct line_end {
  vector k;
  spinor_pair after[WORDS];
} line_end;

PARKA_NOINLINE void grow_end(line_end *end, const gluon_words *g, bool quark, scalar mass,
                             scalar width) {
  for (int w = 1; w < WORDS; w++) {
    const vector k = plus(end->k, g->k[w]), q = quark ? negative(k) : k;
    const cplx propagator = massive_propagator(q, mass, quark ? -width : width);
    const int nearer = (w - 3) ^ (quark ? 0 : 1);
    for (int s = 0; s < 2; s++) {
      spinor sum = slash(g->a[w], end->after[0].spin[s]);
      if (w >= 3)
        sum = add_slash(sum, g->a[word(1 - nearer, 1)], end->after[word(nearer, 1)].spin[s]);
      end->after[w].spin[s] = propagate(q, mass, propagator, sum);
    }
  }
}

/* The gluon that a line emits: real and imaginary parts for its four spin pairs. */
typedef struct line_current {
  vector part[8];
} line_current;

typedef struct open_line {
  const line_end *quark, *antiquark;
} open_line;

PARKA_NOINLINE void emit_gluon(line_current *out, open_line line, int left_word, int right_word) {
  for (int64_t s = 0; s < 4; s++) {
    const complex_vector v = vector_current(line.quark->after[left_word].spin[s >> 1],
                                            line.antiquark->after[right_word].spin[s & 1]);
    out->part[2 * s] = v.re;
    out->part[2 * s + 1] = v.im;
  }
}

/* Adds factor * one.two to the 16 helicities of a flow. */
PARKA_NOINLINE void add_exchange(cplx *flow, real factor, const line_current *one,
                                 const line_current *two, bool swapped) {
  for (int64_t s = 0; s < 4; s++) {
    const complex_vector v = {times(factor, one->part[2 * s]), times(factor, one->part[2 * s + 1])};
    for (int64_t t = 0; t < 4; t++) {
      const int64_t helicity =
          swapped ? (s & 2) << 2 | (t & 1) << 2 | (t & 2) | (s & 1) : s << 2 | t;
      const cplx product = CPLX(add)(complex_dot(v, two->part[2 * t]),
                                     CPLX(times_i)(complex_dot(v, two->part[2 * t + 1])));
      flow[helicity] = CPLX(add)(flow[helicity], product);
    }
  }
}

/* Adds the vertex between `line`, of momentum `k`, and the word `w` on its left or right. */
PARKA_NOINLINE void add_radiation(line_current *sum, const line_current *line, vector k,
                                  const gluon_words *g, int w, bool on_left) {
  for (int p = 0; p < 8; p++) {
    const vector v = three_vertex(line->part[p], k, g->a[w], g->k[w]);
    sum->part[p] = on_left ? minus(sum->part[p], v) : plus(sum->part[p], v);
  }
}

/* The U(3) part. Gluon `p` of the ordering is p ^ order; `a` is the first `cut` of them. In
 * dressed[i][j], the first line's current has met the last i gluons of c and the first j of a. */
PARKA_NOINLINE void add_octet(cplx *flow, const open_line line[2], const gluon_words *g, int order,
                              int cut, bool swapped) {
  const vector bare = plus(line[0].quark->k, line[0].antiquark->k);
  line_current dressed[2][2], last, other;
  for (int i = 0; i <= 2 - cut; i++) {
    for (int j = 0; j <= cut; j++) {
      const int from_c = word((2 - i) ^ order, i), from_a = word(order, j);
      const vector k = plus(bare, plus(g->k[from_c], g->k[from_a]));
      line_current *sum = i + j < 2 ? &dressed[i][j] : &last;
      emit_gluon(sum, line[0], from_a, from_c);
      for (int n = 1; n <= i; n++) {
        const int w = word((2 - i) ^ order, n);
        add_radiation(sum, &dressed[i - n][j], minus(k, g->k[w]), g, w, true);
      }
      for (int n = 1; n <= j; n++) {
        const int w = word((j - n) ^ order, n);
        add_radiation(sum, &dressed[i][j - n], minus(k, g->k[w]), g, w, false);
      }
      const real propagator = gluon_propagator(k);
      for (int p = 0; p < 8; p++) {
        vector v = sum->part[p];
        if (i + j == 2) {
          const vector x = g->a[word(order, 1)], y = g->a[word(1 - order, 1)];
          const vector h = dressed[0][0].part[p];
          v = plus(v, i == 2   ? four_vertex(x, y, h)
                      : i == 1 ? four_vertex(y, h, x)
                               : four_vertex(h, x, y));
        }
        sum->part[p] = times(propagator, v);
      }
      emit_gluon(&other, line[1], word(cut ^ order, 2 - cut - i), word(j ^ order, cut - j));
      add_exchange(flow, REAL(splat)(swapped ? -1 : 1) / 2, sum, &other, swapped);
    }
  }
}

/* The U(1) part, which may leave each line anywhere among its gluons. */
PARKA_NOINLINE void add_singlet(cplx *flow, const open_line line[2], const gluon_words *g,
                                int order, int cut, bool swapped) {
  line_current sum[2], term;
  for (int l = 0; l < 2; l++) {
    const int start = l ? cut : 0, length = l ? 2 - cut : cut;
    emit_gluon(&sum[l], line[l], 0, word(start ^ order, length));
    for (int n = 1; n <= length; n++) {
      emit_gluon(&term, line[l], word(start ^ order, n), word((start + n) ^ order, length - n));
      for (int p = 0; p < 8; p++) sum[l].part[p] = plus(sum[l].part[p], term.part[p]);
    }
  }
  const vector k = plus(plus(line[0].quark->k, line[0].antiquark->k), g->k[word(order, cut)]);
  add_exchange(flow, (scalar)(swapped ? 1 : -1) * gluon_propagator(k) / 6, &sum[0], &sum[1],
               swapped);
}

PARKA_FOR(ME_KERNEL(gg_tttt), pack, (me_batch, batch)) {
  const int64_t first = pack * LANES;
  const scalar mass = (scalar)batch.model.mass;
  vector k[6];
  load_momenta(&batch, 6, first, k);
  line_end end[4];
  for (int i = 0; i < 4; i++) {
    end[i].k = k[2 + i];
    end[i].after[0] = both_spins(massive_spinor(k[2 + i], i % 2 ? -mass : mass));
  }
  const polarisations e[2] = {polarisations_of(k[0]), polarisations_of(k[1])};
  const vector total = plus(k[0], k[1]);
  colour_real sum = to_colour(zero());
  for (int p = group_start(&batch, 0, 4); p < group_start(&batch, 1, 4); p++) {
    const vector a[2] = {polarisation(e[0], p), polarisation(e[1], p >> 1)};
    const vector both = beam_current(k, a);
    const gluon_words g = {{empty_vector(), k[0], k[1], total, total},
                           {empty_vector(), a[0], a[1], both, negative(both)}};
    for (int i = 0; i < 4; i++) grow_end(&end[i], &g, i % 2 == 0, mass, (scalar)batch.model.width);
    cplx amplitude[12 * 16];
    for (int i = 0; i < 12 * 16; i++) amplitude[i] = CPLX(zero)();
    for (int64_t f = 0; f < 12; f++) {
      const bool swapped = f >= 6;
      const int order = (int)(f / 3 % 2), cut = (int)(f % 3);
      const open_line line[2] = {{&end[0], &end[swapped ? 3 : 1]},
                                 {&end[2], &end[swapped ? 1 : 3]}};
      add_singlet(amplitude + 16 * f, line, &g, order, cut, swapped);
      add_octet(amplitude + 16 * ((f + 6) % 12), line, &g, order, cut, swapped);
    }
    for (int s = 0; s < 16; s++) emit(&batch, first, 16 * p + s, 12, amplitude + s, 16, &sum);
  }
  if (!batch.amplitudes) store_squares(&batch, first, from_colour(sum));
}

#endif
