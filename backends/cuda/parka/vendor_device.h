/* CUDA's spellings of the primitives that device code uses. */
#ifndef PARKA_VENDOR_DEVICE_H
#define PARKA_VENDOR_DEVICE_H

#include <cuda_runtime.h>
#include <stdint.h>

#include <parka/vendor_host.h>

#define PARKA_VENDOR_BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)
#define PARKA_VENDOR_MAX_THREADS(threads) __launch_bounds__(threads)

/* Leaves a kernel all the registers that such a block allows, and larger blocks if it needs few. */
#define PARKA_VENDOR_USUAL_THREADS(threads)

/* Lets a kernel take the address of its arguments without copying them. */
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#define PARKA_VENDOR_IN_PLACE __grid_constant__
#else
#define PARKA_VENDOR_IN_PLACE
#endif

/* Has the compiler schedule a kernel for latency, rather than for the fewest registers. */
#if CUDART_VERSION >= 12040 && defined(__NVCC__)
#define PARKA_VENDOR_SPEND_REGISTERS __maxnreg__(255)
#else
#define PARKA_VENDOR_SPEND_REGISTERS
#endif

/* threadIdx.x, as a value that the compiler cannot know from an earlier call. */
static __device__ __forceinline__ int parka_vendor_thread_anew() {
  int thread;
  asm volatile("mov.u32 %0, %%tid.x;" : "=r"(thread));
  return thread;
}

constexpr int parka_vendor_wave = 32;
using parka_vendor_mask = uint32_t;

/* `word` as lane `source` holds it. All lanes in `mask` must call this, and no others. */
static __device__ __forceinline__ uint32_t parka_vendor_shuffle(parka_vendor_mask mask,
                                                                uint32_t word, int source) {
  return __shfl_sync(mask, word, source);
}

static __device__ __forceinline__ void parka_vendor_wave_barrier(parka_vendor_mask mask) {
  __syncwarp(mask);
}

/* Whether the vendor's race checker watches this address. __isShared says the same, but nvcc 13.0
 * crashes on it where a pointer leads to scratch on one path and to global memory on another. */
static __device__ __forceinline__ bool parka_vendor_is_race_checked(const void *address) {
  unsigned shared;
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 0, p; }"
      : "=r"(shared)
      : "l"(address));
  return shared != 0;
}

/* Between two looks at a flag that stays clear for long. */
static __device__ __forceinline__ void parka_vendor_pause() {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
  __nanosleep(40);
#endif
}

/* From Hopper on, a kernel may be set up while the previous one runs, if it waits for that one
 * before it touches memory. This takes a fifth off a small launch. Graphs can record it since
 * CUDA 12.3. */
#if CUDART_VERSION >= 12030 && !defined(__HIP_PLATFORM_NVIDIA__)
#define PARKA_VENDOR_STARTS_EARLY

static __device__ __forceinline__ void parka_vendor_await_previous() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

static inline bool parka_vendor_can_start_early(const cudaFuncAttributes *kernel) {
  return kernel->ptxVersion >= 90;
}

static inline cudaError_t parka_vendor_start_early(const void *kernel, dim3 grid, dim3 block,
                                                   void **parameters, size_t shared_bytes,
                                                   cudaStream_t stream) {
  cudaLaunchAttribute early = {};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t configuration = {grid, block, shared_bytes, stream, &early, 1};
  return cudaLaunchKernelExC(&configuration, kernel, parameters);
}
#endif

/* The launch's dynamic shared memory, on a multiple of 64 bytes. */
static __device__ __forceinline__ char *parka_vendor_shared() {
  extern __shared__ __align__(64) char parka_vendor_shared_bytes[];
  return parka_vendor_shared_bytes;
}

#endif
