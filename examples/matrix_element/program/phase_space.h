/* Random on-shell events by RAMBO (Kleiss, Stirling and Ellis, Comput. Phys. Commun. 40 (1986)
 * 359). An event depends only on the seed and its number. */
#ifndef ME_PHASE_SPACE_H
#define ME_PHASE_SPACE_H

#include <parka/math.h>
#include <parka/random.h>

enum { MAX_PARTICLES = 8 };

typedef struct phase_space {
  int particles;
  double sqrt_s, mass[MAX_PARTICLES];
  uint64_t seed;
  /* Unless 0, these make the last particle soft by this factor, or put it at this angle to the
   * first beam. The weight then means nothing. */
  double softness, beam_angle;
} phase_space;

PARKA_INLINE double dot3(const double *a, const double *b) {
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Massless momenta that add up to (sqrt_s, 0, 0, 0). */
PARKA_FUNCTION void massless_momenta(const phase_space *space, int64_t event, double (*p)[4]) {
  parka_random random = parka_random_stream(space->seed, event);
  double total[4] = {0, 0, 0, 0};
  for (int i = 2; i < space->particles; i++) {
    const double cosine = 2 * parka_random_uniform(&random) - 1;
    const double phi = 2 * PARKA_PI * parka_random_uniform(&random),
                 u = parka_random_uniform(&random);
    const double scale = space->softness > 0 && i == space->particles - 1 ? space->softness : 1;
    p[i][0] = -scale * parka_log(u * parka_random_uniform(&random));
    const double pt = p[i][0] * parka_sqrt((1 - cosine) * (1 + cosine));
    p[i][1] = pt * parka_cos(phi);
    p[i][2] = pt * parka_sin(phi);
    p[i][3] = p[i][0] * cosine;
    for (int mu = 0; mu < 4; mu++) total[mu] += p[i][mu];
  }
  const double mass = parka_sqrt(total[0] * total[0] - dot3(total, total));
  for (int i = 2; i < space->particles; i++) {
    const double energy = (total[0] * p[i][0] - dot3(total, p[i])) / mass;
    const double shift = (p[i][0] + energy) / (total[0] + mass);
    for (int mu = 1; mu < 4; mu++) p[i][mu] = (p[i][mu] - shift * total[mu]) * space->sqrt_s / mass;
  }
  /* A large boost rounds badly, so the hardest particle makes the sum exactly zero again. */
  int hardest = 2;
  for (int i = 3; i < space->particles; i++)
    if (dot3(p[i], p[i]) > dot3(p[hardest], p[hardest])) hardest = i;
  for (int mu = 1; mu < 4; mu++) {
    p[hardest][mu] = 0;
    for (int i = 2; i < space->particles; i++)
      if (i != hardest) p[hardest][mu] -= p[i][mu];
  }
}

/* Shrinks the momenta until the energies of the massive particles add up, by Newton's method, and
 * returns the factor that this puts on the weight. */
PARKA_FUNCTION double give_masses(const phase_space *space, double (*p)[4]) {
  double scale = 1, slope = 0, product = 1;
  for (int turn = 0; turn < 100; turn++) {
    double excess = -space->sqrt_s;
    slope = 0;
    for (int i = 2; i < space->particles; i++) {
      const double length2 = scale * scale * dot3(p[i], p[i]);
      p[i][0] = parka_sqrt(length2 + space->mass[i] * space->mass[i]);
      excess += p[i][0];
      slope += length2 / p[i][0];
    }
    if (parka_abs(excess) < 5e-16 * space->sqrt_s) break;
    scale -= scale * excess / slope;
  }
  for (int i = 2; i < space->particles; i++) {
    for (int mu = 1; mu < 4; mu++) p[i][mu] *= scale;
    product *= parka_sqrt(dot3(p[i], p[i])) / p[i][0] * scale * scale;
  }
  return product * space->sqrt_s / (slope * scale * scale * scale);
}

/* Reflects the final state so that its last particle leaves at the wanted angle. */
PARKA_FUNCTION void aim_last(const phase_space *space, double (*p)[4]) {
  const double *last = p[space->particles - 1], length = parka_sqrt(dot3(last, last));
  const double normal[4] = {0, last[1] / length - parka_sin(space->beam_angle), last[2] / length,
                            last[3] / length - parka_cos(space->beam_angle)};
  for (int i = 2; i < space->particles; i++) {
    const double along = 2 * dot3(normal, p[i]) / dot3(normal, normal);
    for (int mu = 1; mu < 4; mu++) p[i][mu] -= along * normal[mu];
  }
}

/* Writes an event with its beams along z, and returns its phase-space weight in GeV^(2 n - 4) for n
 * final particles, with the factors of 2 pi. */
PARKA_FUNCTION double make_event(const phase_space *space, int64_t event, double *momenta) {
  const double beam = space->sqrt_s / 2;
  double p[MAX_PARTICLES][4] = {{beam, 0, 0, beam}, {beam, 0, 0, -beam}};
  massless_momenta(space, event, p);
  double weight = give_masses(space, p) / (8 * PARKA_PI);
  for (int n = 3; n <= space->particles - 2; n++)
    weight *= space->sqrt_s * space->sqrt_s / (16 * PARKA_PI * PARKA_PI * (n - 1) * (n - 2));
  if (space->beam_angle > 0) aim_last(space, p);
  for (int i = 0; i < 4 * space->particles; i++) momenta[i] = p[i / 4][i % 4];
  return weight;
}

#endif
