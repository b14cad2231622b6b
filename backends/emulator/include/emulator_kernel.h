/* Between compiled kernels and the emulator that runs them. */
#ifndef EMULATOR_KERNEL_H
#define EMULATOR_KERNEL_H

#include <hip/hip_runtime_api.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
  EMULATOR_MAX_THREADS = 1024,
  EMULATOR_PARAMETERS = 2,
  EMULATOR_JUNK = 0xA5 /* the bytes of memory that nothing has written */
};

/* What a kernel's address points to. */
typedef struct emulator_kernel {
  void (*run)(void *const *parameters);
  void (*spoil_static_shared)(void);
  size_t parameter_bytes[EMULATOR_PARAMETERS];
  int max_threads;
} emulator_kernel;

/* The GPU thread that a host thread is running. */
typedef struct emulator_position {
  dim3 thread, block, threads, blocks;
  char *shared;
} emulator_position;

extern __thread __attribute__((tls_model("initial-exec"))) emulator_position emulator_here;
extern int emulator_wave;

void emulator_block_barrier(void);
void emulator_wave_barrier(uint64_t mask);
uint32_t emulator_shuffle(uint64_t mask, uint32_t word, int source);

/* Lets other threads run: always, or on some of the calls. */
void emulator_pause(void);
void emulator_interleave(void);

/* Ends the kernel with a fault that says which thread broke what rule. */
[[noreturn, gnu::format(printf, 1, 2)]] void emulator_trap(const char *format, ...);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
