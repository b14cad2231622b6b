/* Reading and writing the pack of events that starts at `first`. */
#ifndef ME_KERNEL_EVENTS_H
#define ME_KERNEL_EVENTS_H

#include "colour_sum.h"
#include "gluons.h"

/* One of the 4 * particles numbers of each event, in kernel units. Lanes past the end repeat the
 * last event, so they raise no floating-point exception that it does not. */
HELPER real load_component(const me_batch *batch, int particles, int64_t first, int index) {
  const int64_t last = batch->events - 1 - first, stride = 4 * (int64_t)particles;
  const double *from = batch->momenta + first * stride + index;
  real x = zero();
  PARKA_UNROLL
  for (int lane = 0; lane < LANES; lane++)
    x = REAL(with_lane)(x, lane, (scalar)from[(lane == 0 || lane < last ? lane : last) * stride]);
  return x * (scalar)(1.0 / ME_UNIT_GEV);
}

/* Every momentum, with the first two reversed so that all are outgoing. */
HELPER void load_momenta(const me_batch *batch, int particles, int64_t first, vector *k) {
  PARKA_UNROLL
  for (int i = 0; i < particles; i++) {
    k[i] = make_vector(load_component(batch, particles, first, 4 * i),
                       load_component(batch, particles, first, 4 * i + 1),
                       load_component(batch, particles, first, 4 * i + 2),
                       load_component(batch, particles, first, 4 * i + 3));
    if (i < 2) k[i] = negative(k[i]);
  }
#if !PARKA_DEVICE_PASS
  /* Lanes read a pack out of order, which some processors' prefetchers cannot follow. */
  if (batch->events - first >= (int64_t)3 * LANES) {
    const double *ahead = batch->momenta + (first + (int64_t)2 * LANES) * 4 * particles;
    for (int at = 0; at < LANES * 4 * particles; at += 8) __builtin_prefetch(ahead + at);
  }
#endif
}

/* What an event's squared amplitudes, computed with g_s = 1, are to be multiplied by. */
HELPER double coupling_factor(const me_batch *batch, int64_t event) {
  const double g_s = batch->g_s ? batch->g_s[event] : batch->fixed_g_s;
  double factor = batch->units;
  for (int i = 0; i < batch->order; i++) factor *= g_s * g_s;
  return factor;
}

HELPER void store_square(const me_batch *batch, int64_t event, double sum) {
  if (event < batch->events) batch->squares[event] = sum * coupling_factor(batch, event);
}

/* The split path's amplitude in row 0, and the step to the next row. */
HELPER colour_real *amplitude_at(const me_batch *batch, int64_t first, int index) {
  return (colour_real *)batch->amplitudes + me_position(batch->layout, first, index) / LANES;
}

HELPER int64_t row_step(const me_batch *batch) { return batch->layout.row_stride / LANES; }

enum { MAX_DIRECT_FLOWS = 12 };

/* Takes one helicity's amplitudes, flow[f * stride]: the fused path adds their colour sum to
 * `*sum`, and the split path stores them. */
HELPER void emit(const me_batch *batch, int64_t first, int helicity, int flows, const cplx *flow,
                 int stride, colour_real *sum) {
  colour_real parts[2 * MAX_DIRECT_FLOWS];
  PARKA_UNROLL
  for (ptrdiff_t f = 0; f < flows; f++) {
    parts[2 * f] = to_colour(flow[f * stride].re);
    parts[2 * f + 1] = to_colour(flow[f * stride].im);
  }
  if (!batch->amplitudes) {
    const column x = {parts, 2, 1, false};
    *sum += unrolled_form(flows, (const colour_scalar *)batch->colour.blocks, x);
    return;
  }
  colour_real *to = amplitude_at(batch, first, 2 * helicity);
  PARKA_UNROLL
  for (ptrdiff_t f = 0; f < flows; f++) {
    to[f * row_step(batch)] = parts[2 * f];
    to[f * row_step(batch) + batch->layout.tile / LANES] = parts[2 * f + 1];
  }
}

HELPER void store_squares(const me_batch *batch, int64_t first, real sum) {
  for (int lane = 0; lane < LANES; lane++)
    store_square(batch, first + lane, (double)REAL(lane)(sum, lane));
}

HELPER real team_sum(parka_team team, real part) {
  for (int lane = 0; lane < LANES && parka_team_size(team) > 1; lane++) {
    double total = (double)REAL(lane)(part, lane);
    parka_team_allreduce(team, (parka_sum_f64, total));
    part = REAL(with_lane)(part, lane, (scalar)total);
  }
  return part;
}

HELPER void store_team_squares(parka_team team, const me_batch *batch, int64_t first, real part) {
  const real sum = team_sum(team, part);
  parka_single(team) {
    store_squares(batch, first, sum);
  }
}

/* Where the group `batch->group + offset` starts among `count` polarisations. */
HELPER int group_start(const me_batch *batch, int offset, int count) {
  return (batch->group + offset) * count / batch->layout.groups;
}

#endif
