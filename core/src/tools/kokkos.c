/* Drives a Kokkos Tools library, named by $KOKKOS_TOOLS_LIBS, through its C interface. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/memory.h"
#include "runtime/pool.h"
#include "runtime/settings.h"
#include "tools/symbol.h"
#include "tools/tool.h"

enum { INTERFACE_VERSION = 20240906 };

/* The interface fixes the layout of these three. */
typedef struct space_handle {
  char name[64];
} space_handle;

typedef struct tool_settings {
  bool wants_fences;
  bool reserved[255];
} tool_settings;

typedef struct tool_actions {
  void (*fence)(uint32_t device);
  void (*reserved[31])(void);
} tool_actions;

typedef struct bracket {
  void (*begin)(const char *name, uint32_t device, uint64_t *id);
  void (*end)(uint64_t id);
} bracket;

typedef void memory_callback(space_handle space, const char *label, const void *memory,
                             uint64_t bytes);

static struct callbacks {
  bracket parallel_for, parallel_reduce, parallel_scan, fence;
  void (*push_region)(const char *name);
  void (*pop_region)(void);
  void (*begin_copy)(space_handle to_space, const char *to_label, const void *to,
                     space_handle from_space, const char *from_label, const void *from,
                     uint64_t bytes);
  void (*end_copy)(void);
  memory_callback *allocate, *deallocate;
  void (*finalize)(void);
} library;

static tool_settings settings = {.wants_fences = true};

/* The libraries are not written for calls from several threads at once. One may also call exit. */
static pthread_mutex_t lock;
static bool is_finalized;

#define CALL(callback, ...)                                                                        \
  do {                                                                                             \
    pthread_mutex_lock(&lock);                                                                     \
    if ((callback) != nullptr && !is_finalized) (callback)(__VA_ARGS__);                           \
    pthread_mutex_unlock(&lock);                                                                   \
  } while (0)

/* The kind of device in 8 bits, its number in 7, and the queue in 17. Kokkos numbers the kinds as
 * Parka does its spaces. */
static uint32_t device_id(const parka_queue *queue) {
  if (queue == nullptr) return 0;
  return (uint32_t)queue->place.space << 24 | ((uint32_t)queue->place.device & 0x7F) << 17 |
         (uint32_t)(queue->id & 0x1FFFF);
}

static space_handle handle_of(parka_space space, parka_memory_kind kind) {
  /* A host queue may free or copy what a GPU's queue allocated. */
  static _Atomic parka_space gpu = PARKA_CUDA;
  if (parka_space_is_gpu(space)) gpu = space;
  space_handle handle = {"Host"};
  if (kind != PARKA_MEMORY_HOST)
    (void)snprintf(handle.name, sizeof handle.name, "%s%s", gpu == PARKA_HIP ? "HIP" : "Cuda",
                   kind == PARKA_MEMORY_PINNED ? "HostPinned" : "");
  return handle;
}

/* nullptr for copies and regions, which have callbacks of their own. */
static const bracket *bracket_of(const parka_activity *activity) {
  switch (activity->kind) {
  case PARKA_ACTIVITY_COPY:
  case PARKA_ACTIVITY_REGION: return nullptr;
  case PARKA_ACTIVITY_WAIT: return &library.fence;
  case PARKA_ACTIVITY_KERNEL: break;
  default: return &library.parallel_for;
  }
  if (activity->code == nullptr) return &library.parallel_for;
  switch (activity->code->signature.pattern) {
  case PARKA_IMPL_REDUCE:
  case PARKA_IMPL_REDUCE_ARRAY: return &library.parallel_reduce;
  case PARKA_IMPL_SCAN: return &library.parallel_scan;
  default: return &library.parallel_for;
  }
}

/* Most tools time an activity on the host, and so need the device idle on both sides of it. */
static void fence_for(const parka_span *span) {
  if (!settings.wants_fences || !parka_tools_on()) return;
  if (span->activity.kind == PARKA_ACTIVITY_REGION) parka_drain_queues();
  if (parka_is_queued(span->activity.kind) && span->queue->is_async) (void)parka_drain(span->queue);
}

static const char *label_of(const void *memory, parka_allocation *found) {
  parka_pool_find(memory, found);
  return found->allocator != nullptr ? found->label : "unlabelled";
}

