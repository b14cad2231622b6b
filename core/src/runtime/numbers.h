/* Small integer helpers, and the clock. */
#ifndef PARKA_RUNTIME_NUMBERS_H
#define PARKA_RUNTIME_NUMBERS_H

#include <stddef.h>
#include <stdint.h>
#include <time.h>

constexpr size_t PARKA_KIB = 1 << 10;
constexpr size_t PARKA_MIB = 1 << 20;
constexpr size_t PARKA_GIB = 1 << 30;

enum { PARKA_CACHE_LINE = 64 };

static inline int64_t parka_least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t parka_most(int64_t a, int64_t b) { return a > b ? a : b; }

static inline int64_t parka_clamp(int64_t value, int64_t low, int64_t high) {
  return parka_most(low, parka_least(value, high));
}

/* How many pieces of `size` cover `count`. */
static inline int64_t parka_pieces(int64_t count, int64_t size) {
  return count / size + (count % size != 0);
}

static inline size_t parka_round_up(size_t bytes, size_t step) {
  return (bytes + step - 1) / step * step;
}

static inline int parka_floor_log2(uint64_t positive) { return 63 - __builtin_clzll(positive); }

static inline int parka_ceiling_log2(int64_t n) {
  return n > 1 ? parka_floor_log2((uint64_t)n - 1) + 1 : 0;
}

static inline bool parka_is_power_of_two(int64_t n) { return n > 0 && (n & (n - 1)) == 0; }

static inline int64_t parka_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* A quicker clock, whose ticks are about a processor cycle long. */
static inline int64_t parka_ticks(void) {
#ifdef __x86_64__
  return (int64_t)__builtin_ia32_rdtsc();
#else
  return 3 * parka_nanoseconds();
#endif
}

static inline void parka_sleep(int64_t nanoseconds) {
  const struct timespec length = {nanoseconds / 1000000000, nanoseconds % 1000000000};
  nanosleep(&length, nullptr);
}

/* Between two looks at a flag. */
static inline void parka_relax(void) {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

#endif
