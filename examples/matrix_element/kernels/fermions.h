/* Fermion lines, built from both ends.
 *
 * Spinors are in the Dirac representation with the lower half multiplied by i. Real vertices and
 * numerators then commute with `partner`, so one spinor stands for both spins until a complex
 * denominator meets it. The barred end of a line is kept as a column and obeys the same recursion,
 * with its momentum reversed and its denominators conjugated. */
#ifndef ME_FERMIONS_H
#define ME_FERMIONS_H

#include "gluons.h"

typedef struct spinor {
  cplx c[4];
} spinor;

HELPER cplx empty_cplx(void) { return CPLX(make)(empty_sum(), empty_sum()); }

HELPER spinor empty_spinor(void) {
  const spinor s = {{empty_cplx(), empty_cplx(), empty_cplx(), empty_cplx()}};
  return s;
}

/* The same state with the other spin. */
HELPER spinor partner(spinor s) {
  const spinor other = {{CPLX(neg)(CPLX(conj)(s.c[1])), CPLX(conj)(s.c[0]),
                         CPLX(neg)(CPLX(conj)(s.c[3])), CPLX(conj)(s.c[2])}};
  return other;
}

/* A spinor with spin along the direction of `p`, whose length is `length`. */
HELPER spinor aligned_spinor(vector p, real length, real mass, real a) {
  const real cone = length + parka_abs(p.z), norm = 1 / parka_sqrt(4 * a * length * cone);
  const cplx up = CPLX(select)(p.z < 0, CPLX(make)(p.x, -p.y), CPLX(make)(cone, zero()));
  const cplx down = CPLX(select)(p.z < 0, CPLX(make)(cone, zero()), CPLX(make)(p.x, p.y));
  const real large = (a + mass) * norm, small = (a - mass) * norm;
  const spinor s = {{CPLX(scale)(up, large), CPLX(scale)(down, large),
                     CPLX(times_i)(CPLX(scale)(up, small)),
                     CPLX(times_i)(CPLX(scale)(down, small))}};
  return s;
}

/* u(p) of helicity + or, with a negative mass, v(p) of helicity -. Off shell, only the direction
 * and E + |p| count. A particle at rest has its spin along z. */
HELPER spinor massive_spinor(vector p, scalar mass) {
  const real length = parka_sqrt(p.x * p.x + p.y * p.y + p.z * p.z), one = REAL(splat)(1);
  p.z = REAL(select)(length == 0, one, p.z);
  return aligned_spinor(p, REAL(select)(length == 0, one, length), REAL(splat)(mass), p.t + length);
}

HELPER spinor massless_spinor(vector p) { return aligned_spinor(p, p.t, zero(), 2 * p.t); }

/* sum + (a-slash - mass) s, with `upper` = a.t - mass and `lower` = a.t + mass. */
HELPER spinor add_dirac(spinor sum, real upper, real lower, vector a, spinor s) {
  const cplx raise = CPLX(make)(a.y, a.x), drop = CPLX(make)(-a.y, a.x);
  PARKA_UNROLL
  for (int k = 0; k < 4; k++) {
    const int odd = k & 1;
    sum.c[k] = CPLX(scale_add)(s.c[k], k < 2 ? upper : -lower, sum.c[k]);
    sum.c[k] = CPLX(scale_add)(CPLX(times_i)(s.c[k ^ 2]), odd ? -a.z : a.z, sum.c[k]);
    sum.c[k] = CPLX(mul_add)(odd ? drop : raise, s.c[k ^ 3], sum.c[k]);
  }
  return sum;
}

HELPER spinor add_slash(spinor sum, vector a, spinor s) { return add_dirac(sum, a.t, a.t, a, s); }

HELPER spinor slash(vector a, spinor s) { return add_slash(empty_spinor(), a, s); }

/* The propagator's numerator. `q` flows out of the antiquark's end, or into the quark's. */
HELPER spinor numerator(vector q, scalar mass, spinor s) {
  return add_dirac(empty_spinor(), q.t - mass, q.t + mass, q, s);
}

/* 1 / (q^2 - m^2 + i m width) */
HELPER cplx massive_propagator(vector q, scalar mass, scalar width) {
  const real re = dot(q, q) - mass * mass, im = REAL(splat)(mass * width);
  return CPLX(scale)(CPLX(make)(re, -im), 1 / (re * re + im * im));
}

/* Adds the term of bar(left) right from the spinors' component `k`. */
HELPER cplx add_term(cplx sum, int k, cplx left, cplx right) {
  return k < 2 ? CPLX(mul_add)(CPLX(conj)(left), right, sum)
               : CPLX(mul_sub)(CPLX(conj)(left), right, sum);
}

HELPER cplx product_of(spinor left, spinor right) {
  cplx sum = empty_cplx();
  PARKA_UNROLL
  for (int k = 0; k < 4; k++) sum = add_term(sum, k, left.c[k], right.c[k]);
  return sum;
}

