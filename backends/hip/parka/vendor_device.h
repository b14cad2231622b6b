/* HIP's spellings of the primitives that device code uses. CUDA's header describes each. */
#ifndef PARKA_VENDOR_DEVICE_H
#define PARKA_VENDOR_DEVICE_H

#include <hip/hip_runtime.h>
#include <stdint.h>

#include <parka/vendor_host.h>

/* The host pass sees 32 here, whatever the target, and must not use it. Before clang 15 only
 * the second test works, and its macro is deprecated in later ones. */
#if defined(__GFX9__) || (defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN_WAVEFRONT_SIZE) &&   \
                          __clang_major__ < 19 && __AMDGCN_WAVEFRONT_SIZE == 64)
constexpr int parka_vendor_wave = 64;
#else
constexpr int parka_vendor_wave = 32;
#endif
using parka_vendor_mask = uint64_t;

/* HIP counts waves on each of a compute unit's four SIMD units, where CUDA counts blocks. */
#define PARKA_VENDOR_BOUNDS(threads, blocks)                                                       \
  __launch_bounds__(threads,                                                                       \
                    ((threads) * (blocks) + 4 * parka_vendor_wave - 1) / (4 * parka_vendor_wave))
#define PARKA_VENDOR_MAX_THREADS(threads) __launch_bounds__(threads)
#define PARKA_VENDOR_USUAL_THREADS(threads) __launch_bounds__(threads)
#define PARKA_VENDOR_IN_PLACE
#define PARKA_VENDOR_SPEND_REGISTERS

static __device__ __forceinline__ int parka_vendor_thread_anew() {
  return static_cast<int>(threadIdx.x);
}

/* The lanes of a wave run in lockstep, so neither of these needs the mask. */
static __device__ __forceinline__ uint32_t parka_vendor_shuffle(parka_vendor_mask /*mask*/,
                                                                uint32_t word, int source) {
  return __shfl(word, source, parka_vendor_wave);
}

static __device__ __forceinline__ void parka_vendor_wave_barrier(parka_vendor_mask /*mask*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

static __device__ __forceinline__ bool parka_vendor_is_race_checked(const void * /*address*/) {
  return false;
}

static __device__ __forceinline__ void parka_vendor_pause() { __builtin_amdgcn_s_sleep(1); }

static __device__ __forceinline__ char *parka_vendor_shared() {
  extern __shared__ __attribute__((aligned(64))) char parka_vendor_shared_bytes[];
  return parka_vendor_shared_bytes;
}

#endif
