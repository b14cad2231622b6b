#include "runtime/pool.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/check.h"
#include "runtime/numbers.h"
#include "runtime/registry.h"

#if defined(__has_feature)
#define HAS_ASAN __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define HAS_ASAN 1
#else
#define HAS_ASAN 0
#endif
#if HAS_ASAN
#include <sanitizer/asan_interface.h>
#endif

/* Eight size classes for each power of two. */
enum { CLASS_BITS = 3, CLASSES = 64 << CLASS_BITS };

typedef struct block {
  char *base;
  size_t capacity, bytes;
  struct pool *pool;
  bool is_live;
  /* While it is cached: the queue that may still be using it, and the stamp of that free. */
  parka_queue *user;
  uint64_t stamp;
  struct block *next;
  char label[sizeof((parka_allocation *)0)->label];
} block;

typedef struct pool {
  const parka_allocator *allocator;
  int device;
  parka_memory_usage usage;
  block *cached[CLASSES];
  struct pool *next;
} pool;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pool *pools;
static void *blocks_by_address;

/* Blocks are disjoint, so overlapping means equal. */
static int compare_blocks(const void *left, const void *right) {
  const block *a = left;
  const block *b = right;
  if ((uintptr_t)a->base + a->capacity <= (uintptr_t)b->base) return -1;
  return (uintptr_t)b->base + b->capacity <= (uintptr_t)a->base;
}

static block *block_at(const void *memory) {
  block key;
  key.base = (char *)memory;
  key.capacity = 1;
  block *const *found = tfind(&key, &blocks_by_address, compare_blocks);
  return found != nullptr ? *found : nullptr;
}

/* A large block is not rounded up to its class, as that could cost a card its last gigabytes. */
static size_t capacity_for(size_t bytes) {
  if (bytes <= PARKA_ALIGNMENT) return PARKA_ALIGNMENT;
  const int64_t step = (int64_t)1 << (parka_floor_log2(bytes) - CLASS_BITS);
  return parka_round_up(bytes, (size_t)parka_clamp(step, PARKA_ALIGNMENT, 2 * PARKA_MIB));
}

static block **class_of(pool *home, size_t capacity) {
  const int octave = parka_floor_log2(capacity);
  const size_t step = (capacity >> (octave - CLASS_BITS)) & ((1U << CLASS_BITS) - 1);
  return &home->cached[((size_t)octave << CLASS_BITS) + step];
}

static pool *pool_of(const parka_allocator *allocator, int device) {
  for (pool *home = pools; home != nullptr; home = home->next)
    if (home->allocator == allocator && home->device == device) return home;
  pool *home = calloc(1, sizeof *home);
  if (home == nullptr) return nullptr;
  home->allocator = allocator;
  home->device = device;
  home->next = pools;
  pools = home;
  return home;
}

/* Tells AddressSanitizer which bytes of a host block are in use. */
static void expose(const block *b, size_t bytes) {
#if HAS_ASAN
  if (b->pool->allocator->kind != PARKA_MEMORY_HOST) return;
  ASAN_POISON_MEMORY_REGION(b->base, b->capacity);
  ASAN_UNPOISON_MEMORY_REGION(b->base, bytes);
#else
  (void)b;
  (void)bytes;
#endif
}

static bool is_settled(const block *b) {
  return b->user == nullptr || b->user->settled_stamp >= b->stamp;
}

/* Asks the block's queue, unless it is `*busy`, the one last found busy. */
static bool has_become_idle(const block *b, const parka_queue **busy) {
  if (is_settled(b)) return true;
  if (b->user == *busy) return false;
  const uint64_t stamp = b->user->stamp;
  bool idle = false;
  if (b->user->place.backend->query(b->user, &idle) == PARKA_SUCCESS && idle)
    parka_settle(b->user, stamp);
  else
    *busy = b->user;
  return is_settled(b);
}

static block *take_cached(pool *home, const parka_queue *queue, size_t capacity) {
  /* Queue order protects device memory. The host, though, would not wait for its turn. */
  const bool is_ordered = home->allocator->kind == PARKA_MEMORY_DEVICE;
  const parka_queue *busy = nullptr;
  /* Past that many unfit blocks, a new one is cheaper than searching on. */
  int looks = 256;
  for (block **link = class_of(home, capacity); *link != nullptr && looks-- > 0;
       link = &(*link)->next) {
    block *b = *link;
    if (b->capacity >= capacity &&
        ((is_ordered && b->user == queue) || has_become_idle(b, &busy))) {
      *link = b->next;
      home->usage.cached_bytes -= b->capacity;
      return b;
    }
  }
  return nullptr;
}

