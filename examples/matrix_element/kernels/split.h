/* The split path's kernels, which work on the stored amplitudes. */
#ifndef ME_SPLIT_H
#define ME_SPLIT_H

#include "events.h"

/* Where in a row the real part of the group's `index`th complex amplitude lies. */
HELPER int64_t real_part(const me_batch *batch, int64_t index) {
  const int64_t within = index & (batch->layout.tile / LANES - 1);
  return batch->group * batch->layout.group_stride / LANES + 2 * index - within;
}

/* One team for each complex amplitude. It transforms them in place, so whatever needs single flows
 * comes first. */
PARKA_TEAM_FOR(ME_KERNEL(colour_sum), team, (me_batch, batch), (me_states, states)) {
  const int64_t at = real_part(&batch, parka_league_rank(team)), step = row_step(&batch);
  colour_real *re = (colour_real *)batch.amplitudes + at, *im = re + batch.layout.tile / LANES;
  parka_thread_for(team, orbit, 0, batch.colour.orbits) {
    transform_orbit(batch.colour, (int)orbit, re, step);
    transform_orbit(batch.colour, (int)orbit, im, step);
  }
  parka_team_barrier(team);
  const int blocks = batch.colour.orbits ? ME_ORBIT : 1;
  colour_real sum = to_colour(zero());
  parka_thread_for(team, b, 0, blocks) {
    const column x = {re + b * step, blocks * step, im - re, false};
    sum += partial_form(batch.colour.rows / blocks, block_at(batch.colour, (int)b), 0, 1, x);
  }
  sum = to_colour(team_sum(team, from_colour(sum)));
  parka_single(team) {
    ((colour_real *)states.helicity_sums)[at] = sum;
  }
}

/* The rest of the colour sum once BLAS has multiplied the amplitudes by the colour matrix. */
PARKA_FOR(ME_KERNEL(colour_dot), index, (me_batch, batch), (me_states, states),
          (const void *, products)) {
  const int64_t at = real_part(&batch, index), imaginary = batch.layout.tile / LANES;
  const colour_real *x = (const colour_real *)batch.amplitudes, *y = (const colour_real *)products;
  colour_real sum = to_colour(zero());
  for (int64_t row = 0, i = at; row < batch.colour.rows; row++, i += row_step(&batch))
    sum += x[i] * y[i] + x[i + imaginary] * y[i + imaginary];
  ((colour_real *)states.helicity_sums)[at] = sum;
}

/* Turns one flow's linear polarisations into helicities, and adds up its squares. */
PARKA_FOR(ME_KERNEL(to_helicities), index, (me_batch, batch), (me_states, states),
          (int64_t, packs)) {
  const int64_t flow = index / packs, first = index % packs * LANES;
  const int64_t row = states.flow_rows[flow] * row_step(&batch), part = batch.layout.tile / LANES;
  const colour_scalar norm = (colour_scalar)0.70710678118654752440;
  for (int bit = 1 << states.spin_bits; bit < states.helicities; bit *= 2) {
    for (int h = 0; h < states.helicities; h++) {
      if (h & bit) continue;
      colour_real *a = amplitude_at(&batch, first, 2 * h) + row;
      colour_real *b = amplitude_at(&batch, first, 2 * (h + bit)) + row;
      const colour_real a_re = norm * a[0], a_im = norm * a[part];
      const colour_real b_re = norm * b[0], b_im = norm * b[part];
      a[0] = a_re + b_im;
      a[part] = a_im - b_re;
      b[0] = a_re - b_im;
      b[part] = a_im + b_re;
    }
  }
  colour_real sum = to_colour(zero());
  for (int i = 0; i < 2 * states.helicities; i++) {
    const colour_real x = amplitude_at(&batch, first, i)[row];
    sum += x * x;
  }
  const double weight = flow < states.first_leading_flow ? 0 : states.flow_norms[flow];
  for (int lane = 0; lane < LANES; lane++)
    states.flow_sums[flow * states.capacity + first + lane] =
        weight * (double)REAL(lane)(from_colour(sum), lane);
}

HELPER double helicity_sum(const me_batch *batch, const me_states *states, int64_t event,
                           int helicity) {
  return (double)((const colour_scalar *)
                      states->helicity_sums)[me_position(batch->layout, event, 2 * helicity)];
}

/* Picks by a running sum: the last item with a weight that starts at or below the target. */
typedef struct picker {
  double remaining;
  int32_t choice;
} picker;

HELPER void offer(picker *p, int item, double weight) {
  if (weight > 0 && p->remaining >= 0) p->choice = item;
  p->remaining -= weight;
}

PARKA_FOR(ME_KERNEL(finish), event, (me_batch, batch), (me_states, states), (me_choices, choices)) {
  const double factor = coupling_factor(&batch, event);
  double total = 0;
  for (int h = 0; h < states.helicities; h++) total += helicity_sum(&batch, &states, event, h);
  batch.squares[event] = factor * total;

  if (choices.helicity || choices.helicity_weights) {
    picker p = {choices.helicity ? total * choices.helicity_random[event] : 0, 0};
    for (int h = 0; h < states.helicities; h++) {
      const double weight = helicity_sum(&batch, &states, event, h);
      offer(&p, h, weight);
      if (choices.helicity_weights)
        choices.helicity_weights[event * states.helicities + h] = factor * weight;
    }
    if (choices.helicity) choices.helicity[event] = p.choice;
  }
  if (choices.flow || choices.flow_weights) {
    const double *weights = states.flow_sums + event;
    double leading = 0;
    for (int f = 0; f < states.flows; f++) leading += weights[f * states.capacity];
    picker p = {choices.flow ? leading * choices.flow_random[event] : 0, states.first_leading_flow};
    for (int f = 0; f < states.flows; f++) {
      offer(&p, f, weights[f * states.capacity]);
      if (choices.flow_weights)
        choices.flow_weights[event * states.flows + f] = factor * weights[f * states.capacity];
    }
    if (choices.flow) choices.flow[event] = p.choice;
  }
}

#endif
