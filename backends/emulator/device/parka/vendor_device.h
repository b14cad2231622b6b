/* The emulator's primitives for device code, which the host's C++ compiler reads. CUDA's header
 * describes each. */
#ifndef PARKA_VENDOR_DEVICE_H
#define PARKA_VENDOR_DEVICE_H

#include <emulator_kernel.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <parka/vendor_host.h>

#define __host__
#define __device__
#define __global__
#define __constant__
/* A host thread runs one block at a time. */
#define __shared__ static __thread

#define threadIdx (emulator_here.thread)
#define blockIdx (emulator_here.block)
#define blockDim (emulator_here.threads)
#define gridDim (emulator_here.blocks)

/* parka/gpu/entry.h beside this file picks the number up. */
#define PARKA_VENDOR_BOUNDS(threads, blocks) threads
#define PARKA_VENDOR_MAX_THREADS(threads) threads
#define PARKA_VENDOR_USUAL_THREADS(threads)
#define PARKA_VENDOR_IN_PLACE
#define PARKA_VENDOR_SPEND_REGISTERS

/* Not a constant here, so that one build runs at both widths. */
static const int &parka_vendor_wave = emulator_wave;
using parka_vendor_mask = uint64_t;

inline uint32_t parka_vendor_shuffle(parka_vendor_mask mask, uint32_t word, int source) {
  return emulator_shuffle(mask, word, source);
}

inline void parka_vendor_wave_barrier(parka_vendor_mask mask) { emulator_wave_barrier(mask); }
/* Then every atomic load is an update, before which other threads may run. */
inline bool parka_vendor_is_race_checked(const void * /*address*/) { return true; }
inline int parka_vendor_thread_anew() { return static_cast<int>(threadIdx.x); }
inline void parka_vendor_pause() { emulator_pause(); }
inline char *parka_vendor_shared() { return emulator_here.shared; }

inline void __syncthreads() { emulator_block_barrier(); }
inline void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __threadfence(); }

inline long long clock64() { return static_cast<long long>(__builtin_ia32_rdtsc()); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline uint32_t __umulhi(uint32_t a, uint32_t b) {
  return static_cast<uint32_t>(uint64_t{a} * b >> 32);
}
inline uint64_t __umul64hi(uint64_t a, uint64_t b) {
  return static_cast<uint64_t>(static_cast<unsigned __int128>(a) * b >> 64);
}

#define __builtin_assume(condition)                                                                \
  ((condition) ? void() : emulator_trap("wrongly assumes that %s", #condition))

/* Other threads may run before any atomic, so a loop around one is really contended. */
template <class T, class Update> T emulator_atomic(T *address, Update update) {
  emulator_interleave();
  T old, fresh;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  do fresh = update(old);
  while (
      !__atomic_compare_exchange(address, &old, &fresh, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return old;
}

#define EMULATOR_ATOMIC(name, updated)                                                             \
  template <class T> T name(T *address, T value) {                                                 \
    return emulator_atomic(address, [=]([[maybe_unused]] T old) { return updated; });              \
  }

EMULATOR_ATOMIC(atomicAdd, old + value)
EMULATOR_ATOMIC(atomicAnd, (old & value))
EMULATOR_ATOMIC(atomicOr, old | value)
EMULATOR_ATOMIC(atomicXor, old ^ value)
EMULATOR_ATOMIC(atomicExch, value)
EMULATOR_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
EMULATOR_ATOMIC(atomicMin, value < old ? value : old)
EMULATOR_ATOMIC(atomicMax, value > old ? value : old)

template <class T> T atomicCAS(T *address, T expected, T desired) {
  return emulator_atomic(address, [=](T old) { return old == expected ? desired : old; });
}

#endif
