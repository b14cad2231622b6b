/* Looking inside a kernel: a cycle counter and printing. */
#ifndef PARKA_DEBUG_H
#define PARKA_DEBUG_H

#include <parka/function.h>

#if PARKA_DEVICE_PASS
#include <parka/gpu/debug.h>
#else

#if !defined(__x86_64__) && !defined(__aarch64__)
#include <time.h>
#endif

/* printf from a kernel. On a GPU the text appears by the queue's next wait. */
#define parka_printf(...) ((void)__builtin_printf(__VA_ARGS__))

/* A counter that rises steadily. Only differences within one thread of one launch mean anything.
 * It counts a GPU's clock cycles, the ticks of an x86-64 or AArch64 timer, or else nanoseconds. */
PARKA_INLINE uint64_t parka_cycles(void) {
#if defined(__x86_64__)
  return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
  uint64_t ticks;
  __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
#else
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
#endif
}

#endif

#endif
