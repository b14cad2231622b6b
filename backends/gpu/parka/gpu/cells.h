/* How GPU threads find their cells of a range or box. */
#ifndef PARKA_GPU_CELLS_H
#define PARKA_GPU_CELLS_H

#include <parka/gpu/plan.h>
#include <parka/gpu/team.h>

#include <type_traits>

template <int Rank> struct parka_impl_launch_of {
  parka_impl_gpu_plan plan;
  parka_impl_gpu_axis axis[Rank];
};
template <> struct parka_impl_launch_of<0> {
  parka_impl_gpu_plan plan;
};

/* Divides `*number`, and returns the remainder. */
PARKA_INLINE int64_t parka_impl_divide(int64_t *number, const parka_impl_divisor &by) {
  const auto whole = static_cast<uint64_t>(*number);
  const uint64_t quotient = __umul64hi(by.multiplier, whole << 1) >> by.shift;
  *number = static_cast<int64_t>(quotient);
  return static_cast<int64_t>(whole - quotient * by.divisor);
}

/* A cell of a box, or a distance between two: an offset along each axis. */
template <int Rank> struct parka_impl_offsets {
  int64_t along[Rank];
};

template <int Rank>
PARKA_INLINE parka_impl_offsets<Rank>
parka_impl_offsets_of(const parka_impl_launch_of<Rank> &launch, int64_t cells) {
  parka_impl_offsets<Rank> offsets;
  PARKA_UNROLL
  for (int a = Rank - 1; a > 0; a--)
    offsets.along[a] = parka_impl_divide(&cells, launch.axis[a].steps);
  offsets.along[0] = cells;
  return offsets;
}

/* Whether 32 bits hold the sum of two offsets, along every axis but the first. */
template <int Rank>
PARKA_INLINE bool parka_impl_has_short_inner_axes(const parka_impl_launch_of<Rank> &launch) {
  int64_t bits = 0;
  PARKA_UNROLL
  for (int a = 1; a < Rank; a++) bits |= launch.axis[a].extent;
  return bits <= INT32_MAX;
}

/* Visits this thread's cells, a grid's width apart. Carrying is far cheaper than dividing anew. */
template <int Rank, class Body, class Value>
PARKA_INLINE void parka_impl_stride(const parka_impl_launch_of<Rank> &launch, int threads,
                                    Body body, Value value) {
  const int stride = static_cast<int>(gridDim.x) * threads;
  const int first = static_cast<int>(blockIdx.x) * threads + static_cast<int>(threadIdx.x);
  const auto step = parka_impl_offsets_of(launch, stride);
  auto cell = parka_impl_offsets_of(launch, first);
  const auto visit = [&](auto zero) __attribute__((always_inline)) {
    using Offset = decltype(zero);
    int64_t at[Rank];
    bool carry = false;
    PARKA_UNROLL
    for (int a = Rank - 1; a >= 0; a--) {
      /* Taking this axis out of the loop makes nvcc's array reductions slower. */
      if (a == 0) {
        at[a] = launch.axis[a].begin + cell.along[a];
        cell.along[a] += static_cast<int>(step.along[a]) + carry;
        continue;
      }
      const auto offset = static_cast<Offset>(cell.along[a]);
      const auto extent = static_cast<Offset>(launch.axis[a].extent);
      const Offset next = offset + static_cast<uint32_t>(step.along[a]) + carry;
      at[a] = launch.axis[a].begin + static_cast<int64_t>(offset);
      carry = next >= extent;
      cell.along[a] = static_cast<int64_t>(carry ? next - extent : next);
    }
    body(at, at[Rank - 1], value);
  };
  /* Narrow values suggest narrow loads, of which more must be under way. */
  constexpr int batch =
      sizeof(std::remove_pointer_t<Value>) <= 4 ? 2 * PARKA_IMPL_BATCH : PARKA_IMPL_BATCH;
  int64_t left = launch.plan.cells - first;
  /* Carrying in 64 bits would take longer than a load from memory. */
  if (parka_impl_has_short_inner_axes(launch)) {
    PARKA_PRAGMA(unroll 1)
    for (; left > (batch - 1) * stride; left -= batch * stride)
      for (int k = 0; k < batch; k++) visit(uint32_t{});
  }
  PARKA_PRAGMA(unroll 1)
  for (; left > 0; left -= stride) visit(uint64_t{});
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
    if (offset >= axis.extent || (a == Rank - 1 && offset < axis.lead)) return;
    at[a] = axis.begin + offset;
    thread = rest;
  }
  const parka_impl_gpu_axis &axis = launch.axis[0];
  const int step = static_cast<int>(axis.threads), span = step * launch.plan.depth;
  int64_t offset = tile * span + thread;
  int left = axis.extent - offset < span ? static_cast<int>(axis.extent - offset) : span;
  /* No load may pass the store of the iteration before, so unrolling would just cost registers. */
  PARKA_PRAGMA(unroll 1)
  for (; left > 0; left -= step, offset += step) {
    at[0] = axis.begin + offset;
    body(at, at[Rank - 1]);
  }
}

/* Runs this thread's part in each of its teams. */
template <class Body, class... Rest>
PARKA_INLINE void parka_impl_league(const parka_impl_gpu_plan &plan,
                                    parka_impl_lane_parts *lane_parts, Body body, Rest... rest) {
  const int64_t first = int64_t{blockIdx.x} * plan.teams_per_block;
  const int64_t stride = int64_t{gridDim.x} * plan.teams_per_block;
  PARKA_PRAGMA(unroll 1)
  for (int64_t base = first; base < plan.cells; base += stride) {
    /* What the compiler would precompute for all teams takes a quarter more registers than
     * computing it each time. */
    const int in_block = parka_vendor_thread_anew();
    const int slot = in_block >> plan.team_shift;
    const int thread = in_block - (slot << plan.team_shift);
    if (base + slot >= plan.cells) return;
    parka_impl_team team = {};
    team.lane_parts = lane_parts;
    team.league_rank = base + slot;
    team.league_size = plan.cells;
    team.rank = thread >> plan.lane_shift;
    team.size = plan.team_size;
    team.lane = thread & (plan.lanes - 1);
    team.lanes = plan.lanes;
    team.scratch = {parka_vendor_shared() +
                        static_cast<size_t>(slot) * parka_impl_padded(plan.scratch),
                    plan.scratch, 0};
    team.large_scratch = {static_cast<char *>(plan.work) + plan.large_scratch_offset +
                              static_cast<size_t>(first + slot) *
                                  parka_impl_padded(plan.large_scratch),
                          plan.large_scratch, 0};
    if (base != first && parka_impl_has_scratch(&team)) parka_impl_team_barrier(&team);
    body(nullptr, &team, rest...);
  }
}

#endif
