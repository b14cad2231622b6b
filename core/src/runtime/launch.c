#include "runtime/launch.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "runtime/check.h"
#include "runtime/memory.h"
#include "runtime/numbers.h"
#include "runtime/pool.h"
#include "runtime/tools.h"
#include "runtime/variants.h"

/* Far beyond what could ever run, and far enough from INT64_MAX that loops cannot overflow. */
constexpr int64_t MAX_CELLS = (int64_t)1 << 62;

static parka_status take_axes(const parka_axis *axes, int rank, parka_launch *launch) {
  bool is_empty = false;
  bool overflows = false;
  launch->cells = 1;
  for (int a = 0; a < rank; a++) {
    const parka_axis axis = axes[a];
    if (axis.end < axis.begin) {
      parka_set_message("the end %" PRId64 " is before the begin %" PRId64, axis.end, axis.begin);
      if (rank > 1) parka_set_message("%s on axis %d", parka_last_error(), a);
      return PARKA_ERROR_ARGUMENT;
    }
    if (axis.tile < 0)
      return parka_fail(PARKA_ERROR_ARGUMENT, "the tile %" PRId64 " on axis %d is below 0",
                        axis.tile, a);
    launch->box.begin[a] = axis.begin;
    overflows |= __builtin_sub_overflow(axis.end, axis.begin, &launch->box.extent[a]);
    overflows |= __builtin_mul_overflow(launch->cells, launch->box.extent[a], &launch->cells);
    is_empty |= axis.end == axis.begin;
    launch->tile[a] = axis.tile;
    launch->is_tiled |= axis.tile > 0;
  }
  if (is_empty) launch->cells = 0;
  if (!is_empty && (overflows || launch->cells > MAX_CELLS))
    return parka_fail(PARKA_ERROR_ARGUMENT,
                      "the number of iterations is over the limit of %" PRId64, MAX_CELLS);
  return PARKA_SUCCESS;
}

static parka_status take_range(const parka_range_policy *range, parka_launch *launch) {
  if (range->chunk < 0)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the chunk %" PRId64 " is below 0", range->chunk);
  launch->schedule = range->schedule;
  launch->chunk = range->chunk;
  return take_axes(&(parka_axis){range->begin, range->end, 0}, 1, launch);
}

/* Box policies differ only in the length of their last member. */
static parka_status take_box(const void *policy, int rank, parka_launch *launch) {
  launch->schedule = *(const parka_schedule *)policy;
  const void *axes = (const char *)policy + offsetof(parka_box2_policy, axis);
  return take_axes(axes, rank, launch);
}

static parka_status find_limits(parka_queue *queue, const parka_impl_code *code,
                                parka_team_policy *teams, parka_team_limits *limits) {
  if (teams->league < 0 || teams->league > MAX_CELLS)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the league of %" PRId64 " is not from 0 to %" PRId64,
                      teams->league, MAX_CELLS);
  if (teams->size < 0)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the team size %d is below 0", teams->size);
  if (teams->lanes == 0) teams->lanes = 1;
  if (!parka_is_power_of_two(teams->lanes))
    return parka_fail(PARKA_ERROR_ARGUMENT, "%d lanes is not a power of two", teams->lanes);
  return queue->place.backend->team_limits(queue, code, teams, limits);
}

static parka_status check_limit(const parka_queue *queue, const char *what, size_t asked,
                                size_t limit) {
  if (asked <= limit) return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_LIMIT, "%s of %zu is over the limit of %zu on %s", what, asked,
                    limit, parka_space_name(queue->place.space));
}

static parka_status take_teams(parka_queue *queue, const parka_team_policy *policy,
                               parka_launch *launch) {
  parka_team_policy *teams = &launch->teams;
  parka_team_limits limits;
  *teams = *policy;
  PARKA_TRY(find_limits(queue, launch->code, teams, &limits));
  teams->size = limits.size;
  launch->cells = teams->league;
  launch->schedule = teams->schedule;
  PARKA_TRY(check_limit(queue, "a lane count", (size_t)teams->lanes, (size_t)limits.max_lanes));
  PARKA_TRY(check_limit(queue, "a team size", (size_t)teams->size, (size_t)limits.max_size));
  PARKA_TRY(check_limit(queue, "a scratch size", teams->scratch, limits.max_scratch));
  return check_limit(queue, "a large scratch size", teams->large_scratch, limits.max_large_scratch);
}

static parka_status check_output(parka_queue *queue, const parka_impl_signature *signature,
                                 const parka_impl_output *output) {
  if (output->wait) PARKA_TRY(parka_check_not_recording(queue, "wait for a result"));
  if (signature->pattern == PARKA_IMPL_FOR) return PARKA_SUCCESS;
  if (signature->pattern == PARKA_IMPL_SCAN && output->result == nullptr) return PARKA_SUCCESS;
  const bool is_array =
      signature->pattern == PARKA_IMPL_REDUCE_ARRAY || signature->pattern == PARKA_IMPL_SCATTER;
  /* A look-up would double the time of the smallest host reductions. */
  if (!is_array && output->result != nullptr && !queue->is_async) return PARKA_SUCCESS;
  const int64_t limit = ((int64_t)1 << 48) / (int64_t)signature->value_bytes;
  if (output->length < 0 || output->length > limit)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the length %" PRId64 " is not from 0 to %" PRId64,
                      output->length, limit);
  const size_t bytes = (size_t)output->length * signature->result_bytes;
  if (bytes == 0) return PARKA_SUCCESS;
  return signature->pattern == PARKA_IMPL_SCATTER
             ? parka_check_kernel_range(queue, "the array of bins", output->result, bytes)
             : parka_check_local_range(queue, "the result", output->result, bytes);
}

