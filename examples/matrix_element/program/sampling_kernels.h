/* A kernel file: making events, and adding up their weights. */
#ifndef ME_SAMPLING_KERNELS_H
#define ME_SAMPLING_KERNELS_H

#include "observables.h"

#include <parka/exact.h>
#include <parka/kernel.h>

PARKA_FOR(generate, i, (phase_space, space), (int64_t, first), (double *, momenta),
          (double *, weights)) {
  const double weight = make_event(&space, first + i, momenta + i * 4 * space.particles);
  if (weights) weights[i] = weight;
}

/* Turns phase-space weights into the integrand. Each bin has a sum and a sum of squares. */
PARKA_FOR(score, i, (phase_space, space), (analysis, wanted), (const double *, momenta),
          (const double *, squares), (double *, weights), (parka_exact_accumulator *, bins)) {
  const double *event = momenta + i * 4 * space.particles;
  const double weight = weights[i] =
      passes_cuts(&space, wanted, event) ? weights[i] * squares[i] : 0;
  for (int h = 0; h < histogram_count(&space) && wanted.bins > 0 && weight != 0; h++) {
    const interval range = histogram_range(&space, h);
    const double place =
        wanted.bins * (observable(event, h) - range.low) / (range.high - range.low);
    if (!(place >= 0 && place < wanted.bins)) continue;
    parka_exact_accumulator *bin = bins + 2 * ((int64_t)h * wanted.bins + (int64_t)place);
    parka_exact_atomic_add(bin, weight);
    parka_exact_atomic_add(bin + 1, weight * weight);
  }
}

/* The sum of the nonzero weights to the power 0, 1 or 2. */
PARKA_REDUCE(moment, i, (parka_exact_partial_f64, sum), (const double *, weights), (int, power)) {
  const double w = weights[i];
  if (w != 0) parka_exact_add(sum, power == 0 ? 1 : power == 1 ? w : w * w);
}

#endif
