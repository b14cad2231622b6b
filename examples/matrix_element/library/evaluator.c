/* Setting an evaluator up, and taking it down. */
#include "evaluator.h"

#include "banks.h"
#include "parameters.h"
#include "tuning.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What the scratch of NVIDIA's and AMD's GPUs serves in one pass. */
enum { BANK_BYTES = 128 };

static parka_status out_of_memory(void) {
  return parka_raise("parka_me_create", PARKA_ERROR_MEMORY, "out of host memory");
}

const void *me_upload(parka_me *me, const void *table, size_t bytes) {
  assert(me->table_count < ME_MAX_TABLES);
  void *copy = parka_alloc_uninitialized(me->queue, "matrix-element table", 1, bytes);
  if (!copy) return nullptr;
  if (parka_copy(me->queue, copy, table, bytes) != PARKA_SUCCESS) {
    parka_free(me->queue, copy);
    return nullptr;
  }
  return me->tables[me->table_count++] = copy;
}

const void *me_upload_colour(parka_me *me, double *(*form)(const me_colour *, int, int64_t *)) {
  int64_t count;
  double *matrix = form(&me->colour, me->process->divisor, &count);
  if (!matrix) {
    out_of_memory();
    return nullptr;
  }
  for (int64_t i = 0; i < count && me->launch->colour_bytes == sizeof(float); i++) {
    const float narrow = (float)matrix[i];
    memcpy((char *)matrix + i * (int64_t)sizeof narrow, &narrow, sizeof narrow);
  }
  const void *copy = me_upload(me, matrix, (size_t)count * me->launch->colour_bytes);
  free(matrix);
  return copy;
}

static parka_status upload_plan(parka_me *me, const me_plan *plan, me_program *program) {
  *program = plan->program;
  program->steps = me_upload(me, plan->steps.items, plan->steps.count * sizeof(me_step));
  program->levels = me_upload(me, plan->levels.items, plan->levels.count * sizeof(int32_t));
  program->tasks = me_upload(me, plan->tasks.items, plan->tasks.count * sizeof(me_task));
  program->amplitudes =
      me_upload(me, plan->amplitudes.items, plan->amplitudes.count * sizeof(me_amplitude_task));
  const bool all = program->steps && program->levels && program->tasks && program->amplitudes;
  return all ? PARKA_SUCCESS : PARKA_ERROR_MEMORY;
}

parka_status me_prepare_recursion(parka_me *me, int groups, me_recursion *recursion) {
  recursion->team_size = me->gpu && groups == 1 ? ME_GG_TTG_TEAM : 1;
  if (me->process->kernel != ME_RECURSION) return PARKA_SUCCESS;
  const int gluons = me->process->public.particles - 2;
  const size_t cell_bytes = (size_t)me->lanes * me->launch->amplitude_bytes;
  me_tuning tuning = me_tuning_for(gluons, me->gpu);
  tuning.plan.groups = groups;
  tuning.plan.wave = me->wave;
  while (groups << tuning.plan.inner > 1 << gluons) tuning.plan.inner--;
  recursion->team_size = (int)me_round_up(tuning.team_size, me->wave);
  /* On a GPU with less scratch than the tuned one, smaller steps may still fit. */
  for (;; tuning.plan.inner--) {
    me_plan plan;
    bool made = me_plan_create(gluons, &me->colour, tuning.plan, &plan);
    if (made && me->gpu) made = me_spread_over_banks(&plan, (int)(BANK_BYTES / (2 * cell_bytes)));
    recursion->current_bytes = (size_t)plan.program.cells * cell_bytes;
    recursion->amplitude_bytes =
        (size_t)(me->colour.rows * plan.program.row_stride * me->lanes) * me->launch->colour_bytes;
    recursion->large =
        recursion->current_bytes + recursion->amplitude_bytes > me->launch->max_scratch(me->queue);
    const bool done = !made || !recursion->large || tuning.plan.inner == 0;
    parka_status status = PARKA_SUCCESS;
    if (done) status = made ? upload_plan(me, &plan, &recursion->program) : out_of_memory();
    me_plan_destroy(&plan);
    if (done) return status;
  }
}

