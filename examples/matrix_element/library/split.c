/* The split path: amplitudes go to memory, and groups of helicities run on separate queues. */
#include "evaluator.h"

#include <limits.h>
#include <stdlib.h>

/* Added to each row, so that a column does not fall into a single cache set. */
enum { ROW_PADDING = 64 + 16 };

static bool uses_blas(const parka_me *me) { return me->options.colour_sum == PARKA_ME_BLAS; }

static parka_status open_groups(parka_me *me) {
  const parka_queue_options options = {.name = "helicity group",
                                       .threads = me->gpu ? 0 : parka_queue_concurrency(me->queue)};
  for (int g = 0; g < me->split.layout.groups; g++) {
    me_group *group = &me->split.group[g];
    group->queue = g == 0 ? me->queue : parka_queue_create_beside(me->queue, &options);
    group->reached = parka_event_create();
    if (!group->queue || !group->reached) return PARKA_ERROR_SYSTEM;
    if (uses_blas(me)) ME_TRY(me_blas_open(&group->blas, group->queue));
  }
  return PARKA_SUCCESS;
}

static parka_status upload_states(parka_me *me) {
  const me_colour *colour = &me->colour;
  me_states *states = &me->split.states;
  double *norms = malloc((size_t)colour->flows * sizeof *norms);
  if (!norms) return parka_raise("parka_me_evaluate", PARKA_ERROR_MEMORY, "out of host memory");
  for (int f = 0; f < colour->flows; f++)
    norms[f] = (double)me_colour_numerator(colour, f, f) /
               (double)(colour->denominator * me->process->divisor);
  *states = (me_states){
      .helicities = me->process->public.helicities,
      .spin_bits = me->process->spin_bits,
      .flows = colour->flows,
      .first_leading_flow = me->process->first_leading_flow,
      .flow_rows = me_upload(me, colour->flow_rows, (size_t)colour->flows * sizeof(int32_t)),
      .flow_norms = me_upload(me, norms, (size_t)colour->flows * sizeof *norms)};
  free(norms);
  if (uses_blas(me) && !(me->split.square = me_upload_colour(me, me_colour_as_square)))
    return PARKA_ERROR_MEMORY;
  return states->flow_rows && states->flow_norms ? PARKA_SUCCESS : PARKA_ERROR_MEMORY;
}

static parka_status set_up(parka_me *me) {
  me_split *split = &me->split;
  const int columns = 2 * me->process->public.helicities;
  /* More groups fill a GPU sooner. On the host they only repeat work. */
  const int groups = me->gpu || me->process->max_groups < 2 ? me->process->max_groups : 2;
  /* Neighbouring GPU threads should write neighbouring numbers, of one event or of several. */
  const int tile = me->lanes * (me->process->kernel == ME_RECURSION ? 1 : me->wave);
  split->layout = (me_layout){.groups = groups, .group_columns = columns / groups, .tile = tile};
  const size_t rows = (size_t)me->colour.rows * (uses_blas(me) ? 2 : 1) + 1;
  const size_t event_bytes =
      rows * (size_t)columns * me->launch->colour_bytes + (size_t)me->colour.flows * sizeof(double);
  const size_t fitting = me->options.work_bytes / event_bytes,
               most = (size_t)(INT_MAX / 2 / columns);
  const int64_t tiles = (int64_t)(fitting < most ? fitting : most) / tile;
  split->max_capacity = (tiles > 1 ? tiles : 1) * tile;
  ME_TRY(open_groups(me));
  ME_TRY(upload_states(me));
  return me_prepare_recursion(me, groups, &split->recursion);
}

parka_status me_split_prepare(parka_me *me) {
  if (me->split.ready) return PARKA_SUCCESS;
  const int tables = me->table_count;
  const parka_status status = set_up(me);
  me->split.ready = status == PARKA_SUCCESS;
  if (me->split.ready) return status;
  me_split_destroy(me);
  while (me->table_count > tables) parka_free(me->queue, me->tables[--me->table_count]);
  return status;
}

static void free_work(parka_me *me) {
  me_split *split = &me->split;
  parka_free(me->queue, split->amplitudes);
  parka_free(me->queue, split->products);
  parka_free(me->queue, split->states.helicity_sums);
  parka_free(me->queue, split->states.flow_sums);
  split->amplitudes = split->products = split->states.helicity_sums = split->states.flow_sums =
      nullptr;
  split->states.capacity = 0;
}

void me_split_destroy(parka_me *me) {
  for (int g = 0; g < ME_MAX_GROUPS; g++) {
    me_group *group = &me->split.group[g];
    me_blas_close(&group->blas);
    parka_event_destroy(group->reached);
    if (g > 0) parka_queue_destroy(group->queue);
  }
  free_work(me);
  me->split = (me_split){};
}