static void hand_out(block *b, const char *label, size_t bytes, void **memory) {
  const size_t length = strnlen(label, sizeof b->label - 1);
  memcpy(b->label, label, length);
  b->label[length] = '\0';
  b->bytes = bytes;
  b->is_live = true;
  parka_memory_usage *usage = &b->pool->usage;
  usage->live_bytes += b->capacity;
  if (usage->live_bytes > usage->peak_bytes) usage->peak_bytes = usage->live_bytes;
  expose(b, bytes);
  *memory = b->base;
}

/* Releases the idle cached blocks of one pool, or of all if `only` is null. */
static void trim(const pool *only) {
  block *idle = nullptr;
  const parka_queue *busy = nullptr;
  pthread_mutex_lock(&lock);
  for (pool *home = pools; home != nullptr; home = home->next) {
    for (int c = 0; c < CLASSES && (only == nullptr || only == home); c++) {
      for (block **link = &home->cached[c], *b = *link; b != nullptr; b = *link) {
        if (!has_become_idle(b, &busy)) {
          link = &b->next;
          continue;
        }
        *link = b->next;
        home->usage.cached_bytes -= b->capacity;
        tdelete(b, &blocks_by_address, compare_blocks);
        b->next = idle;
        idle = b;
      }
    }
  }
  pthread_mutex_unlock(&lock);
  /* A vendor's free may wait for the device, so the lock is released first. */
  while (idle != nullptr) {
    block *b = idle;
    idle = b->next;
    expose(b, b->capacity);
    b->pool->allocator->release(b->pool->device, b->base);
    free(b);
  }
}

void parka_memory_trim(void) { trim(nullptr); }

static parka_status settle_frees(parka_queue *queue, void *) {
  /* A host queue's own thread, growing its work memory, would wait for itself. */
  if (queue->settled_stamp >= queue->free_stamp || parka_running.queue != nullptr)
    return PARKA_SUCCESS;
  return parka_drain(queue);
}

static parka_status allocate(pool *home, block *b) {
  const parka_allocator *allocator = home->allocator;
  void *memory = nullptr;
  parka_status status = allocator->allocate(home->device, b->capacity, &memory);
  /* Waiting for other queues is the last resort. */
  for (int attempt = 0; attempt < 2 && status == PARKA_ERROR_MEMORY; attempt++) {
    if (attempt == 1) PARKA_TRY(parka_visit_queues(settle_frees, nullptr));
    trim(nullptr);
    status = allocator->allocate(home->device, b->capacity, &memory);
  }
  b->base = memory;
  b->pool = home;
  return status;
}

static parka_status take_new(pool *home, const char *label, size_t bytes, void **memory) {
  block *b = calloc(1, sizeof *b);
  if (b == nullptr) return PARKA_NO_HOST_MEMORY;
  b->capacity = capacity_for(bytes);
  parka_status status = allocate(home, b);
  pthread_mutex_lock(&lock);
  if (status == PARKA_SUCCESS && tsearch(b, &blocks_by_address, compare_blocks) == nullptr)
    status = PARKA_NO_HOST_MEMORY;
  if (status == PARKA_SUCCESS) {
    home->usage.misses++;
    hand_out(b, label, bytes, memory);
  } else if (status == PARKA_ERROR_MEMORY) {
    parka_set_message("cannot allocate %zu bytes, with %zu allocated already: %s", bytes,
                      home->usage.live_bytes, parka_last_error());
  }
  pthread_mutex_unlock(&lock);
  if (status == PARKA_SUCCESS) return status;
  if (b->base != nullptr) home->allocator->release(home->device, b->base);
  free(b);
  return status;
}

/* The cache may not take a program far beyond the memory that it has needed at once. */
static bool would_overgrow(const parka_memory_usage *usage, size_t capacity) {
  const size_t live = usage->live_bytes + capacity;
  const size_t peak = live > usage->peak_bytes ? live : usage->peak_bytes;
  return live + usage->cached_bytes > peak + peak / 4 + 256 * PARKA_MIB;
}

