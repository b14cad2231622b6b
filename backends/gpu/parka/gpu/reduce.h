/* Reductions on a GPU, in one launch. Each block posts its value, and the one that started last
 * joins them in a fixed order. It waits only for blocks that are running already. */
#ifndef PARKA_GPU_REDUCE_H
#define PARKA_GPU_REDUCE_H

#include <parka/gpu/cells.h>
#include <parka/gpu/notice.h>

#include <type_traits>

/* Joins the posted values that fall to this thread, and wipes them off the board. */
template <class Ops>
PARKA_INLINE void parka_impl_collect(parka_impl_notice<typename Ops::value> *notices,
                                     typename Ops::value &value) {
  using Value = typename Ops::value;
  /* Several loads at a time, since nothing else is left to hide their latency. */
  constexpr unsigned batch = sizeof(Value) <= 8 ? 4 : 1;
  value = Ops::identity();
  PARKA_PRAGMA(unroll 1)
  for (unsigned first = threadIdx.x; first < gridDim.x; first += batch * blockDim.x) {
    Value parts[batch];
    for (;; parka_vendor_pause()) {
      bool has_all = true;
      for (unsigned k = 0; k < batch; k++)
        has_all &=
            notices[first + k * blockDim.x < gridDim.x ? first + k * blockDim.x : first].read(
                parts[k]);
      if (has_all) break;
    }
    for (unsigned k = 0; k < batch && first + k * blockDim.x < gridDim.x; k++) {
      Ops::join(value, parts[k]);
      notices[first + k * blockDim.x].clear();
    }
  }
}

/* How many of a body's parameters could lead it to write memory. */
template <class Body> constexpr int parka_impl_outlets = 0;
template <class First, class... Rest>
constexpr int parka_impl_outlets<void(First, Rest...)> =
    !(std::is_arithmetic_v<First> || (std::is_const_v<std::remove_pointer_t<First>> &&
                                      std::is_arithmetic_v<std::remove_pointer_t<First>>)) +
    parka_impl_outlets<void(Rest...)>;

/* `accumulate(&value)` runs this thread's iterations. `Writes` is false if they only read. */
template <class Ops, class Result, void (*Finish)(void *, const void *), bool Writes,
          class Accumulate>
PARKA_INLINE void parka_impl_reduce(const parka_impl_gpu_plan &plan, Accumulate accumulate) {
  __shared__ bool collects;
  /* Nothing needs the ticket until the end, so the iterations hide its latency. */
  unsigned ticket = 0;
  if (threadIdx.x == 0 && gridDim.x > 1) ticket = atomicAdd(&plan.board->ticket, 1U);
  typename Ops::value value;
  Ops::init(value);
  accumulate(&value);
  if (threadIdx.x == 0) collects = ticket == gridDim.x - 1;
  parka_impl_block_reduce<Ops>(value);

  /* A host that is told of the result takes all of the kernel's writes to be done. */
  const bool fences = Writes && plan.announces;
  if (gridDim.x > 1) {
    auto *notices = reinterpret_cast<parka_impl_notice<typename Ops::value> *>(plan.board->notices);
    if (threadIdx.x == 0) {
      if (fences) __threadfence();
      notices[blockIdx.x].publish(value);
    }
    if (!collects) return;
    parka_impl_collect<Ops>(notices, value);
    if (threadIdx.x == 0) plan.board->ticket = 0;
    __syncthreads();
    parka_impl_block_reduce<Ops>(value);
  }
  if (threadIdx.x != 0) return;
  Result result;
  Finish(&result, &value);
  if (fences) __threadfence_system();
  if (plan.announces)
    static_cast<parka_impl_notice<Result> *>(plan.result)->publish(result);
  else
    *static_cast<Result *>(plan.result) = result;
}

#endif
