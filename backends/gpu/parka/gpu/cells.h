/* How GPU threads find their cells of a range or box. */
#ifndef PARKA_GPU_CELLS_H
#define PARKA_GPU_CELLS_H

#include <parka/gpu/plan.h>
#include <parka/gpu/team.h>

template <int Rank> struct parka_impl_launch_of {
  parka_impl_gpu_plan plan;
  parka_impl_gpu_axis axis[Rank];
};
template <> struct parka_impl_launch_of<0> { parka_impl_gpu_plan plan; };

/* Divides `*number`, and returns the remainder. */
PARKA_INLINE int64_t parka_impl_divide(int64_t *number, const parka_impl_divisor &by) {
  const auto whole = static_cast<uint64_t>(*number);
  const uint64_t quotient = __umul64hi(by.multiplier, whole << 1) >> by.shift;
  *number = static_cast<int64_t>(quotient);
  return static_cast<int64_t>(whole - quotient * by.divisor);
}

/* Calls `body(outer, inner, rest...)` for the cell with this row-major number. */
template <int Rank, class Body, class... Rest>
PARKA_INLINE void parka_impl_visit(const parka_impl_launch_of<Rank> &launch, int64_t cell,
                                   Body body, Rest... rest) {
  int64_t at[Rank];
  PARKA_UNROLL
  for (int a = Rank - 1; a > 0; a--)
    at[a] = launch.axis[a].begin + parka_impl_divide(&cell, launch.axis[a].steps);
  at[0] = launch.axis[0].begin + cell;
  body(at, at[Rank - 1], rest...);
}

/* Visits this thread's cells, a grid's width apart. */
template <int Rank, class Body, class Value>
PARKA_INLINE void parka_impl_stride(const parka_impl_launch_of<Rank> &launch, Body body,
                                    Value value) {
  const int64_t stride = int64_t{gridDim.x} * blockDim.x, cells = launch.plan.cells;
  int64_t cell = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  PARKA_PRAGMA(unroll 1)
  for (; cell < cells - (PARKA_IMPL_BATCH - 1) * stride; cell += PARKA_IMPL_BATCH * stride)
    for (int k = 0; k < PARKA_IMPL_BATCH; k++)
      parka_impl_visit(launch, cell + k * stride, body, value);
  PARKA_PRAGMA(unroll 1)
  for (; cell < cells; cell += stride) parka_impl_visit(launch, cell, body, value);
}

/* A for loop. A block covers one tile, in which each thread marches along the first axis. */
template <int Rank, class Body>
PARKA_INLINE void parka_impl_tile(const parka_impl_launch_of<Rank> &launch, Body body) {
  int64_t tile = launch.plan.first_tile + blockIdx.x, at[Rank];
  uint32_t thread = threadIdx.x;
  PARKA_UNROLL
  for (int a = Rank - 1; a > 0; a--) {
    const parka_impl_gpu_axis &axis = launch.axis[a];
    const uint32_t rest = thread * axis.reciprocal >> 20;
    const int64_t offset =
        parka_impl_divide(&tile, axis.steps) * axis.threads + (thread - rest * axis.threads);
    if (offset >= axis.extent) return;
    at[a] = axis.begin + offset;
    thread = rest;
  }
  const parka_impl_gpu_axis &axis = launch.axis[0];
  int64_t offset = tile * (axis.threads * static_cast<uint32_t>(launch.plan.depth)) + thread;
  PARKA_PRAGMA(unroll 1)
  for (int step = 0; step < launch.plan.depth && offset < axis.extent;
       step++, offset += axis.threads) {
    at[0] = axis.begin + offset;
    body(at, at[Rank - 1]);
  }
}

/* Runs this thread's part in each of its teams. */
template <class Body, class... Rest>
PARKA_INLINE void parka_impl_league(const parka_impl_gpu_plan &plan, Body body, Rest... rest) {
  const auto padded = [](size_t bytes) {
    return (bytes + PARKA_IMPL_SCRATCH_ALIGNMENT - 1) & ~size_t{PARKA_IMPL_SCRATCH_ALIGNMENT - 1};
  };
  /* Lanes come in powers of two, and so do the threads of teams that share a block. */
  const int threads = plan.team_size * plan.lanes, in_block = static_cast<int>(threadIdx.x);
  const int slot = plan.teams_per_block == 1 ? 0 : in_block >> (__ffs(threads) - 1);
  const int thread = in_block - slot * threads;
  const int64_t first = int64_t{blockIdx.x} * plan.teams_per_block + slot;

  parka_impl_team team = {};
  team.league_size = plan.cells;
  team.rank = thread >> (__ffs(plan.lanes) - 1);
  team.size = plan.team_size;
  team.lane = thread & (plan.lanes - 1);
  team.lanes = plan.lanes;
  team.scratch = {parka_vendor_shared() + static_cast<size_t>(slot) * padded(plan.scratch),
                  plan.scratch, 0};
  team.large_scratch = {plan.large_scratch_base +
                            static_cast<size_t>(first) * padded(plan.large_scratch),
                        plan.large_scratch, 0};
  const int64_t stride = int64_t{gridDim.x} * plan.teams_per_block;
  PARKA_PRAGMA(unroll 1)
  for (int64_t rank = first; rank < plan.cells; rank += stride) {
    parka_impl_enter_team(&team, rank);
    body(nullptr, &team, rest...);
    if (parka_impl_has_scratch(&team)) parka_impl_team_barrier(&team);
  }
}

#endif