parka_status parka_pool_take(parka_queue *queue, const parka_allocator *allocator,
                             const char *label, size_t bytes, void **memory) {
  if (bytes > PTRDIFF_MAX / 2)
    return parka_fail(PARKA_ERROR_MEMORY, "cannot allocate %zu bytes: the limit is %zu", bytes,
                      (size_t)PTRDIFF_MAX / 2);
  const size_t capacity = capacity_for(bytes);
  pthread_mutex_lock(&lock);
  pool *home = pool_of(allocator, queue->place.device);
  block *b = home != nullptr ? take_cached(home, queue, capacity) : nullptr;
  if (b != nullptr) {
    home->usage.hits++;
    hand_out(b, label, bytes, memory);
  }
  const bool must_trim = home != nullptr && b == nullptr && would_overgrow(&home->usage, capacity);
  pthread_mutex_unlock(&lock);
  if (home == nullptr) return PARKA_NO_HOST_MEMORY;
  if (b != nullptr) return PARKA_SUCCESS;
  if (must_trim) {
    PARKA_TRY(settle_frees(queue, nullptr));
    trim(home);
  }
  return take_new(home, label, bytes, memory);
}

parka_status parka_pool_take_work(parka_queue *queue, size_t bytes, parka_work_buffer *work) {
  const size_t generous = bytes < 64 * PARKA_KIB ? 64 * PARKA_KIB : bytes;
  PARKA_TRY(
      parka_pool_take(queue, queue->place.backend->memory, "work memory", generous, &work->memory));
  work->bytes = generous;
  return PARKA_SUCCESS;
}

static parka_status give(parka_queue *user, void *memory) {
  block *b = block_at(memory);
  if (b == nullptr)
    return parka_fail(PARKA_ERROR_ARGUMENT, "%p is not an allocation of Parka's", memory);
  if (!b->is_live) return parka_fail(PARKA_ERROR_ARGUMENT, "'%s' is freed already", b->label);
  if (b->base != memory)
    return parka_fail(PARKA_ERROR_ARGUMENT, "the pointer is %td bytes into '%s', not at its start",
                      (char *)memory - b->base, b->label);
  b->is_live = false;
  b->user = user != nullptr && user->is_async ? user : nullptr;
  if (b->user != nullptr) {
    b->stamp = ++b->user->stamp;
    b->user->free_stamp = b->stamp;
  } else {
    expose(b, 0);
  }
  block **cached = class_of(b->pool, b->capacity);
  b->next = *cached;
  *cached = b;
  b->pool->usage.live_bytes -= b->capacity;
  b->pool->usage.cached_bytes += b->capacity;
  return PARKA_SUCCESS;
}

parka_status parka_pool_give(parka_queue *user, void *memory) {
  if (memory == nullptr) return PARKA_SUCCESS;
  pthread_mutex_lock(&lock);
  const parka_status status = give(user, memory);
  pthread_mutex_unlock(&lock);
  return status;
}

void parka_pool_disown(const parka_queue *queue) {
  if (queue->free_stamp == 0) return;
  pthread_mutex_lock(&lock);
  for (pool *home = pools; home != nullptr; home = home->next)
    for (int c = 0; c < CLASSES; c++)
      for (block *b = home->cached[c]; b != nullptr; b = b->next)
        if (b->user == queue) b->user = nullptr;
  pthread_mutex_unlock(&lock);
}

void parka_pool_find(const void *memory, parka_allocation *allocation) {
  pthread_mutex_lock(&lock);
  const block *b = block_at(memory);
  allocation->allocator = b != nullptr ? b->pool->allocator : nullptr;
  if (b != nullptr) {
    allocation->device = b->pool->device;
    allocation->is_live = b->is_live;
    allocation->offset = (size_t)((const char *)memory - b->base);
    allocation->bytes = b->bytes;
    memcpy(allocation->label, b->label, sizeof b->label);
  }
  pthread_mutex_unlock(&lock);
}

void parka_pool_usage(const parka_allocator *allocator, int device, parka_memory_usage *usage) {
  pthread_mutex_lock(&lock);
  const pool *home = pool_of(allocator, device);
  *usage = home != nullptr ? home->usage : (parka_memory_usage){};
  pthread_mutex_unlock(&lock);
}
