/* Defines the me_launchers of the kernel file that was included before this one. */
#include "launch.h"

#include <parka/parka.h>

static int lanes(parka_queue *queue) { return parka_simd_width(queue, ME_KERNEL(gg_tt), scalar); }

static size_t max_scratch(parka_queue *queue) {
  return parka_team_limits_of(queue, parka_teams(1), ME_KERNEL(recursion)).max_scratch;
}

/* The iterations that `count` lanes need. A failure to find the width recurs in the launch. */
static int64_t packs_for(parka_queue *queue, int64_t count) {
  const int width = lanes(queue);
  return width ? (count + width - 1) / width : 1;
}

static parka_status run_recursion(parka_queue *queue, const me_batch *batch,
                                  const me_recursion *r) {
  const parka_team_policy teams =
      parka_teams(packs_for(queue, batch->events), .size = r->team_size, .schedule = PARKA_DYNAMIC,
                  .scratch = r->amplitude_bytes + (r->large ? 0 : r->current_bytes),
                  .large_scratch = r->large ? r->current_bytes : 0);
  if (r->large)
    return parka_parallel_for(queue, teams, ME_KERNEL(large_recursion), *batch, r->program);
  return parka_parallel_for(queue, teams, ME_KERNEL(recursion), *batch, r->program);
}

static parka_status amplitudes(parka_queue *queue, me_kernel kernel, const me_batch *batch,
                               const me_recursion *recursion) {
  const parka_range_policy packs = parka_range(0, packs_for(queue, batch->events));
  switch (kernel) {
  case ME_GG_TT: return parka_parallel_for(queue, packs, ME_KERNEL(gg_tt), *batch);
  case ME_GG_TTG:
    return parka_parallel_for(queue, parka_teams(packs.end, .size = recursion->team_size),
                              ME_KERNEL(gg_ttg), *batch);
  case ME_GG_BB: return parka_parallel_for(queue, packs, ME_KERNEL(gg_bb), *batch);
  case ME_GG_SQUARKS: return parka_parallel_for(queue, packs, ME_KERNEL(gg_squarks), *batch);
  case ME_GG_TTTT: return parka_parallel_for(queue, packs, ME_KERNEL(gg_tttt), *batch);
  case ME_GU_TTU:
  case ME_GUX_TTUX:
    return parka_parallel_for(queue, packs, ME_KERNEL(gu_ttu), *batch, kernel == ME_GUX_TTUX);
  case ME_EE_MUMU: return parka_parallel_for(queue, packs, ME_KERNEL(ee_mumu), *batch);
  case ME_RECURSION: break;
  }
  return run_recursion(queue, batch, recursion);
}

static parka_status colour_sum(parka_queue *queue, const me_batch *batch, const me_states *states,
                               const void *products) {
  const int64_t count =
      me_round_up(batch->events, batch->layout.tile) * batch->layout.group_columns / 2;
  const parka_range_policy all = parka_range(0, packs_for(queue, count));
  if (products)
    return parka_parallel_for(queue, all, ME_KERNEL(colour_dot), *batch, *states, products);
  /* On a GPU each block of a large matrix gets a thread. */
  const int size =
      parka_space_is_gpu(parka_queue_space(queue)) && batch->colour.orbits >= 16 ? ME_ORBIT : 1;
  return parka_parallel_for(queue, parka_teams(all.end, .size = size), ME_KERNEL(colour_sum),
                            *batch, *states);
}

static parka_status to_helicities(parka_queue *queue, const me_batch *batch,
                                  const me_states *states) {
  const int64_t packs = packs_for(queue, batch->events);
  return parka_parallel_for(queue, parka_range(0, packs * states->flows), ME_KERNEL(to_helicities),
                            *batch, *states, packs);
}

static parka_status finish(parka_queue *queue, const me_batch *batch, const me_states *states,
                           const me_choices *choices) {
  return parka_parallel_for(queue, parka_range(0, batch->events), ME_KERNEL(finish), *batch,
                            *states, *choices);
}

const me_launchers ME_KERNEL(me_launchers) = {
    sizeof(scalar), sizeof(colour_scalar), lanes, max_scratch, amplitudes,
    colour_sum,     to_helicities,         finish};
