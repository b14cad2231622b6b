/* Collectives of a group of GPU threads: reduce, scan and broadcast, within a wave and across the
 * waves of a block. The order of joins depends only on the group's shape and the wave's width. */
#ifndef PARKA_GPU_GROUP_H
#define PARKA_GPU_GROUP_H

#include <parka/function.h>
#include <string.h>

template <class Value, void (*Init)(void *), void (*Join)(void *, const void *)>
struct parka_impl_reducer {
  using value = Value;
  PARKA_INLINE void init(Value &value) { Init(&value); }
  PARKA_INLINE Value identity() {
    Value fresh;
    Init(&fresh);
    return fresh;
  }
  PARKA_INLINE void join(Value &into, const Value &from) { Join(&into, &from); }
};

#define PARKA_IMPL_OPS(reducer)                                                                    \
  parka_impl_reducer<reducer, parka_init_##reducer, parka_join_##reducer>

/* Consecutive threads of a block: either within one wave, or starting at the block's first thread
 * and reaching its last. Every `stride` of them hold the same value, and count as one member. */
struct parka_impl_group {
  int thread, threads, stride;
};

PARKA_INLINE int parka_impl_lane() { return static_cast<int>(threadIdx.x % parka_vendor_wave); }

PARKA_INLINE parka_impl_group parka_impl_block() {
  return {static_cast<int>(threadIdx.x), static_cast<int>(blockDim.x), 1};
}

PARKA_INLINE bool parka_impl_spans_waves(parka_impl_group group) {
  return group.threads > parka_vendor_wave;
}

/* The part of a group that lies in this thread's wave. */
struct parka_impl_wave {
  int first; /* its first lane */
  int thread, threads;
  parka_vendor_mask mask;
};

PARKA_INLINE parka_impl_wave parka_impl_wave_of(parka_impl_group group) {
  const int thread = static_cast<int>(static_cast<unsigned>(group.thread) % parka_vendor_wave);
  const int left = group.threads - (group.thread - thread);
  const int threads = left < parka_vendor_wave ? left : parka_vendor_wave;
  const int first = parka_impl_lane() - thread;
  const int unused = static_cast<int>(8 * sizeof(parka_vendor_mask)) - threads;
  return {first, thread, threads, ~parka_vendor_mask{0} >> unused << first};
}

/* Unrolled whole, a loop over a large value would push the kernel's own variables out of registers.
 */
PARKA_INLINE constexpr int parka_impl_words_at_once(int words) { return words <= 16 ? words : 8; }

/* `value` as the wave's thread `source` holds it. */
template <class T>
PARKA_INLINE T parka_impl_shuffle(parka_impl_wave wave, const T &value, int source) {
  constexpr int count = (sizeof(T) + 3) / 4;
  uint32_t words[count] = {};
  memcpy(words, &value, sizeof(T));
  PARKA_PRAGMA(unroll parka_impl_words_at_once(count))
  for (int k = 0; k < count; k++)
    words[k] = parka_vendor_shuffle(wave.mask, words[k], wave.first + source);
  T result;
  memcpy(&result, words, sizeof(T));
  return result;
}

/* Room in shared memory for a value from each wave of the largest block. */
enum { PARKA_IMPL_EXCHANGE_SLOTS = 32 };
template <class T> PARKA_INLINE T *parka_impl_exchange() {
  __shared__ T slots[PARKA_IMPL_EXCHANGE_SLOTS];
  return slots;
}

PARKA_INLINE void parka_impl_barrier(parka_impl_group group) {
  if (parka_impl_spans_waves(group))
    __syncthreads();
  else
    parka_vendor_wave_barrier(parka_impl_wave_of(group).mask);
}

/* Calls `step(wave, distance)` for each power of two from `stride` up to the wave's size. A whole
 * wave gets constants, which spare each shuffle a test of its mask. */
template <class Value, class Step>
PARKA_INLINE void parka_impl_doubling(parka_impl_wave wave, int stride, Step step) {
  if (sizeof(Value) <= 64 && wave.threads == parka_vendor_wave && stride == 1) {
    const parka_impl_wave whole = parka_impl_wave_of({parka_impl_lane(), parka_vendor_wave, 1});
    for (int distance = 1; distance < parka_vendor_wave; distance *= 2) step(whole, distance);
    return;
  }
  PARKA_PRAGMA(unroll 1)
  for (int distance = stride; distance < wave.threads; distance *= 2) step(wave, distance);
}

/* Leaves the result in the wave's first member, joined in order of rank. */
template <class Ops>
PARKA_INLINE void parka_impl_wave_reduce(parka_impl_wave lanes, int stride,
                                         typename Ops::value &value) {
  parka_impl_doubling<typename Ops::value>(lanes, stride, [&](parka_impl_wave wave, int distance) {
    const bool has_partner = wave.thread + distance < wave.threads;
    const auto other = parka_impl_shuffle(wave, value, wave.thread + (has_partner ? distance : 0));
    if (has_partner) Ops::join(value, other);
  });
}

