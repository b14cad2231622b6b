/* Four-vectors and colour-ordered gluon currents, in Feynman gauge, with g_s = 1 and all momenta
 * outgoing. Polarisations are linear, so every current of gluons alone is real. */
#ifndef ME_GLUONS_H
#define ME_GLUONS_H

#include "numbers.h"

typedef struct vector {
  real t, x, y, z;
} vector;

HELPER vector make_vector(real t, real x, real y, real z) {
  const vector v = {t, x, y, z};
  return v;
}

HELPER vector plus(vector a, vector b) {
  return make_vector(a.t + b.t, a.x + b.x, a.y + b.y, a.z + b.z);
}

HELPER vector negative(vector a) { return make_vector(-a.t, -a.x, -a.y, -a.z); }
HELPER vector minus(vector a, vector b) { return plus(a, negative(b)); }

HELPER vector times(real s, vector a) { return make_vector(s * a.t, s * a.x, s * a.y, s * a.z); }

HELPER real dot(vector a, vector b) { return a.t * b.t - a.x * b.x - a.y * b.y - a.z * b.z; }

/* An antisymmetric tensor. */
typedef struct tensor {
  real tx, ty, tz, xy, xz, yz;
} tensor;

/* A sum that starts from -0 loses its first addition to the compiler; one from +0 cannot. */
HELPER real empty_sum(void) { return -zero(); }

HELPER vector empty_vector(void) {
  return make_vector(empty_sum(), empty_sum(), empty_sum(), empty_sum());
}

HELPER tensor empty_tensor(void) {
  const tensor f = {empty_sum(), empty_sum(), empty_sum(), empty_sum(), empty_sum(), empty_sum()};
  return f;
}

/* f + a b - b a */
HELPER tensor add_wedge(tensor f, vector a, vector b) {
  const tensor sum = {f.tx + a.t * b.x - a.x * b.t, f.ty + a.t * b.y - a.y * b.t,
                      f.tz + a.t * b.z - a.z * b.t, f.xy + a.x * b.y - a.y * b.x,
                      f.xz + a.x * b.z - a.z * b.x, f.yz + a.y * b.z - a.z * b.y};
  return sum;
}

/* A current with its field strength, which carries the four-gluon vertex into the next split. */
typedef struct gluon {
  vector a;
  tensor f;
} gluon;

HELPER gluon empty_gluon(void) {
  const gluon g = {empty_vector(), empty_tensor()};
  return g;
}

HELPER gluon plane_wave(vector k, vector a) {
  const gluon g = {a, add_wedge(empty_tensor(), k, a)};
  return g;
}

/* Two polarisations without time component that make a right-handed frame with the massless `k`.
 * Helicity +-1 is (first -+ i second) / sqrt(2), for an incoming gluon too. */
typedef struct polarisations {
  vector along[2];
} polarisations;

HELPER polarisations polarisations_of(vector k) {
  const real energy = parka_abs(k.t), side = parka_copysign(REAL(splat)(1), k.z);
  const real light_cone = energy + parka_abs(k.z), w = 1 / (energy * light_cone);
  const real xy = -k.x * k.y * w, inverse_energy = w * light_cone;
  const polarisations e = {
      {{zero(), 1 - k.x * k.x * w, xy, -side * k.x * inverse_energy},
       {zero(), side * xy, side * (1 - k.y * k.y * w), -k.y * inverse_energy}}};
  return e;
}

/* Picks without indexing, which would put the array in a GPU's local memory. */
HELPER vector polarisation(polarisations e, int bit) { return (bit & 1) ? e.along[1] : e.along[0]; }

/* sum + (k.x) y + x_mu F_y^(mu nu): half of a split. */
HELPER vector add_half_split(vector sum, vector k, vector x, gluon y) {
  const real kx = dot(k, x);
  return make_vector(sum.t + kx * y.a.t + x.x * y.f.tx + x.y * y.f.ty + x.z * y.f.tz,
                     sum.x + kx * y.a.x + x.t * y.f.tx + x.y * y.f.xy + x.z * y.f.xz,
                     sum.y + kx * y.a.y + x.t * y.f.ty - x.x * y.f.xy + x.z * y.f.yz,
                     sum.z + kx * y.a.z + x.t * y.f.tz - x.x * y.f.xz - x.y * y.f.yz);
}

/* Berends-Giele recursion. The current of a word with momentum `k` is close_current of add_split
 * over all the ways to cut it into `x` and `y`. Both must be conserved. */
HELPER gluon add_split(gluon sum, vector k, gluon x, gluon y) {
  sum.a = add_half_split(add_half_split(sum.a, k, x.a, y), k, negative(y.a), x);
  sum.f = add_wedge(sum.f, y.a, x.a);
  return sum;
}

HELPER gluon close_current(gluon sum, vector k, real propagator) {
  sum.a = times(propagator, sum.a);
  sum.f = add_wedge(sum.f, k, sum.a);
  return sum;
}

HELPER real gluon_propagator(vector k) { return 1 / dot(k, k); }

HELPER gluon join_two(gluon x, gluon y, vector k, real propagator) {
  return close_current(add_split(empty_gluon(), k, x, y), k, propagator);
}

/* The current of the two incoming gluons, with momenta k[i] and polarisations a[i]. */
HELPER vector beam_current(const vector *k, const vector *a) {
  const vector total = plus(k[0], k[1]);
  return join_two(plane_wave(k[0], a[0]), plane_wave(k[1], a[1]), total, gluon_propagator(total)).a;
}

/* The vertices themselves, for currents that need not be conserved. */
HELPER vector three_vertex(vector x, vector kx, vector y, vector ky) {
  const vector k = plus(kx, ky);
  return plus(times(dot(x, y), minus(kx, ky)),
              minus(times(dot(plus(k, ky), x), y), times(dot(plus(k, kx), y), x)));
}

HELPER vector four_vertex(vector x, vector y, vector z) {
  return minus(times(2 * dot(x, z), y), plus(times(dot(x, y), z), times(dot(y, z), x)));
}

#endif