/* The memory starts as zeros, which the rows and lanes that no amplitude fills must keep. */
static parka_status reserve(parka_me *me, int64_t events) {
  me_split *split = &me->split;
  if (events <= split->states.capacity) return PARKA_SUCCESS;
  const int64_t wanted = me_round_up(events + events / 4, split->layout.tile);
  const int64_t capacity = wanted < split->max_capacity ? wanted : split->max_capacity;
  free_work(me);
  split->layout.group_stride = capacity * split->layout.group_columns;
  split->layout.row_stride = split->layout.groups * split->layout.group_stride + ROW_PADDING;
  const int64_t row = split->layout.row_stride, all = row * me->colour.rows;
  const size_t size = me->launch->colour_bytes;
  split->amplitudes = parka_alloc(me->queue, "amplitudes", all, size);
  split->products = parka_alloc(me->queue, "colour products", uses_blas(me) ? all : 0, size);
  split->states.helicity_sums = parka_alloc(me->queue, "helicity sums", row, size);
  split->states.flow_sums =
      parka_alloc(me->queue, "flow sums", capacity * me->colour.flows, sizeof(double));
  if (!split->amplitudes || !split->products || !split->states.helicity_sums ||
      !split->states.flow_sums)
    return PARKA_ERROR_MEMORY;
  split->states.capacity = capacity;
  return PARKA_SUCCESS;
}

static parka_status sum_colours(const parka_me *me, const me_batch *batch) {
  const me_split *split = &me->split;
  const me_group *group = &split->group[batch->group];
  if (uses_blas(me)) {
    const me_layout layout = batch->layout;
    const size_t start = (size_t)(batch->group * layout.group_stride) * me->launch->colour_bytes;
    const me_product product = {
        .single = me->launch->colour_bytes == sizeof(float),
        .length = (int)(me_round_up(batch->events, layout.tile) * layout.group_columns),
        .size = me->colour.rows,
        .stride = (int)layout.row_stride,
        .amplitudes = (const char *)split->amplitudes + start,
        .square = split->square,
        .product = (char *)split->products + start};
    ME_TRY(me_blas_multiply(&group->blas, product));
  }
  return me->launch->colour_sum(group->queue, batch, &split->states,
                                uses_blas(me) ? split->products : nullptr);
}

enum { AMPLITUDES = 1, COLOUR_SUM = 2 };

/* Forks from the evaluator's queue, runs the stages for each group, and joins again. */
static parka_status run_groups(const parka_me *me, me_batch batch, int stages) {
  const me_group *groups = me->split.group;
  if (batch.layout.groups > 1) ME_TRY(parka_event_record(me->queue, groups[0].reached));
  for (batch.group = 0; batch.group < batch.layout.groups; batch.group++) {
    const me_group *group = &groups[batch.group];
    if (batch.group > 0) ME_TRY(parka_queue_wait_event(group->queue, groups[0].reached));
    if (stages & AMPLITUDES)
      ME_TRY(
          me->launch->amplitudes(group->queue, me->process->kernel, &batch, &me->split.recursion));
    if (stages & COLOUR_SUM) ME_TRY(sum_colours(me, &batch));
    if (batch.group == 0) continue;
    ME_TRY(parka_event_record(group->queue, group->reached));
    ME_TRY(parka_queue_wait_event(me->queue, group->reached));
  }
  return PARKA_SUCCESS;
}

parka_status me_split_run(parka_me *me, me_batch batch, const me_choices *choices,
                          me_stages *stages) {
  ME_TRY(reserve(me, batch.events));
  batch.amplitudes = me->split.amplitudes;
  batch.layout = me->split.layout;
  const bool choosing =
      choices->helicity || choices->flow || choices->helicity_weights || choices->flow_weights;
  if (choosing || stages->timed) {
    ME_TRY(run_groups(me, batch, AMPLITUDES));
    ME_TRY(me_end_stage(stages, &stages->seconds.amplitudes));
    if (choosing) ME_TRY(me->launch->to_helicities(me->queue, &batch, &me->split.states));
    if (choosing) ME_TRY(me_end_stage(stages, &stages->seconds.choices));
    ME_TRY(run_groups(me, batch, COLOUR_SUM));
  } else {
    ME_TRY(run_groups(me, batch, AMPLITUDES | COLOUR_SUM));
  }
  ME_TRY(me->launch->finish(me->queue, &batch, &me->split.states, choices));
  return me_end_stage(stages, &stages->seconds.colour_sum);
}