/* Joins into `value` those of all earlier members of the wave. */
template <class Ops>
PARKA_INLINE void parka_impl_wave_scan(parka_impl_wave lanes, int stride,
                                       typename Ops::value &value) {
  parka_impl_doubling<typename Ops::value>(lanes, stride, [&](parka_impl_wave wave, int distance) {
    const bool has_partner = wave.thread >= distance;
    auto earlier = parka_impl_shuffle(wave, value, wave.thread - (has_partner ? distance : 0));
    if (has_partner) {
      Ops::join(earlier, value);
      value = earlier;
    }
  });
}

PARKA_INLINE int parka_impl_waves(parka_impl_group group) {
  return static_cast<int>(static_cast<unsigned>(group.threads + parka_vendor_wave - 1) /
                          parka_vendor_wave);
}

/* Gives every thread the join of all members. */
template <class Ops>
PARKA_INLINE void parka_impl_allreduce(parka_impl_group group, typename Ops::value &value) {
  const parka_impl_wave wave = parka_impl_wave_of(group);
  parka_impl_wave_reduce<Ops>(wave, group.stride, value);
  if (!parka_impl_spans_waves(group)) {
    value = parka_impl_shuffle(wave, value, 0);
    return;
  }
  auto *slots = parka_impl_exchange<typename Ops::value>();
  if (wave.thread == 0) slots[group.thread / parka_vendor_wave] = value;
  __syncthreads();
  value = slots[0];
  PARKA_PRAGMA(unroll 1)
  for (int w = 1; w < parka_impl_waves(group); w++) Ops::join(value, slots[w]);
  __syncthreads();
}

/* Replaces `value` with the join of all earlier members, and returns the join of all. */
template <class Ops>
PARKA_INLINE typename Ops::value parka_impl_exclusive_scan(parka_impl_group group,
                                                           typename Ops::value &value) {
  const parka_impl_wave wave = parka_impl_wave_of(group);
  auto inclusive = value;
  parka_impl_wave_scan<Ops>(wave, group.stride, inclusive);
  const bool is_first = wave.thread < group.stride;
  value = parka_impl_shuffle(wave, inclusive, is_first ? wave.thread : wave.thread - group.stride);
  if (is_first) value = Ops::identity();
  if (!parka_impl_spans_waves(group)) return parka_impl_shuffle(wave, inclusive, wave.threads - 1);

  auto *slots = parka_impl_exchange<typename Ops::value>();
  const int own = group.thread / parka_vendor_wave;
  if (wave.thread == wave.threads - 1) slots[own] = inclusive;
  __syncthreads();
  auto total = slots[0], before = Ops::identity();
  PARKA_PRAGMA(unroll 1)
  for (int w = 1; w < parka_impl_waves(group); w++) {
    if (w == own) before = total;
    Ops::join(total, slots[w]);
  }
  __syncthreads();
  Ops::join(before, value);
  value = before;
  return total;
}

template <class T>
PARKA_INLINE void parka_impl_broadcast(parka_impl_group group, T &value, int root) {
  if (!parka_impl_spans_waves(group)) {
    value = parka_impl_shuffle(parka_impl_wave_of(group), value, root * group.stride);
    return;
  }
  __shared__ T slot;
  if (group.thread == root * group.stride) slot = value;
  __syncthreads();
  value = slot;
  __syncthreads();
}

/* Leaves the join of the block's values in its first thread. */
template <class Ops> PARKA_INLINE void parka_impl_block_reduce(typename Ops::value &value) {
  const parka_impl_group block = parka_impl_block();
  auto *slots = parka_impl_exchange<typename Ops::value>();
  if constexpr (sizeof value <= 64) {
    const parka_impl_wave wave = parka_impl_wave_of(block);
    parka_impl_wave_reduce<Ops>(wave, 1, value);
    if (wave.thread == 0) slots[block.thread / parka_vendor_wave] = value;
    __syncthreads();
    if (block.thread != 0) return;
    PARKA_PRAGMA(unroll 4)
    for (int w = 1; w < parka_impl_waves(block); w++) Ops::join(value, slots[w]);
  } else {
    /* A large value lives in memory, where each shuffle would copy it several times. */
    constexpr int width = PARKA_IMPL_EXCHANGE_SLOTS;
    if (block.thread < width) slots[block.thread] = value;
    for (int turn = 1; turn * width < block.threads; turn++) {
      __syncthreads();
      if (block.thread / width == turn) Ops::join(slots[block.thread % width], value);
    }
    for (int half = width / 2; half > 0; half /= 2) {
      __syncthreads();
      if (block.thread < half && block.thread + half < block.threads)
        Ops::join(slots[block.thread], slots[block.thread + half]);
    }
    if (block.thread == 0) value = slots[0];
  }
}

#endif
