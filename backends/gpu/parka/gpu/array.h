/* Array reductions and scatter-add on a GPU. */
#ifndef PARKA_GPU_ARRAY_H
#define PARKA_GPU_ARRAY_H

#include <parka/atomic.h>
#include <parka/gpu/cells.h>

/* True in the one block that arrives last, which then sees what the others wrote before. */
PARKA_INLINE bool parka_impl_arrives_last(const parka_impl_gpu_plan &plan) {
  __shared__ bool is_last;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    is_last = atomicInc(&plan.board->ticket, gridDim.x - 1) == gridDim.x - 1;
    if (is_last) __threadfence();
  }
  __syncthreads();
  return is_last;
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

/* The first `copies` threads of a block run the body, each with an array of its own: in shared
 * memory if they fit, else after the blocks' rows in work memory. All threads clear and fold the
 * arrays. `aligned_body` may stand in for the body if `is_aligned`. */
template <class Ops, class Result, void (*Finish)(void *, const void *), int Rank, class Body,
          class AlignedBody>
PARKA_INLINE void parka_impl_reduce_array(const parka_impl_launch_of<Rank> &launch, Body body,
                                          bool is_aligned, AlignedBody aligned_body) {
  using Value = typename Ops::value;
  const parka_impl_gpu_plan &plan = launch.plan;
  auto *partials = static_cast<Value *>(plan.work);
  const auto fill = [&](Value *arrays, auto with) __attribute__((always_inline)) {
    for (int64_t k = threadIdx.x; k < plan.copies * plan.stride; k += blockDim.x)
      arrays[k] = Ops::identity();
    __syncthreads();
    if (static_cast<int>(threadIdx.x) < plan.copies)
      parka_impl_stride(launch, plan.copies, with, arrays + threadIdx.x * plan.stride);
    __syncthreads();
    parka_impl_fold_columns<Ops>(
        arrays, plan.copies, plan.length, plan.stride,
        [&](int64_t k, const Value &value) { partials[blockIdx.x * plan.length + k] = value; });
  };
  /* In a copy of its own, the compiler knows that the arrays overlap none of the body's data. The
   * aligned copy serves iterations that read a row, where each load costs a cache line per lane. */
  auto *shared = reinterpret_cast<Value *>(parka_vendor_shared());
  if (!plan.is_in_shared)
    fill(partials + gridDim.x * plan.length + int64_t{blockIdx.x} * plan.copies * plan.stride,
         body);
  else if (Rank == 1 && is_aligned)
    fill(shared, aligned_body);
  else
    fill(shared, body);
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
  if (!plan.is_in_shared) {
    parka_impl_stride(launch, parka_impl_block().threads, body, Bins{target, plan.length, true});
    return;
  }
  auto *copies = reinterpret_cast<Value *>(parka_vendor_shared());
  for (int64_t k = threadIdx.x; k < plan.copies * plan.stride; k += blockDim.x) copies[k] = 0;
  __syncthreads();
  Value *own = copies + threadIdx.x % static_cast<unsigned>(plan.copies) * plan.stride;
  parka_impl_stride(launch, parka_impl_block().threads, body, Bins{own, plan.length, true});
  __syncthreads();
  parka_impl_fold_columns<Ops>(copies, plan.copies, plan.length, plan.stride,
                               [&](int64_t k, Value sum) {
                                 if (sum != 0) parka_atomic_add(&target[k], sum);
                               });
}

#endif
