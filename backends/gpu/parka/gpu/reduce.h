/* Reductions on a GPU, in one launch. Each block posts its value, and the one that started last
 * joins them in a fixed order. It waits only for blocks that are running already. */
#ifndef PARKA_GPU_REDUCE_H
#define PARKA_GPU_REDUCE_H

#include <parka/gpu/cells.h>
#include <parka/gpu/notice.h>

#include <type_traits>

/* How blocks hand their values over. Small ones are notices. A large one would take many marked
 * words, so it lies in work memory, behind a notice that says so. */
template <class Ops> struct parka_impl_handover {
  using Value = typename Ops::value;
  static constexpr bool is_large = sizeof(Value) > PARKA_IMPL_MAX_POSTED_BYTES;
  using Posted = std::conditional_t<is_large, bool, Value>;
  parka_impl_notice<Posted> *notices;
  Value *values;

  __device__ explicit parka_impl_handover(const parka_impl_gpu_plan &plan)
      : notices(reinterpret_cast<parka_impl_notice<Posted> *>(plan.board->notices)),
        values(static_cast<Value *>(plan.work)) {}

  __device__ __attribute__((always_inline)) void post(const Value &value) const {
    if constexpr (is_large) {
      values[blockIdx.x] = value;
      __threadfence();
      notices[blockIdx.x].publish(true);
    } else {
      notices[blockIdx.x].publish(value);
    }
  }

  /* Joins the values that fall to this thread, and wipes their notices off the board. */
  __device__ __attribute__((always_inline)) void collect(Value &value) const {
    /* Several loads at a time, since nothing else is left to hide their latency. */
    constexpr unsigned batch = sizeof(Value) <= 8 ? 4 : 1;
    Ops::init(value);
    PARKA_PRAGMA(unroll 1)
    for (unsigned first = threadIdx.x; first < gridDim.x; first += batch * blockDim.x) {
      Posted parts[batch];
      for (;; parka_vendor_pause()) {
        bool has_all = true;
        for (unsigned k = 0, block = first; k < batch; k++, block += blockDim.x)
          has_all &= notices[block < gridDim.x ? block : first].read(parts[k]);
        if (has_all) break;
      }
      for (unsigned k = 0, block = first; k < batch && block < gridDim.x;
           k++, block += blockDim.x) {
        if constexpr (is_large) {
          __threadfence();
          Ops::join(value, values[block]);
        } else {
          Ops::join(value, parts[k]);
        }
        notices[block].clear();
      }
    }
  }
};

/* Runs a thread's teams, and leaves in `*value` this lane's part of the result. */
template <class Ops, class Body>
PARKA_INLINE void parka_impl_reduce_league(const parka_impl_gpu_plan &plan, Body body,
                                           typename Ops::value *value) {
  using Value = typename Ops::value;
  struct Parts : parka_impl_lane_parts {
    Value *value, *aside;
    static __device__ __attribute__((always_inline)) void cross_loop(parka_impl_lane_parts *base,
                                                                     bool is_start) {
      const auto *parts = static_cast<Parts *>(base);
      if (is_start)
        Ops::init(*parts->value);
      else
        Ops::join(*parts->aside, *parts->value);
    }
  };
  Value aside;
  Ops::init(aside);
  Parts parts = {{Parts::cross_loop}, value, &aside};
  parka_impl_league(plan, &parts, body, value);
  if ((threadIdx.x & static_cast<unsigned>(plan.lanes - 1)) != 0) *value = aside;
}

/* `accumulate(&value)` runs this thread's iterations. `Writes` is false if they only read. */
template <class Ops, class Result, void (*Finish)(void *, const void *), bool Writes,
          class Accumulate>
PARKA_INLINE void parka_impl_reduce(const parka_impl_gpu_plan &plan, Accumulate accumulate) {
  __shared__ bool collects;
  /* Nothing needs the ticket until the end, so the iterations hide its latency. */
  unsigned ticket = 0;
  if (threadIdx.x == 0 && gridDim.x > 1) ticket = atomicInc(&plan.board->ticket, gridDim.x - 1);
  typename Ops::value value;
  Ops::init(value);
  accumulate(&value);
  if (threadIdx.x == 0) collects = ticket == gridDim.x - 1;
  parka_impl_block_reduce<Ops>(value);

  /* A host that is told of the result takes all of the kernel's writes to be done. */
  const bool fences = Writes && plan.announces;
  if (gridDim.x > 1) {
    const parka_impl_handover<Ops> handover(plan);
    if (threadIdx.x == 0) {
      if (fences) __threadfence();
      handover.post(value);
    }
    if (!collects) return;
    handover.collect(value);
    __syncthreads();
    parka_impl_block_reduce<Ops>(value);
  }
  if (threadIdx.x != 0) return;
  Result result;
  Finish(&result, &value);
  if (fences || (plan.announces && plan.follows_work)) __threadfence_system();
  if (plan.announces)
    static_cast<parka_impl_notice<Result> *>(plan.result)->publish(result);
  else
    *static_cast<Result *>(plan.result) = result;
}

#endif
