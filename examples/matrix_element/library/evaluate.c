/* Runs a request in chunks, copying the arrays that the kernels cannot reach. */
#include "evaluator.h"

#include <inttypes.h>
#include <time.h>

/* The inputs come first. */
enum {
  MOMENTA,
  G_S,
  HELICITY_RANDOM,
  FLOW_RANDOM,
  SQUARES,
  HELICITY,
  FLOW,
  HELICITY_WEIGHTS,
  FLOW_WEIGHTS,
  ARRAYS
};

typedef struct array {
  const void *user;
  size_t event_bytes;
  void *staged; /* room for a chunk, or nullptr if the kernels use the array itself */
} array;

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

parka_status me_end_stage(me_stages *stages, double *seconds) {
  if (!stages->timed) return PARKA_SUCCESS;
  ME_TRY(parka_fence(stages->queue));
  const double start = stages->last;
  stages->last = now();
  *seconds += stages->last - start;
  return PARKA_SUCCESS;
}

static parka_status check_request(const parka_me *me, const parka_me_request *request) {
  const char *call = "parka_me_evaluate";
  if (!me || !request)
    return parka_raise(call, PARKA_ERROR_ARGUMENT, "the evaluator or the request is NULL");
  if (request->events < 0)
    return parka_raise(call, PARKA_ERROR_ARGUMENT, "the number of events is %" PRId64,
                       request->events);
  const char *missing = request->events == 0                             ? nullptr
                        : !request->momenta                              ? "momenta"
                        : !request->squares                              ? "squares"
                        : request->helicity && !request->helicity_random ? "helicity_random"
                        : request->flow && !request->flow_random         ? "flow_random"
                                                                         : nullptr;
  return missing ? parka_raise(call, PARKA_ERROR_ARGUMENT, "the request needs `%s`", missing)
                 : PARKA_SUCCESS;
}

/* Shortens `*chunk` until the copies fit in the work memory, and allocates them. */
static parka_status stage(const parka_me *me, array *arrays, int64_t *chunk) {
  bool unreachable[ARRAYS];
  size_t event_bytes = 0;
  for (int i = 0; i < ARRAYS; i++) {
    unreachable[i] = me->gpu && arrays[i].user &&
                     parka_memory_kind_of(me->queue, arrays[i].user) == PARKA_MEMORY_HOST;
    if (unreachable[i]) event_bytes += arrays[i].event_bytes;
  }
  if (event_bytes == 0) return PARKA_SUCCESS;
  const size_t fitting = me->options.work_bytes / event_bytes + 1;
  if (fitting < (size_t)*chunk) *chunk = (int64_t)fitting;
  for (int i = 0; i < ARRAYS; i++) {
    if (!unreachable[i]) continue;
    arrays[i].staged =
        parka_alloc_uninitialized(me->queue, "staged events", *chunk, arrays[i].event_bytes);
    if (!arrays[i].staged) return PARKA_ERROR_MEMORY;
  }
  return PARKA_SUCCESS;
}

static parka_status run_chunk(parka_me *me, const array *arrays, int64_t first, int64_t events,
                              bool split, me_stages *stages) {
  void *user[ARRAYS], *at[ARRAYS];
  for (int i = 0; i < ARRAYS; i++) {
    const array *a = &arrays[i];
    user[i] = a->user ? (char *)a->user + (size_t)first * a->event_bytes : nullptr;
    at[i] = a->staged ? a->staged : user[i];
    if (a->staged && i < SQUARES)
      ME_TRY(parka_copy_async(me->queue, at[i], user[i], (size_t)events * a->event_bytes));
  }
  ME_TRY(me_end_stage(stages, &stages->seconds.copies));
  me_batch batch = me->batch;
  batch.events = events;
  batch.momenta = at[MOMENTA];
  batch.g_s = at[G_S];
  batch.squares = at[SQUARES];
  if (split) {
    const me_choices choices = {at[HELICITY_RANDOM],  at[FLOW_RANDOM], at[HELICITY], at[FLOW],
                                at[HELICITY_WEIGHTS], at[FLOW_WEIGHTS]};
    ME_TRY(me_split_run(me, batch, &choices, stages));
  } else {
    ME_TRY(me->launch->amplitudes(me->queue, me->process->kernel, &batch, &me->fused));
    ME_TRY(me_end_stage(stages, &stages->seconds.amplitudes));
  }
  for (int i = SQUARES; i < ARRAYS; i++)
    if (arrays[i].staged)
      ME_TRY(parka_copy_async(me->queue, user[i], at[i], (size_t)events * arrays[i].event_bytes));
  return me_end_stage(stages, &stages->seconds.copies);
}

parka_status parka_me_evaluate(parka_me *me, const parka_me_request *request) {
  ME_TRY(check_request(me, request));
  const parka_me_process *process = &me->process->public;
  const parka_me_request r = *request;
  array arrays[ARRAYS] = {
      {r.momenta, 4 * (size_t)process->particles * sizeof(double), nullptr},
      {r.g_s, sizeof(double), nullptr},
      {r.helicity_random, sizeof(double), nullptr},
      {r.flow_random, sizeof(double), nullptr},
      {r.squares, sizeof(double), nullptr},
      {r.helicity, sizeof(int32_t), nullptr},
      {r.flow, sizeof(int32_t), nullptr},
      {r.helicity_weights, (size_t)process->helicities * sizeof(double), nullptr},
      {r.flow_weights, (size_t)process->flows * sizeof(double), nullptr}};
  const bool split = r.helicity || r.flow || r.helicity_weights || r.flow_weights ||
                     parka_me_colour_sum_for(me, r.events) != PARKA_ME_FUSED;
  if (split) ME_TRY(me_split_prepare(me));
  int64_t chunk = split && r.events > me->split.max_capacity ? me->split.max_capacity : r.events;
  me_stages stages = {.queue = me->queue, .timed = r.timings != nullptr};
  double earlier_work = 0;
  ME_TRY(me_end_stage(&stages, &earlier_work));
  if (r.timings) stages.seconds = *r.timings;

  parka_status status = stage(me, arrays, &chunk);
  for (int64_t first = 0; first < r.events && status == PARKA_SUCCESS; first += chunk)
    status = run_chunk(me, arrays, first, r.events - first < chunk ? r.events - first : chunk,
                       split, &stages);
  const parka_status waited = parka_fence(me->queue);
  for (int i = 0; i < ARRAYS; i++)
    if (arrays[i].staged) parka_free(me->queue, arrays[i].staged);
  if (r.timings) *r.timings = stages.seconds;
  return status != PARKA_SUCCESS ? status : waited;
}
