/* A block's threads, as fibers on one host thread.
 *
 * A thread runs until it has to wait, and the threads that were released last run first. So a lane
 * gets as far ahead of its wave, and a wave of its block, as the kernel's barriers allow. */
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "fiber.h"
#include "internal.h"

enum {
  STACK_BYTES = 512 << 10,
  CACHE_LINE = 64,
  ATOMICS_PER_TURN = 7,
  NO_SOURCE = -1,
  MAX_WAVES = EMULATOR_MAX_THREADS / 32
};

typedef struct gpu_thread {
  void *stack_pointer;
  uint64_t mask; /* of the shuffle or wave barrier that it waits at; otherwise 0 */
  uint32_t word, received;
  int source;
  bool has_ended;
} gpu_thread;

typedef struct block {
  grid *work;
  void *host_stack_pointer;
  uint64_t random;
  unsigned at_barrier, ended, atomics;
  uint64_t waiting_lanes[MAX_WAVES];
  /* A ring of the threads that can run. The one before `top` is next. */
  unsigned bottom, top;
  uint16_t ready[EMULATOR_MAX_THREADS];
  gpu_thread threads[EMULATOR_MAX_THREADS];
  char *stacks[EMULATOR_MAX_THREADS];
  char *shared;
  struct block *next;
} block;

thread_local emulator_position emulator_here;
static thread_local block *running;

static pthread_mutex_t spare_lock = PTHREAD_MUTEX_INITIALIZER;
static block *spares, *wrecks;
static struct sigaction outer_handler;

static void make_ready(block *b, unsigned thread) {
  b->ready[b->top++ % EMULATOR_MAX_THREADS] = (uint16_t)thread;
}

/* Flipping bits of the index shuffles the waves, and the lanes of each. */
static void make_all_ready(block *b) {
  unsigned span = 1;
  while (span < b->work->threads) span *= 2;
  const unsigned flips = (unsigned)next_random(&b->random) % span;
  for (unsigned k = 0; k < span; k++)
    if ((k ^ flips) < b->work->threads) make_ready(b, k ^ flips);
}

static void *take_ready(block *b) {
  emulator_here.thread.x = b->ready[--b->top % EMULATOR_MAX_THREADS];
  return b->threads[emulator_here.thread.x].stack_pointer;
}

static void run_next(block *b) {
  const unsigned self = emulator_here.thread.x;
  void *next = b->top != b->bottom ? take_ready(b) : b->host_stack_pointer;
  if (emulator_here.thread.x != self || next == b->host_stack_pointer)
    switch_fiber(&b->threads[self].stack_pointer, next);
}

static void record_fault(const block *b, hipError_t error, unsigned thread, const char *what) {
  char text[512];
  (void)snprintf(text, sizeof text, "thread %u of %u in block %u of %u %s", thread,
                 b->work->threads, emulator_here.block.x, b->work->blocks, what);
  set_fault(b->work->device, error, text);
}

[[noreturn]] static void abandon(block *b) {
  for (void *unused = nullptr;;) switch_fiber(&unused, b->host_stack_pointer);
}

void emulator_trap(const char *format, ...) {
  char what[256];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(what, sizeof what, format, arguments);
  va_end(arguments);
  record_fault(running, hipErrorLaunchFailure, emulator_here.thread.x, what);
  abandon(running);
}

/* A kernel's bad access is the device's fault, and anyone else's goes where it went before. */
static void on_bad_access(int number, siginfo_t *info, void *) {
  if (running == nullptr) {
    sigaction(number, &outer_handler, nullptr);
    return;
  }
  char what[64];
  (void)snprintf(what, sizeof what, "made an illegal memory access at %p", info->si_addr);
  record_fault(running, hipErrorIllegalAddress, emulator_here.thread.x, what);
  abandon(running);
}

static void catch_bad_accesses(void) {
  const struct sigaction action = {.sa_sigaction = on_bad_access,
                                   .sa_flags = SA_SIGINFO | SA_NODEFER};
  sigaction(SIGSEGV, &action, &outer_handler);
}

void emulator_block_barrier(void) {
  block *b = running;
  if (++b->at_barrier == b->work->threads) {
    b->at_barrier = 0;
    make_all_ready(b);
  }
  run_next(b);
}

static unsigned lowest_lane(uint64_t lanes) { return (unsigned)__builtin_ctzll(lanes); }
static unsigned highest_lane(uint64_t lanes) { return 63 - (unsigned)__builtin_clzll(lanes); }

/* Some of the lanes may still be at a meeting of a smaller group. */
static bool have_all_come(const gpu_thread *wave, uint64_t mask, bool shuffles) {
  for (uint64_t left = mask; left != 0; left &= left - 1) {
    const gpu_thread *lane = &wave[lowest_lane(left)];
    if (lane->mask != mask || (lane->source != NO_SOURCE) != shuffles) return false;
  }
  return true;
}

static void release_lanes(block *b, unsigned first, uint64_t mask) {
  gpu_thread *wave = &b->threads[first];
  const uint64_t junk = next_random(&b->random);
  for (uint64_t left = mask; left != 0;) {
    const unsigned lane = junk >> 63 ? lowest_lane(left) : highest_lane(left);
    const int source = wave[lane].source;
    const bool is_present = source != NO_SOURCE && (mask >> source & 1) != 0;
    wave[lane].received = is_present ? wave[source].word : (uint32_t)junk;
    wave[lane].mask = 0;
    make_ready(b, first + lane);
    left ^= (uint64_t)1 << lane;
  }
}