static void begin_copy(parka_queue *queue, const parka_activity *copy) {
  parka_allocation to;
  parka_allocation from;
  const space_handle to_space = handle_of(queue->place.space, parka_kind_of(queue, copy->to));
  const space_handle from_space = handle_of(queue->place.space, parka_kind_of(queue, copy->from));
  CALL(library.begin_copy, to_space, label_of(copy->to, &to), copy->to, from_space,
       label_of(copy->from, &from), copy->from, copy->bytes);
}

static void begin(parka_span *span) {
  const bracket *pair = bracket_of(&span->activity);
  fence_for(span);
  if (pair != nullptr)
    CALL(pair->begin, span->activity.name, device_id(span->queue), &span->kokkos_id);
  else if (span->activity.kind == PARKA_ACTIVITY_COPY)
    begin_copy(span->queue, &span->activity);
  else
    CALL(library.push_region, span->activity.name);
}

static void end(parka_span *span) {
  const bracket *pair = bracket_of(&span->activity);
  fence_for(span);
  if (pair != nullptr)
    CALL(pair->end, span->kokkos_id);
  else
    CALL(span->activity.kind == PARKA_ACTIVITY_COPY ? library.end_copy : library.pop_region, );
}

static void memory(const parka_memory_change *change) {
  CALL(change->is_free ? library.deallocate : library.allocate,
       handle_of(change->space, change->kind), change->label, change->memory, change->bytes);
}

static void finish(void) {
  pthread_mutex_lock(&lock);
  /* After an error regions may be open, which some tools answer by aborting. */
  if (library.finalize != nullptr && !parka_is_exiting_on_error()) library.finalize();
  is_finalized = true;
  pthread_mutex_unlock(&lock);
}

static void fence_for_tool([[maybe_unused]] uint32_t device) { parka_drain_queues(); }

#define FIND(pointer, name) PARKA_FIND_FUNCTION(pointer, handle, "kokkosp_" name)
#define FIND_BRACKET(name)                                                                         \
  FIND(library.name.begin, "begin_" #name);                                                        \
  FIND(library.name.end, "end_" #name)

static void initialize(void *handle) {
  FIND_BRACKET(parallel_for);
  FIND_BRACKET(parallel_reduce);
  FIND_BRACKET(parallel_scan);
  FIND_BRACKET(fence);
  FIND(library.push_region, "push_profile_region");
  FIND(library.pop_region, "pop_profile_region");
  FIND(library.begin_copy, "begin_deep_copy");
  FIND(library.end_copy, "end_deep_copy");
  FIND(library.allocate, "allocate_data");
  FIND(library.deallocate, "deallocate_data");
  FIND(library.finalize, "finalize_library");

  pthread_mutexattr_t recursive;
  pthread_mutexattr_init(&recursive);
  pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
  pthread_mutex_init(&lock, &recursive);
  pthread_mutexattr_destroy(&recursive);

  void (*init)(int sequence, uint64_t version, uint32_t devices, void *device_list) = nullptr;
  void (*request_settings)(uint32_t count, tool_settings *asked) = nullptr;
  void (*provide_actions)(uint32_t count, tool_actions actions) = nullptr;
  if (FIND(init, "init_library") != nullptr) init(0, INTERFACE_VERSION, 0, nullptr);
  if (FIND(request_settings, "request_tool_settings") != nullptr) request_settings(1, &settings);
  if (FIND(provide_actions, "provide_tool_programming_interface") != nullptr)
    provide_actions(1, (tool_actions){.fence = fence_for_tool});
}

parka_status parka_start_kokkos(const parka_tool **tool) {
  static const parka_tool driver = {.begin = begin, .end = end, .memory = memory, .finish = finish};
  const char *list = parka_setting("KOKKOS_TOOLS_LIBS");
  if (list == nullptr || list[0] == ';') return PARKA_SUCCESS;
  /* The first library of a list loads the next itself. */
  char *first = strndup(list, strcspn(list, ";"));
  if (first == nullptr) return PARKA_NO_HOST_MEMORY;
  void *handle = dlopen(first, RTLD_NOW | RTLD_GLOBAL);
  free(first);
  if (handle == nullptr)
    return parka_fail(PARKA_ERROR_SYSTEM, "KOKKOS_TOOLS_LIBS: cannot load %s", dlerror());
  initialize(handle);
  *tool = &driver;
  return PARKA_SUCCESS;
}
