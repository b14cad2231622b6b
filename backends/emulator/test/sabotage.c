#include "sabotage.h"

#include <emulator.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

static atomic_bool is_on;
static sabotage plan;
static atomic_llong countdown, live_blocks;
static const char *_Atomic victim;

static bool fails(const char *call, bool allocates) {
  if (!is_on || (plan == ALLOCATIONS_FROM_ON && !allocates)) return false;
  const long long left = countdown--;
  if (left == 0) victim = call;
  return left == 0 || (left < 0 && plan == ALLOCATIONS_FROM_ON);
}

static hipError_t judge_vendor_call(const char *call) {
  /* How often a wait polls is chance, so a run of queries counts once. */
  static thread_local const char *previous;
  const bool is_polling = strstr(call, "Query") != nullptr && call == previous;
  previous = call;
  const bool allocates = strstr(call, "Malloc") != nullptr;
  if (is_polling || !fails(call, allocates)) return hipSuccess;
  return allocates ? hipErrorOutOfMemory : hipErrorUnknown;
}

void start_sabotage(sabotage kind, int64_t spared) {
  plan = kind;
  countdown = spared;
  is_on = true;
  emulator_set_saboteur(judge_vendor_call);
}

const char *stop_sabotage(void) {
  is_on = false;
  return victim;
}

int64_t live_host_blocks(void) { return live_blocks; }

/* `gained` says, of the `result`, whether there is one more block to free. */
#define WRAP(type, name, parameters, arguments, failure, gained)                                   \
  type __real_##name parameters;                                                                   \
  type __wrap_##name parameters;                                                                   \
  type __wrap_##name parameters {                                                                  \
    if (fails(#name, true)) {                                                                      \
      errno = ENOMEM;                                                                              \
      return failure;                                                                              \
    }                                                                                              \
    type result = __real_##name arguments;                                                         \
    live_blocks += (gained);                                                                       \
    return result;                                                                                 \
  }

WRAP(void *, malloc, (size_t bytes), (bytes), nullptr, result != nullptr)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), nullptr, result != nullptr)
WRAP(void *, realloc, (void *old, size_t bytes), (old, bytes), nullptr,
     result != nullptr && old == nullptr)
WRAP(void *, aligned_alloc, (size_t unit, size_t bytes), (unit, bytes), nullptr, result != nullptr)
WRAP(int, posix_memalign, (void **memory, size_t unit, size_t bytes), (memory, unit, bytes), ENOMEM,
     result == 0)
WRAP(char *, strdup, (const char *text), (text), nullptr, result != nullptr)
WRAP(void *, mmap, (void *at, size_t bytes, int access, int flags, int file, off_t offset),
     (at, bytes, access, flags, file, offset), MAP_FAILED, false)
WRAP(void *, tsearch, (const void *key, void **root, int (*compare)(const void *, const void *)),
     (key, root, compare), nullptr, false)
WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *options, void *(*start)(void *), void *context),
     (thread, options, start, context), EAGAIN, false)

void __real_free(void *memory);
void __wrap_free(void *memory);
void __wrap_free(void *memory) {
  live_blocks -= memory != nullptr;
  __real_free(memory);
}