/* A pointer may be one past the end of its array, so the byte before it may vouch for it. */
static parka_status check_pointers(parka_queue *queue, const parka_impl_parameter *parameter,
                                   const char *arguments) {
  for (; parameter->name != nullptr; parameter++) {
    const char *pointer = nullptr;
    if (parameter->is_pointer) memcpy(&pointer, arguments + parameter->offset, sizeof pointer);
    if (pointer == nullptr) continue;
    char what[128];
    (void)snprintf(what, sizeof what, "argument '%s'", parameter->name);
    if (parka_check_kernel_range(queue, what, pointer, 0) == PARKA_SUCCESS) continue;
    parka_allocation before;
    parka_pool_find(pointer - 1, &before);
    if (before.allocator == nullptr || before.offset + 1 != before.bytes)
      return PARKA_ERROR_ARGUMENT;
    PARKA_TRY(parka_check_kernel_range(queue, what, pointer - 1, 0));
  }
  return PARKA_SUCCESS;
}

/* Checks a launch and fills it in, ready for the queue's back end. */
static parka_status prepare(parka_queue *queue, const parka_impl_kernel *kernel, const void *policy,
                            const void *arguments, const parka_impl_output *output,
                            parka_launch *launch) {
  PARKA_TRY(parka_check_queue(queue));
  PARKA_TRY(parka_find_code(kernel, &queue->place, &launch->code));
  const parka_impl_signature *signature = &launch->code->signature;
  PARKA_TRY(check_output(queue, signature, output));
  if (kernel->parameters != nullptr)
    PARKA_TRY(check_pointers(queue, kernel->parameters, arguments));
  launch->state = kernel->state;
  launch->arguments = arguments;
  launch->output = *output;
  launch->chunk = 0;
  launch->is_tiled = false;
  launch->pending = nullptr;
  if (signature->rank == 0) return take_teams(queue, policy, launch);
  return signature->rank == 1 ? take_range(policy, launch)
                              : take_box(policy, signature->rank, launch);
}

parka_status parka_add_step(parka_queue *queue, const parka_impl_kernel *kernel, int64_t count,
                            const void *arguments, void *result) {
  parka_launch launch;
  const parka_impl_output output = {result, result != nullptr, false};
  PARKA_TRY(prepare(queue, kernel, &parka_range(0, count), arguments, &output, &launch));
  return queue->place.backend->launch(queue, &launch);
}

static parka_status submit(parka_queue *queue, parka_launch *launch) {
  const parka_backend *backend = queue->place.backend;
  const parka_impl_signature *signature = &launch->code->signature;
  PARKA_SUBMIT(launched, queue, backend->launch(queue, launch), .kind = PARKA_ACTIVITY_KERNEL,
               .name = signature->name, .code = launch->code);
  if (launched != PARKA_SUCCESS || !launch->output.wait) return launched;
  if (queue->is_async) {
    PARKA_TRACED(collected, queue, backend->collect(queue, launch), .kind = PARKA_ACTIVITY_WAIT,
                 .name = "wait");
    PARKA_TRY(collected);
    parka_settle(queue, launched_stamp);
  }
  return parka_take_failure(queue);
}

static const char *call_name(parka_impl_pattern pattern, bool waits) {
  static const char *const names[][2] = {
      [PARKA_IMPL_FOR] = {"parka_parallel_for"},
      [PARKA_IMPL_REDUCE] = {"parka_parallel_reduce_async", "parka_parallel_reduce"},
      [PARKA_IMPL_REDUCE_ARRAY] = {"parka_parallel_reduce_array_async",
                                   "parka_parallel_reduce_array"},
      [PARKA_IMPL_SCAN] = {"parka_parallel_scan_async", "parka_parallel_scan"},
      [PARKA_IMPL_SCATTER] = {"parka_parallel_scatter"}};
  return names[pattern][waits];
}

parka_status parka_impl_launch(parka_queue *queue, const parka_impl_kernel *kernel,
                               const void *policy, const void *arguments,
                               const parka_impl_output *output) {
  parka_launch launch;
  parka_status status = prepare(queue, kernel, policy, arguments, output, &launch);
  if (status == PARKA_SUCCESS) status = submit(queue, &launch);
  if (status == PARKA_SUCCESS) return status;
  const parka_impl_signature *signature = &kernel->own_code->signature;
  return parka_report(call_name(signature->pattern, output->wait), signature->name, status);
}

int parka_impl_simd_width(parka_queue *queue, const parka_impl_kernel *kernel,
                          size_t element_bytes) {
  const parka_impl_code *code = nullptr;
  parka_status status = parka_check_queue(queue);
  if (status == PARKA_SUCCESS) status = parka_find_code(kernel, &queue->place, &code);
  if (parka_report("parka_simd_width", kernel->own_code->signature.name, status) != PARKA_SUCCESS)
    return 0;
  if (code->host == nullptr) return 1;
  return (int)parka_most(1, code->host->vector_bytes / (int64_t)element_bytes);
}

static parka_status team_limits(parka_queue *queue, const parka_impl_kernel *kernel,
                                parka_team_policy *policy, parka_team_limits *limits) {
  const parka_impl_code *code = nullptr;
  PARKA_TRY(parka_check_queue(queue));
  PARKA_TRY(parka_find_code(kernel, &queue->place, &code));
  if (code->signature.rank != 0) return parka_fail(PARKA_ERROR_ARGUMENT, "it is not a team kernel");
  return find_limits(queue, code, policy, limits);
}

parka_team_limits parka_impl_team_limits(parka_queue *queue, const parka_impl_kernel *kernel,
                                         parka_team_policy policy) {
  parka_team_limits limits = {};
  parka_report("parka_team_limits_of", kernel->own_code->signature.name,
               team_limits(queue, kernel, &policy, &limits));
  return limits;
}