/* The vector whose product with `a` is bar(left) a-slash right. */
typedef struct complex_vector {
  vector re, im;
} complex_vector;

HELPER complex_vector vector_current(spinor left, spinor right) {
  cplx t = empty_cplx(), cross[2][2];
  PARKA_UNROLL
  for (int k = 0; k < 4; k++) {
    const int i = k >> 1, j = k & 1;
    t = CPLX(mul_add)(CPLX(conj)(left.c[k]), right.c[k], t);
    cross[i][j] = CPLX(mul_sub)(CPLX(conj)(left.c[i]), right.c[j + 2],
                                CPLX(conj_mul)(left.c[i + 2], right.c[j]));
  }
  const cplx x = CPLX(times_i)(CPLX(add)(cross[0][1], cross[1][0]));
  const cplx y = CPLX(sub)(cross[0][1], cross[1][0]);
  const cplx z = CPLX(times_i)(CPLX(sub)(cross[0][0], cross[1][1]));
  const complex_vector v = {{t.re, x.re, y.re, z.re}, {t.im, x.im, y.im, z.im}};
  return v;
}

HELPER cplx complex_dot(complex_vector v, vector a) {
  return CPLX(make)(dot(v.re, a), dot(v.im, a));
}

/* A line without denominators, for its four spin pairs: the matrix [same, -flip*; flip, same*]. */
typedef struct quaternion {
  cplx same, flip;
} quaternion;

HELPER quaternion sandwich(spinor left, spinor right) {
  const quaternion q = {product_of(left, right), product_of(partner(left), right)};
  return q;
}

HELPER quaternion opposite(quaternion q) {
  const quaternion other = {CPLX(neg)(q.same), CPLX(neg)(q.flip)};
  return other;
}

/* Such a line with one open vertex. */
typedef struct bilinear {
  complex_vector same, flip;
} bilinear;

HELPER bilinear open_vertex(spinor left, spinor right) {
  const bilinear b = {vector_current(left, right), vector_current(partner(left), right)};
  return b;
}

HELPER quaternion attach(bilinear b, vector a) {
  const quaternion q = {complex_dot(b.same, a), complex_dot(b.flip, a)};
  return q;
}

/* A sum of such lines, each times its denominators. */
typedef struct line_sum {
  quaternion re, im;
} line_sum;

HELPER line_sum start_lines(quaternion q) {
  const line_sum sum = {q, {empty_cplx(), empty_cplx()}};
  return sum;
}

HELPER line_sum no_lines(void) {
  const quaternion empty = {empty_cplx(), empty_cplx()};
  return start_lines(empty);
}

HELPER line_sum add_line(line_sum sum, cplx factor, quaternion q) {
  sum.re.same = CPLX(scale_add)(q.same, factor.re, sum.re.same);
  sum.re.flip = CPLX(scale_add)(q.flip, factor.re, sum.re.flip);
  sum.im.same = CPLX(scale_add)(q.same, factor.im, sum.im.same);
  sum.im.flip = CPLX(scale_add)(q.flip, factor.im, sum.im.flip);
  return sum;
}

/* Amplitudes at index 2 * (spin of the barred end) + (spin of the other end). */
typedef struct spin_matrix {
  cplx spin[4];
} spin_matrix;

HELPER spin_matrix spins_of(line_sum sum) {
  const cplx same = CPLX(times_i)(sum.im.same), flip = CPLX(times_i)(sum.im.flip);
  const spin_matrix m = {{CPLX(add)(sum.re.same, same), CPLX(conj)(CPLX(sub)(flip, sum.re.flip)),
                          CPLX(add)(sum.re.flip, flip), CPLX(conj)(CPLX(sub)(sum.re.same, same))}};
  return m;
}

/* An end of a line with both spins written out, as denominators require. */
typedef struct spinor_pair {
  spinor spin[2];
} spinor_pair;

HELPER spinor_pair both_spins(spinor s) {
  const spinor_pair pair = {{s, partner(s)}};
  return pair;
}

/* A component at a time, so that few are live at once. */
HELPER spin_matrix add_products(spin_matrix m, const spinor_pair *left, const spinor_pair *right) {
  PARKA_UNROLL
  for (int i = 0; i < 16; i++) {
    const int k = i >> 2, s = i & 3;
    m.spin[s] = add_term(m.spin[s], k, left->spin[s >> 1].c[k], right->spin[s & 1].c[k]);
  }
  return m;
}

HELPER spinor add_scaled(spinor sum, cplx factor, spinor s) {
  PARKA_UNROLL
  for (int k = 0; k < 4; k++) sum.c[k] = CPLX(mul_add)(factor, s.c[k], sum.c[k]);
  return sum;
}

HELPER spinor propagate(vector q, scalar mass, cplx propagator, spinor s) {
  return add_scaled(empty_spinor(), propagator, numerator(q, mass, s));
}

#endif
