/* A scan in one pass over the data, with the same bits on every run.
 *
 * Tiles are the leaves of a tree. Each tile publishes its own total, and the last child of a node
 * publishes the node's. A tile's prefix joins its earlier siblings at every level. So, unlike the
 * usual look-back, the grouping of joins does not depend on which tiles happen to be done.
 *
 * Work memory starts as zeros: a word for the ticket, then the nodes of each level. */
#ifndef PARKA_GPU_SCAN_H
#define PARKA_GPU_SCAN_H

#include <parka/gpu/cells.h>
#include <parka/gpu/notice.h>

/* One level of the tree, as one tile sees it. */
template <class Ops> struct parka_impl_tier {
  using Value = typename Ops::value;
  static constexpr unsigned radix = PARKA_IMPL_SCAN_RADIX;
  parka_impl_notice<Value> *nodes;
  unsigned count, own;

  __device__ void climb() {
    nodes += count;
    count /= radix;
    own /= radix;
  }

  /* The join of the earlier siblings, in the first of the `radix` threads that call this. */
  __device__ Value earlier_siblings() const {
    const unsigned sibling = threadIdx.x % radix;
    Value joined = Ops::identity();
    if (sibling < own % radix) joined = nodes[own - own % radix + sibling].await();
    parka_impl_wave_reduce<Ops>(parka_impl_wave_of({static_cast<int>(sibling), radix, 1}), 1,
                                joined);
    return joined;
  }
};

/* Publishes the tile's total, and gives every thread the join of all earlier tiles. Each level has
 * its own threads, so their waits overlap. */
template <class Ops>
PARKA_INLINE typename Ops::value parka_impl_look_back(const parka_impl_gpu_plan &plan,
                                                      unsigned tile, typename Ops::value total) {
  using Value = typename Ops::value;
  constexpr unsigned radix = PARKA_IMPL_SCAN_RADIX;
  const parka_impl_tier<Ops> leaves = {
      reinterpret_cast<parka_impl_notice<Value> *>(static_cast<uint64_t *>(plan.work) + 1),
      gridDim.x, tile};
  for (auto tier = leaves; threadIdx.x < radix && tile + 1 < gridDim.x; tier.climb()) {
    if (threadIdx.x == 0) tier.nodes[tier.own].publish(total);
    if (tier.own % radix != radix - 1) break;
    Value parent = tier.earlier_siblings();
    Ops::join(parent, total);
    total = parent;
  }
  Value *slots = parka_impl_exchange<Value>();
  unsigned levels = 0;
  for (auto tier = leaves; tier.own > 0; tier.climb(), levels++) {
    if (((levels + 1) * radix & (blockDim.x - 1)) != threadIdx.x - threadIdx.x % radix) continue;
    const Value siblings = tier.earlier_siblings();
    if (threadIdx.x % radix == 0) slots[levels] = siblings;
  }
  __syncthreads();
  Value prefix = Ops::identity();
  while (levels > 0) Ops::join(prefix, slots[--levels]);
  return prefix;
}

/* Threads run the body on neighbouring cells, for coalescing, but each joins a run of consecutive
 * ones. Shared memory carries the values from one arrangement to the other. */
template <class Ops, void (*Finish)(void *, const void *), int MostThreads, class Body>
PARKA_INLINE void parka_impl_scan(const parka_impl_launch_of<1> &launch, Body body) {
  using Value = typename Ops::value;
  constexpr int items = PARKA_IMPL_SCAN_ITEMS(sizeof(Value));
  const parka_impl_gpu_plan &plan = launch.plan;
  /* As a constant, the block's size spares each cell an address of its own. */
  constexpr int threads =
      MostThreads < PARKA_IMPL_BLOCK ? 1 << (31 - __builtin_clz(MostThreads)) : PARKA_IMPL_BLOCK;
  const parka_impl_group block = {static_cast<int>(threadIdx.x), threads, 1};

  /* Blocks need not start in order, and a tile waits for earlier ones: so take the next in line. */
  unsigned tile = 0;
  if (gridDim.x > 1) {
    if (block.thread == 0) tile = atomicAdd(static_cast<unsigned *>(plan.work), 1U);
    parka_impl_broadcast(block, tile, 0);
  }
  const int64_t first = int64_t{tile} * threads * items + block.thread;
  const bool is_last_tile = tile == gridDim.x - 1;

  Value lone, *staged = &lone, *run = &lone;
  if constexpr (items > 1) {
    staged = reinterpret_cast<Value *>(parka_vendor_shared()) + block.thread;
    run = reinterpret_cast<Value *>(parka_vendor_shared()) + block.thread * items;
  }

  Value parts[items];
  for (int k = 0; k < items; k++) parts[k] = Ops::identity();
  if (is_last_tile) {
    for (int k = 0; k < items; k++)
      if (first + k * threads < plan.cells)
        body(nullptr, launch.axis[0].begin + first + k * threads, &parts[k], false);
  } else {
    for (int k = 0; k < items; k++)
      body(nullptr, launch.axis[0].begin + first + k * threads, &parts[k], false);
  }
  for (int k = 0; k < items; k++) staged[k * threads] = parts[k];
  __syncthreads();

  Value before = run[0];
  for (int k = 1; k < items; k++) Ops::join(before, run[k]);
  Value prefix =
      parka_impl_look_back<Ops>(plan, tile, parka_impl_exclusive_scan<Ops>(block, before));
  Ops::join(prefix, before);
  for (int k = 0; k < items; k++) {
    const Value part = run[k];
    run[k] = prefix;
    Ops::join(prefix, part);
  }
  __syncthreads();

  if (!is_last_tile) {
    for (int k = 0; k < items; k++) {
      Value value = staged[k * threads];
      body(nullptr, launch.axis[0].begin + first + k * threads, &value, true);
    }
    return;
  }
  /* Only the last cell's value is used, so the body need not load the others' input again. */
  const auto last = static_cast<int>(plan.cells - 1 - first);
  int at = 0;
  PARKA_PRAGMA(unroll 1)
  for (; at < last; at += threads) {
    Value value = staged[at];
    body(nullptr, launch.axis[0].begin + first + at, &value, true);
  }
  Value total = Ops::identity();
  if (at == last) {
    total = staged[at];
    body(nullptr, launch.axis[0].begin + first + at, &total, true);
  }
  const bool has_total = plan.cells > 0 ? at == last : block.thread == 0;
  if (has_total && plan.result != nullptr) Finish(plan.result, &total);
}

#endif