static uint32_t meet(uint64_t mask, uint32_t word, int source) {
  block *b = running;
  const unsigned width = (unsigned)emulator_wave;
  const unsigned lane = emulator_here.thread.x & (width - 1);
  const unsigned first = emulator_here.thread.x - lane;
  if ((mask >> lane & 1) == 0)
    emulator_trap("is lane %u, which its own mask %#" PRIx64 " leaves out", lane, mask);
  if (highest_lane(mask) >= width || first + highest_lane(mask) >= b->work->threads)
    emulator_trap("has the mask %#" PRIx64 ", with lanes that its wave lacks", mask);

  gpu_thread *self = &b->threads[first + lane];
  self->mask = mask;
  self->word = word;
  self->source = source;
  uint64_t *waiting = &b->waiting_lanes[first / 32];
  *waiting |= (uint64_t)1 << lane;
  if ((*waiting & mask) == mask && have_all_come(&b->threads[first], mask, source != NO_SOURCE)) {
    *waiting &= ~mask;
    release_lanes(b, first, mask);
  }
  run_next(b);
  return self->received;
}

uint32_t emulator_shuffle(uint64_t mask, uint32_t word, int source) {
  return meet(mask, word, source & (emulator_wave - 1));
}

void emulator_wave_barrier(uint64_t mask) { (void)meet(mask, 0, NO_SOURCE); }

static void go_last(block *b) {
  /* What it waits for may never come. */
  if (fault_of(b->work->device) != hipSuccess) abandon(b);
  b->ready[--b->bottom % EMULATOR_MAX_THREADS] = (uint16_t)emulator_here.thread.x;
  run_next(b);
}

void emulator_pause(void) {
  sched_yield();
  go_last(running);
}

void emulator_interleave(void) {
  if (++running->atomics % ATOMICS_PER_TURN == 0) go_last(running);
}

/* A thread that has ended is never resumed, and so must leave nothing poisoned on its stack. */
__attribute__((no_sanitize("address"))) static void run_thread(void) {
  block *b = running;
  b->work->kernel->run(b->work->parameters);
  b->threads[emulator_here.thread.x].has_ended = true;
  b->ended++;
  run_next(b);
}

static void report_deadlock(const block *b) {
  unsigned stuck = 0;
  for (unsigned t = b->work->threads; t-- > 0;)
    if (!b->threads[t].has_ended && (b->threads[t].mask != 0 || b->threads[stuck].mask == 0))
      stuck = t;
  char place[64] = "a block barrier";
  const gpu_thread *thread = &b->threads[stuck];
  if (thread->mask != 0)
    (void)snprintf(place, sizeof place, "a %s with the mask %#" PRIx64,
                   thread->source != NO_SOURCE ? "shuffle" : "wave barrier", thread->mask);
  char what[256];
  (void)snprintf(what, sizeof what,
                 "is deadlocked at %s: %u threads have ended, and %u are at a block barrier", place,
                 b->ended, b->at_barrier);
  record_fault(b, hipErrorLaunchFailure, stuck, what);
}

static char *map_or_end(size_t bytes) {
  char *pages = map_guarded(bytes);
  insist(pages != nullptr, "out of address space");
  return pages;
}

static void run_block(block *b) {
  for (unsigned t = 0; t < b->work->threads; t++) {
    if (b->stacks[t] == nullptr) b->stacks[t] = map_or_end(STACK_BYTES);
    /* Staggered, or the tops of all stacks would compete for a few lines of the cache. */
    char *top = b->stacks[t] + STACK_BYTES - (size_t)(t * 7 % (PAGE / CACHE_LINE)) * CACHE_LINE;
    b->threads[t] = (gpu_thread){.stack_pointer = prepare_fiber(top, run_thread)};
  }
  b->ended = 0;
  b->work->kernel->spoil_static_shared();
  memset(emulator_here.shared, EMULATOR_JUNK, b->work->shared_bytes);
  make_all_ready(b);
  running = b;
  switch_fiber(&b->host_stack_pointer, take_ready(b));
  running = nullptr;
  if (b->ended < b->work->threads && fault_of(b->work->device) == hipSuccess) report_deadlock(b);
}

static block *take_block(void) {
  pthread_mutex_lock(&spare_lock);
  block *b = spares;
  if (b != nullptr) spares = b->next;
  pthread_mutex_unlock(&spare_lock);
  if (b != nullptr) return b;
  b = allocate_zeros(sizeof *b);
  b->shared = map_or_end(SHARED_BYTES);
  return b;
}

void run_blocks(grid *work) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, catch_bad_accesses);
  block *b = take_block();
  b->work = work;
  /* Shared memory ends at a page that faults. */
  emulator_here = (emulator_position){.threads = {work->threads, 1, 1},
                                      .blocks = {work->blocks, 1, 1},
                                      .shared = b->shared + SHARED_BYTES -
                                                round_up(work->shared_bytes, CACHE_LINE)};
  while (fault_of(work->device) == hipSuccess) {
    const uint64_t turn = work->started++;
    if (turn >= work->blocks) break;
    emulator_here.block.x = (unsigned)((work->offset + turn * work->stride) % work->blocks);
    b->random = (work->offset << 32) + turn;
    run_block(b);
  }
  /* A fault leaves threads halfway, so their block is not used again. */
  block **list = fault_of(work->device) == hipSuccess ? &spares : &wrecks;
  pthread_mutex_lock(&spare_lock);
  b->next = *list;
  *list = b;
  pthread_mutex_unlock(&spare_lock);
}
