/* A scan in one pass over the data, with the same bits on every run.
 *
 * Tiles are the leaves of a tree. Each tile publishes its own total, and the last child of a node
 * publishes the node's. A tile's prefix joins its earlier siblings at every level. So, unlike the
 * usual look-back, the grouping of joins does not depend on which tiles happen to be done. */
#ifndef PARKA_GPU_SCAN_H
#define PARKA_GPU_SCAN_H

#include <parka/gpu/reduce.h>

/* A published value. Each word holds four of its bytes and a mark, so it needs no fence. Work
 * memory starts as zeros: a word for the ticket, then the nodes of each level. */
template <class T> struct parka_impl_node {
  static constexpr int count = (sizeof(T) + 3) / 4;
  static constexpr uint64_t mark = uint64_t{1} << 32;
  volatile uint64_t words[count];

  __device__ void publish(const T &value) {
    uint32_t halves[count] = {};
    memcpy(halves, &value, sizeof(T));
    for (int k = 0; k < count; k++) words[k] = mark | halves[k];
  }

  __device__ T await() const {
    uint32_t halves[count];
    for (;;) {
      uint64_t marks = mark;
      for (int k = 0; k < count; k++) {
        const uint64_t word = words[k];
        marks &= word;
        halves[k] = static_cast<uint32_t>(word);
      }
      if (marks != 0) break;
      parka_vendor_pause();
    }
    T value;
    memcpy(&value, halves, sizeof(T));
    return value;
  }
};

/* The join of all earlier tiles, in the first thread. Called by the first PARKA_IMPL_SCAN_RADIX. */
template <class Ops>
PARKA_INLINE typename Ops::value parka_impl_look_back(const parka_impl_gpu_plan &plan,
                                                      unsigned tile, typename Ops::value total) {
  using Node = parka_impl_node<typename Ops::value>;
  constexpr unsigned radix = PARKA_IMPL_SCAN_RADIX;
  const parka_impl_wave wave = parka_impl_wave_of({static_cast<int>(threadIdx.x), radix, 1});
  auto *level = reinterpret_cast<Node *>(static_cast<uint64_t *>(plan.work) + 1);
  auto prefix = Ops::identity();
  bool completes_node = true;
  for (unsigned node = tile, nodes = gridDim.x;; node /= radix, nodes /= radix) {
    if (completes_node && threadIdx.x == 0) level[node].publish(total);
    if (node == 0) return prefix;
    const unsigned earlier = node % radix;
    auto siblings = Ops::identity();
    if (threadIdx.x < earlier) siblings = level[node - earlier + threadIdx.x].await();
    parka_impl_wave_reduce<Ops>(wave, 1, siblings);
    completes_node = completes_node && earlier == radix - 1;
    if (completes_node) {
      const auto own = total;
      total = siblings;
      Ops::join(total, own);
    }
    Ops::join(siblings, prefix);
    prefix = siblings;
    level += nodes;
  }
}

/* Threads run the body on neighbouring cells, for coalescing, but each joins a run of consecutive
 * ones. Shared memory carries the values from one arrangement to the other. */
template <class Ops, void (*Finish)(void *, const void *), class Body>
PARKA_INLINE void parka_impl_scan(const parka_impl_launch_of<1> &launch, Body body) {
  using Value = typename Ops::value;
  constexpr int items = PARKA_IMPL_SCAN_ITEMS(sizeof(Value));
  const parka_impl_gpu_plan &plan = launch.plan;
  const parka_impl_group block = parka_impl_block();

  /* Blocks need not start in order, and a tile waits for earlier ones: so take the next in line. */
  unsigned tile = 0;
  if (block.thread == 0) tile = atomicAdd(static_cast<unsigned *>(plan.work), 1U);
  parka_impl_broadcast(block, tile, 0);
  const int64_t first = int64_t{tile} * block.threads * items + block.thread;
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
      if (first + k * block.threads < plan.cells)
        parka_impl_visit(launch, first + k * block.threads, body, &parts[k], false);
  } else {
    for (int k = 0; k < items; k++)
      parka_impl_visit(launch, first + k * block.threads, body, &parts[k], false);
  }
  for (int k = 0; k < items; k++) staged[k * block.threads] = parts[k];
  __syncthreads();

  Value before = run[0];
  for (int k = 1; k < items; k++) Ops::join(before, run[k]);
  Value prefix = parka_impl_exclusive_scan<Ops>(block, before);
  if (block.thread < PARKA_IMPL_SCAN_RADIX) prefix = parka_impl_look_back<Ops>(plan, tile, prefix);
  parka_impl_broadcast(block, prefix, 0);
  Ops::join(prefix, before);
  for (int k = 0; k < items; k++) {
    const Value part = run[k];
    run[k] = prefix;
    Ops::join(prefix, part);
  }
  __syncthreads();

  if (!is_last_tile) {
    for (int k = 0; k < items; k++) {
      Value value = staged[k * block.threads];
      parka_impl_visit(launch, first + k * block.threads, body, &value, true);
    }
    return;
  }
  Value value = Ops::identity();
  bool has_total = plan.cells == 0 && block.thread == 0;
  for (int k = 0; k < items && first + k * block.threads < plan.cells; k++) {
    value = staged[k * block.threads];
    parka_impl_visit(launch, first + k * block.threads, body, &value, true);
    has_total = first + k * block.threads == plan.cells - 1;
  }
  if (has_total && plan.result != nullptr) Finish(plan.result, &value);
}

#endif
