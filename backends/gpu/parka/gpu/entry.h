/* A kernel's GPU entry point: its pattern's template, around its inlined body. */
#ifndef PARKA_GPU_ENTRY_H
#define PARKA_GPU_ENTRY_H

#include <parka/gpu/array.h>
#include <parka/gpu/check.h>
#include <parka/gpu/parameters.h>
#include <parka/gpu/reduce.h>
#include <parka/gpu/scan.h>
#include <parka/impl/preprocessor.h>

static inline parka_impl_gpu_starter *
parka_impl_pick_starter(PARKA_UNUSED const struct PARKA_GPU(FuncAttributes) * kernel) {
#ifdef PARKA_VENDOR_STARTS_EARLY
  if (parka_vendor_can_start_early(kernel)) return parka_vendor_start_early;
#endif
  return PARKA_GPU(LaunchKernel);
}

static PARKA_UNUSED parka_impl_gpu_runtime parka_impl_own_runtime = {
    parka_impl_pick_starter, PARKA_GPU(FuncGetAttributes), PARKA_GPU(FuncSetAttribute),
    PARKA_GPU(OccupancyMaxActiveBlocksPerMultiprocessor), PARKA_GPU(GetLastError)};

#define PARKA_IMPL_ENTRY(domain, pattern, name, head, rank, reducer, ...)                          \
  using parka_parameters_of_##name = PARKA_IMPL_PARAMETERS(__VA_ARGS__);                           \
  static __global__ void PARKA_IMPL_BOUNDS(domain, pattern, head)                                  \
      parka_gpu_##name(const PARKA_VENDOR_IN_PLACE parka_impl_launch_of<rank> parka_launch,        \
                       const PARKA_VENDOR_IN_PLACE parka_arguments_##name parka_arguments) {       \
    if (!parka_impl_start_block(parka_launch.plan)) return;                                        \
    const auto parka_body = [&](auto... parka_rest) __attribute__((always_inline)) {               \
      parka_call_##name(&parka_arguments, parka_rest...);                                          \
    };                                                                                             \
    PARKA_IMPL##domain##pattern(name, head, rank, reducer, __VA_ARGS__)                            \
  }                                                                                                \
  static parka_impl_gpu_code parka_table_##name = {                                                \
      reinterpret_cast<const void *>(parka_gpu_##name), &parka_impl_own_runtime,                   \
      parka_parameters_of_##name::iteration_bytes, nullptr};

#define PARKA_IMPL_ENTRY_POINTERS(name) nullptr, &parka_table_##name

#define PARKA_IMPL_BOUNDS(domain, pattern, head)                                                   \
  PARKA_IMPL_PASTE(PARKA_IMPL_BOUNDS_, PARKA_IMPL_IS_TUPLE(head))(domain, pattern, head)
#define PARKA_IMPL_BOUNDS_0(domain, pattern, name) PARKA_IMPL_BOUNDS##domain##pattern
#define PARKA_IMPL_BOUNDS_1(domain, pattern, head) PARKA_IMPL_GIVEN_BOUNDS head
#define PARKA_IMPL_GIVEN_BOUNDS(name, threads, blocks) PARKA_VENDOR_BOUNDS(threads, blocks)
#define PARKA_IMPL_BOUNDS_RANGE_FOR PARKA_VENDOR_USUAL_THREADS(PARKA_IMPL_BLOCK)
#define PARKA_IMPL_BOUNDS_RANGE_REDUCE PARKA_VENDOR_MAX_THREADS(PARKA_IMPL_BLOCK)
#define PARKA_IMPL_BOUNDS_RANGE_REDUCE_ARRAY PARKA_IMPL_BOUNDS_RANGE_REDUCE
#define PARKA_IMPL_BOUNDS_RANGE_SCATTER PARKA_IMPL_BOUNDS_RANGE_REDUCE
#define PARKA_IMPL_BOUNDS_RANGE_SCAN PARKA_IMPL_BOUNDS_RANGE_REDUCE
#define PARKA_IMPL_BOUNDS_TEAM_FOR
/* A reduction's own state leaves a thrifty compiler no registers for a batch of loads. */
#define PARKA_IMPL_BOUNDS_TEAM_REDUCE PARKA_VENDOR_SPEND_REGISTERS

/* The bound on a scan's threads. */
#define PARKA_IMPL_MOST_THREADS(head) PARKA_IMPL_THREADS_IN(PARKA_IMPL_TUPLE(head))
#define PARKA_IMPL_THREADS_IN(tuple) (PARKA_IMPL_SECOND(PARKA_IMPL_UNPACK tuple, PARKA_IMPL_BLOCK))

#define PARKA_IMPL_RANGE_FOR(...) parka_impl_tile(parka_launch, parka_body);

#define PARKA_IMPL_RANGE_REDUCE(name, head, rank, reducer, ...)                                    \
  parka_impl_reduce<PARKA_IMPL_OPS(reducer), parka_result_of_##reducer, parka_finish_##reducer,    \
                    parka_parameters_of_##name::may_write>(                                        \
      parka_launch.plan, [&](reducer *parka_value) __attribute__((always_inline)) {                \
        parka_impl_stride(parka_launch, parka_impl_block().threads, parka_body, parka_value);      \
      });

#define PARKA_IMPL_RANGE_REDUCE_ARRAY(name, head, rank, reducer, ...)                              \
  parka_impl_reduce_array<PARKA_IMPL_OPS(reducer), parka_result_of_##reducer,                      \
                          parka_finish_##reducer>(                                                 \
      parka_launch, parka_body, true PARKA_IMPL_EACH(PARKA_IMPL_AND_ALIGNED, __VA_ARGS__),         \
      [&](PARKA_UNUSED const int64_t *parka_outer, int64_t parka_inner,                            \
          reducer *parka_value) __attribute__((always_inline)) {                                   \
        parka_body_##name(PARKA_IMPL_OUTER_##rank parka_inner,                                     \
                          parka_value PARKA_IMPL_EACH(PARKA_IMPL_ALIGNED_ARGUMENT, __VA_ARGS__));  \
      });

#define PARKA_IMPL_RANGE_SCATTER(name, head, rank, reducer, ...)                                   \
  parka_impl_scatter<PARKA_IMPL_OPS(reducer), parka_bins_of_##reducer>(parka_launch, parka_body);

#define PARKA_IMPL_RANGE_SCAN(name, head, rank, reducer, ...)                                      \
  parka_impl_scan<PARKA_IMPL_OPS(reducer), parka_finish_##reducer, PARKA_IMPL_MOST_THREADS(head)>( \
      parka_launch, parka_body);

#define PARKA_IMPL_TEAM_FOR(...) parka_impl_league(parka_launch.plan, nullptr, parka_body);

#define PARKA_IMPL_TEAM_REDUCE(name, head, rank, reducer, ...)                                     \
  parka_impl_reduce<PARKA_IMPL_OPS(reducer), parka_result_of_##reducer, parka_finish_##reducer,    \
                    parka_parameters_of_##name::may_write>(                                        \
      parka_launch.plan, [&](reducer *parka_value) __attribute__((always_inline)) {                \
        parka_impl_reduce_league<PARKA_IMPL_OPS(reducer)>(parka_launch.plan, parka_body,           \
                                                          parka_value);                            \
      });

#endif
