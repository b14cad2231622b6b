/* Reductions on a GPU, in one launch: each block leaves its value in work memory, and the block
 * that finishes last joins them in a fixed order. */
#ifndef PARKA_GPU_REDUCE_H
#define PARKA_GPU_REDUCE_H

#include <parka/atomic.h>
#include <parka/gpu/cells.h>

/* True in the one block that arrives last, which then sees what the others wrote before. */
PARKA_INLINE bool parka_impl_arrives_last(const parka_impl_gpu_plan &plan) {
  __shared__ bool is_last;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    is_last = atomicAdd(plan.ticket, 1U) == gridDim.x - 1;
    if (is_last) {
      *plan.ticket = 0;
      __threadfence();
    }
  }
  __syncthreads();
  return is_last;
}

/* Called by the thread that wrote the result. */
PARKA_INLINE void parka_impl_announce(const parka_impl_gpu_plan &plan) {
  if (plan.done == nullptr) return;
  __threadfence_system();
  *static_cast<volatile unsigned *>(plan.done) = 1;
}

template <class Ops, void (*Finish)(void *, const void *)>
PARKA_INLINE void parka_impl_grid_reduce(const parka_impl_gpu_plan &plan,
                                         typename Ops::value &value) {
  parka_impl_block_reduce<Ops>(value);
  if (gridDim.x > 1) {
    auto *partials = static_cast<typename Ops::value *>(plan.work);
    if (threadIdx.x == 0) partials[blockIdx.x] = value;
    if (!parka_impl_arrives_last(plan)) return;
    value = Ops::identity();
    for (unsigned b = threadIdx.x; b < gridDim.x; b += blockDim.x) Ops::join(value, partials[b]);
    parka_impl_block_reduce<Ops>(value);
  }
  if (threadIdx.x != 0) return;
  Finish(plan.result, &value);
  parka_impl_announce(plan);
}

/* Calls `store(k, value)` with the join of column k of each row. Short rows get several threads per
 * column. The block's size is a power of two. */
template <class Ops, class Store>
PARKA_INLINE void parka_impl_fold_columns(const typename Ops::value *table, int64_t rows,
                                          int64_t columns, int64_t stride, Store store) {
  const parka_impl_group block = parka_impl_block();
  int width = 1;
  while (width < parka_vendor_wave && 2 * width * columns <= block.threads) width *= 2;
  const parka_impl_wave wave = parka_impl_wave_of({block.thread % width, width, 1});
  for (int64_t k = block.thread / width; k < columns; k += block.threads / width) {
    auto value = Ops::identity();
    for (int64_t row = wave.thread; row < rows; row += width)
      Ops::join(value, table[row * stride + k]);
    parka_impl_wave_reduce<Ops>(wave, 1, value);
    if (wave.thread == 0) store(k, value);
  }
}

/* Each thread has an array of its own: in shared memory if they fit, else after the blocks' rows in
 * work memory. */
template <class Ops, class Result, void (*Finish)(void *, const void *), int Rank, class Body>
PARKA_INLINE void parka_impl_reduce_array(const parka_impl_launch_of<Rank> &launch, Body body) {
  using Value = typename Ops::value;
  const parka_impl_gpu_plan &plan = launch.plan;
  auto *partials = static_cast<Value *>(plan.work);
  Value *arrays = plan.copies > 0 ? reinterpret_cast<Value *>(parka_vendor_shared())
                                  : partials + gridDim.x * plan.length +
                                        int64_t{blockIdx.x} * blockDim.x * plan.stride;
  for (int64_t k = threadIdx.x; k < blockDim.x * plan.stride; k += blockDim.x)
    arrays[k] = Ops::identity();
  __syncthreads();
  parka_impl_stride(launch, body, arrays + threadIdx.x * plan.stride);
  __syncthreads();
  parka_impl_fold_columns<Ops>(
      arrays, blockDim.x, plan.length, plan.stride,
      [&](int64_t k, const Value &value) { partials[blockIdx.x * plan.length + k] = value; });
  if (!parka_impl_arrives_last(plan)) return;
  parka_impl_fold_columns<Ops>(partials, gridDim.x, plan.length, plan.length,
                               [&](int64_t k, const Value &value) {
                                 Finish(static_cast<Result *>(plan.result) + k, &value);
                               });
}

/* Bins that fit get several copies in shared memory, over which neighbouring threads spread. */
template <class Ops, class Bins, int Rank, class Body>
PARKA_INLINE void parka_impl_scatter(const parka_impl_launch_of<Rank> &launch, Body body) {
  using Value = typename Ops::value;
  const parka_impl_gpu_plan &plan = launch.plan;
  auto *target = static_cast<Value *>(plan.result);
  if (plan.copies == 0) {
    parka_impl_stride(launch, body, Bins{target, plan.length, true});
    return;
  }
  auto *copies = reinterpret_cast<Value *>(parka_vendor_shared());
  for (int64_t k = threadIdx.x; k < plan.copies * plan.stride; k += blockDim.x) copies[k] = 0;
  __syncthreads();
  Value *own = copies + threadIdx.x % static_cast<unsigned>(plan.copies) * plan.stride;
  parka_impl_stride(launch, body, Bins{own, plan.length, true});
  __syncthreads();
  parka_impl_fold_columns<Ops>(copies, plan.copies, plan.length, plan.stride,
                               [&](int64_t k, Value sum) {
                                 if (sum != 0) parka_atomic_add(&target[k], sum);
                               });
}

#endif