static parka_status set_up(parka_me *me) {
  const parka_me_process *process = &me->process->public;
  const parka_me_parameters parameters =
      me->options.parameters ? *me->options.parameters : parka_me_default_parameters(process);
  ME_TRY(me_make_model(me->process, &parameters, &me->batch.model));
  if (me->process->kernel != ME_EE_MUMU) {
    me->batch.order = process->particles - 2;
    me->batch.fixed_g_s = me_strong_coupling(parameters.alpha_s);
  }
  me->batch.units = pow(ME_UNIT_GEV, 8 - 2 * process->particles);
  me->batch.layout.groups = 1;

  parka_device_info device;
  ME_TRY(
      parka_describe_device(parka_queue_space(me->queue), parka_queue_device(me->queue), &device));
  me->gpu = parka_space_is_gpu(parka_queue_space(me->queue));
  me->wave = device.wave;
  me->lanes = me->launch->lanes(me->queue);
  if (me->lanes == 0) return PARKA_ERROR_NOT_BUILT;
  if (me->options.work_bytes == 0)
    me->options.work_bytes = (me->gpu ? 256 : 32 * (size_t)parka_queue_concurrency(me->queue))
                             << 20;

  if (!me_colour_create(me->process, &me->colour)) return out_of_memory();
  me->batch.colour = (me_colour_blocks){.blocks = me_upload_colour(me, me_colour_as_blocks),
                                        .rows = me->colour.rows,
                                        .orbits = me->colour.orbits,
                                        .full_orbits = me->colour.full_orbits};
  if (!me->batch.colour.blocks) return PARKA_ERROR_MEMORY;
  if (me->options.colour_sum > PARKA_ME_FUSED) return me_split_prepare(me);
  return me_prepare_recursion(me, 1, &me->fused);
}

parka_me *parka_me_create(const parka_me_process *process, const parka_me_options *options) {
  static const me_launchers *const precisions[] = {&me_launchers_double, &me_launchers_mixed,
                                                   &me_launchers_float};
  const parka_me_options chosen = options ? *options : (parka_me_options){};
  const char *wrong = !process                                      ? "the process is NULL"
                      : (unsigned)chosen.precision > PARKA_ME_FLOAT ? "no such precision"
                      : (unsigned)chosen.colour_sum > PARKA_ME_BLAS ? "no such colour sum"
                                                                    : nullptr;
  if (wrong) {
    parka_raise(__func__, PARKA_ERROR_ARGUMENT, "%s", wrong);
    return nullptr;
  }
  parka_queue *queue = chosen.queue ? chosen.queue : parka_default_queue();
  if (!queue) return nullptr;
  parka_me *me = malloc(sizeof *me);
  if (!me) {
    out_of_memory();
    return nullptr;
  }
  *me = (parka_me){.process = me_process_of(process),
                   .launch = precisions[chosen.precision],
                   .options = chosen,
                   .queue = queue};
  if (set_up(me) == PARKA_SUCCESS) return me;
  parka_me_destroy(me);
  return nullptr;
}

void parka_me_destroy(parka_me *me) {
  if (!me) return;
  me_split_destroy(me);
  for (int i = 0; i < me->table_count; i++) parka_free(me->queue, me->tables[i]);
  me_colour_destroy(&me->colour);
  free(me);
}

parka_me_colour_sum parka_me_colour_sum_for(const parka_me *me, int64_t events) {
  if (me->options.colour_sum != PARKA_ME_FASTEST) return me->options.colour_sum;
  return me_split_is_faster(me->process, me->gpu, events) ? PARKA_ME_KERNEL : PARKA_ME_FUSED;
}
