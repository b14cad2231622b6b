/* The cuts and histograms of a cross section, in the partonic centre-of-mass frame. */
#ifndef ME_OBSERVABLES_H
#define ME_OBSERVABLES_H

#include "phase_space.h"

typedef struct analysis {
  double min_pt, min_delta_r; /* for massless final particles */
  int bins;                   /* 0 for no histograms */
} analysis;

PARKA_INLINE double transverse_momentum(const double *p) {
  return parka_sqrt(p[1] * p[1] + p[2] * p[2]);
}

PARKA_INLINE double rapidity(const double *p) {
  return parka_log((p[0] + p[3]) / (p[0] - p[3])) / 2;
}

PARKA_FUNCTION bool passes_cuts(const phase_space *space, analysis cuts, const double *event) {
  for (int64_t i = 2; i < space->particles; i++) {
    const double *p = event + 4 * i;
    if (space->mass[i] > 0) continue;
    if (transverse_momentum(p) < cuts.min_pt) return false;
    for (int64_t j = 2; j < i && cuts.min_delta_r > 0; j++) {
      const double *q = event + 4 * j;
      if (space->mass[j] > 0) continue;
      const double dy = rapidity(p) - rapidity(q);
      const double dphi = parka_atan2(p[1] * q[2] - p[2] * q[1], p[1] * q[1] + p[2] * q[2]);
      if (dy * dy + dphi * dphi < cuts.min_delta_r * cuts.min_delta_r) return false;
    }
  }
  return true;
}

/* Histogram 0 is the mass of the first two final particles. Then each final particle has its
 * transverse momentum and its rapidity. */
PARKA_INLINE int histogram_count(const phase_space *space) { return 2 * space->particles - 3; }
PARKA_INLINE int histogram_particle(int histogram) { return (histogram + 3) / 2; }

typedef struct interval {
  double low, high;
} interval;

/* The mass range goes past sqrt(s), where every event of a 2 -> 2 process lies. */
PARKA_INLINE interval histogram_range(const phase_space *space, int histogram) {
  const interval mass = {0, 1.05 * space->sqrt_s}, pt = {0, space->sqrt_s / 2}, y = {-5, 5};
  return histogram == 0 ? mass : histogram % 2 ? pt : y;
}

PARKA_FUNCTION double observable(const double *event, int histogram) {
  const double *p = event + (int64_t)4 * histogram_particle(histogram);
  if (histogram > 0) return histogram % 2 ? transverse_momentum(p) : rapidity(p);
  double pair[4];
  for (int mu = 0; mu < 4; mu++) pair[mu] = event[8 + mu] + event[12 + mu];
  return parka_sqrt(pair[0] * pair[0] - dot3(pair, pair));
}

#endif
