/* A kernel's GPU entry point: its pattern's template, around its inlined body. */
#ifndef PARKA_GPU_ENTRY_H
#define PARKA_GPU_ENTRY_H

#include <parka/gpu/array.h>
#include <parka/gpu/check.h>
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
  static __global__ void PARKA_IMPL_BOUNDS(domain, head)                                           \
      parka_gpu_##name(const PARKA_VENDOR_IN_PLACE parka_impl_launch_of<rank> parka_launch,        \
                       const PARKA_VENDOR_IN_PLACE parka_arguments_##name parka_arguments) {       \
    if (!parka_impl_start_block(parka_launch.plan)) return;                                        \
    const auto parka_body = [&](auto... parka_rest) __attribute__((always_inline)) {               \
      parka_call_##name(&parka_arguments, parka_rest...);                                          \
    };                                                                                             \
    [[maybe_unused]] constexpr int parka_outlets =                                                 \
        parka_impl_outlets<decltype(parka_body_##name)>;                                           \
    PARKA_IMPL##domain##pattern(reducer)                                                           \
  }                                                                                                \
  static parka_impl_gpu_code parka_table_##name = {                                                \
      reinterpret_cast<const void *>(parka_gpu_##name), &parka_impl_own_runtime, nullptr};

#define PARKA_IMPL_ENTRY_POINTERS(name) nullptr, &parka_table_##name

#define PARKA_IMPL_BOUNDS(domain, head)                                                            \
  PARKA_IMPL_PASTE(PARKA_IMPL_BOUNDS_, PARKA_IMPL_IS_TUPLE(head))(domain, head)
#define PARKA_IMPL_BOUNDS_0(domain, name) PARKA_IMPL_DEFAULT_BOUNDS##domain
#define PARKA_IMPL_BOUNDS_1(domain, head) PARKA_IMPL_GIVEN_BOUNDS head
#define PARKA_IMPL_GIVEN_BOUNDS(name, threads, blocks) PARKA_VENDOR_BOUNDS(threads, blocks)
#define PARKA_IMPL_DEFAULT_BOUNDS_RANGE PARKA_VENDOR_MAX_THREADS(PARKA_IMPL_BLOCK)
#define PARKA_IMPL_DEFAULT_BOUNDS_TEAM

#define PARKA_IMPL_RANGE_FOR(reducer) parka_impl_tile(parka_launch, parka_body);

/* The value is one outlet that leads nowhere else, and a team is another. */
#define PARKA_IMPL_RANGE_REDUCE(reducer)                                                           \
  parka_impl_reduce<PARKA_IMPL_OPS(reducer), parka_result_of_##reducer, parka_finish_##reducer,    \
                    (parka_outlets > 1)>(                                                          \
      parka_launch.plan, [&](reducer * parka_value) __attribute__((always_inline)) {               \
        parka_impl_stride(parka_launch, parka_impl_block().threads, parka_body, parka_value);      \
      });

#define PARKA_IMPL_RANGE_REDUCE_ARRAY(reducer)                                                     \
  parka_impl_reduce_array<PARKA_IMPL_OPS(reducer), parka_result_of_##reducer,                      \
                          parka_finish_##reducer>(parka_launch, parka_body);

#define PARKA_IMPL_RANGE_SCATTER(reducer)                                                          \
  parka_impl_scatter<PARKA_IMPL_OPS(reducer), parka_bins_of_##reducer>(parka_launch, parka_body);

#define PARKA_IMPL_RANGE_SCAN(reducer)                                                             \
  parka_impl_scan<PARKA_IMPL_OPS(reducer), parka_finish_##reducer>(parka_launch, parka_body);

#define PARKA_IMPL_TEAM_FOR(reducer) parka_impl_league(parka_launch.plan, nullptr, parka_body);

#define PARKA_IMPL_TEAM_REDUCE(reducer)                                                            \
  parka_impl_reduce<PARKA_IMPL_OPS(reducer), parka_result_of_##reducer, parka_finish_##reducer,    \
                    (parka_outlets > 2)>(                                                          \
      parka_launch.plan, [&](reducer * parka_value) __attribute__((always_inline)) {               \
        parka_impl_reduce_league<PARKA_IMPL_OPS(reducer)>(parka_launch.plan, parka_body,           \
                                                          parka_value);                            \
      });

#endif
