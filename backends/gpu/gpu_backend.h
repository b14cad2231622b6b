/* The host side of the one GPU back end. It is compiled once for each vendor, against that
 * vendor's vendor.h. */
#ifndef PARKA_GPU_BACKEND_H
#define PARKA_GPU_BACKEND_H

#include <parka/gpu/plan.h>
#include <parka/reducer.h>

#include "runtime/queue.h"
#include "vendor.h"

/* One library may hold both vendors, so what these files share gets the vendor's prefix. */
#define gpu_await VENDOR_SYMBOL(await)
#define gpu_begin_graph VENDOR_SYMBOL(begin_graph)
#define gpu_call VENDOR_SYMBOL(call)
#define gpu_check_code VENDOR_SYMBOL(check_code)
#define gpu_close VENDOR_SYMBOL(close)
#define gpu_collect VENDOR_SYMBOL(collect)
#define gpu_compact VENDOR_SYMBOL(compact)
#define gpu_copy VENDOR_SYMBOL(copy)
#define gpu_count_devices VENDOR_SYMBOL(count_devices)
#define gpu_describe VENDOR_SYMBOL(describe)
#define gpu_destroy_graph VENDOR_SYMBOL(destroy_graph)
#define gpu_destroy_marker VENDOR_SYMBOL(destroy_marker)
#define gpu_device_memory VENDOR_SYMBOL(device_memory)
#define gpu_elapsed VENDOR_SYMBOL(elapsed)
#define gpu_end_graph VENDOR_SYMBOL(end_graph)
#define gpu_explain VENDOR_SYMBOL(explain)
#define gpu_facts_of VENDOR_SYMBOL(facts_of)
#define gpu_launch VENDOR_SYMBOL(launch)
#define gpu_mark VENDOR_SYMBOL(mark)
#define gpu_memory_kind VENDOR_SYMBOL(memory_kind)
#define gpu_memset VENDOR_SYMBOL(memset)
#define gpu_open VENDOR_SYMBOL(open)
#define gpu_pinned_memory VENDOR_SYMBOL(pinned_memory)
#define gpu_query VENDOR_SYMBOL(query)
#define gpu_query_marker VENDOR_SYMBOL(query_marker)
#define gpu_read_device VENDOR_SYMBOL(read_device)
#define gpu_replay VENDOR_SYMBOL(replay)
#define gpu_shape_launch VENDOR_SYMBOL(shape_launch)
#define gpu_sort VENDOR_SYMBOL(sort)
#define gpu_team_limits VENDOR_SYMBOL(team_limits)
#define gpu_wait VENDOR_SYMBOL(wait)
#define gpu_wait_for_notice VENDOR_SYMBOL(wait_for_notice)
#define gpu_wait_marker VENDOR_SYMBOL(wait_marker)

typedef PARKA_GPU(Error_t) gpu_error;
typedef PARKA_GPU(Stream_t) gpu_stream;

typedef struct gpu_device {
  int processors, wave, threads_per_processor, shared_per_block, shared_per_processor;
} gpu_device;

/* Pinned memory that takes a small result while the host waits for it. */
typedef struct gpu_mailbox {
  uint64_t words[PARKA_IMPL_NOTICE_BYTES(PARKA_MAX_VALUE_BYTES) / sizeof(uint64_t)];
  struct gpu_mailbox *next;
} gpu_mailbox;

/* Pinned memory through which a queue's work speaks to the host. */
typedef struct gpu_signals {
  parka_impl_failure failure;
  uint32_t last_fence;
} gpu_signals;

typedef struct gpu_queue {
  gpu_device device;
  gpu_stream stream;
  bool owns_stream;
  /* Asking about a stream while it is captured would spoil the graph. Meanwhile this event stands
   * for the work before the capture. The lock guards it. */
  PARKA_GPU(Event_t) before_capture;
  pthread_rwlock_t capture_lock;
  parka_impl_board *board;
  gpu_signals *signals;
  atomic_uint fences;
  pthread_mutex_t mailbox_lock;
  gpu_mailbox *spare_mailboxes;
} gpu_queue;

static inline gpu_queue *gpu_of(const parka_queue *queue) { return queue->state; }

/* What one kernel can do on one device. */
typedef struct parka_impl_gpu_facts {
  int device;
  int max_threads;      /* in a block */
  int resident_threads; /* on a processor, as far as registers allow */
  size_t static_shared, max_shared;
  parka_impl_gpu_starter *start;
  struct parka_impl_gpu_facts *next;
} gpu_facts;

/* A launch's grid, and what it needs besides. */
typedef struct gpu_shape {
  parka_impl_gpu_launch parameters;
  int64_t blocks;
  int threads;
  size_t shared_bytes, work_bytes;
} gpu_shape;

/* gpu_device.c */
/* States a failed call as the cause, and clears the vendor's record of it. */
parka_status gpu_explain(const char *call, gpu_error error);
static inline parka_status gpu_status(const char *call, gpu_error error) {
  return error == PARKA_GPU(Success) ? PARKA_SUCCESS : gpu_explain(call, error);
}

/* The status of a vendor call: GPU_CALL(Malloc, &memory, bytes). */
#define GPU_CALL(name, ...)                                                                        \
  gpu_status(PARKA_IMPL_STRING(PARKA_GPU(name)), PARKA_GPU(name)(__VA_ARGS__))

/* Makes `device` current, and sets `*outer` to the device that the thread goes back to afterwards.
 * A thread that had none keeps this one. */
static inline parka_status gpu_enter(int device, int *outer) {
  int current = *outer = device;
  PARKA_TRY(GPU_CALL(GetDevice, &current));
  if (current == device) return PARKA_SUCCESS;
  if (vendor_thread_has_device()) *outer = current;
  return GPU_CALL(SetDevice, device);
}

static inline void gpu_leave(int device, int outer) {
  if (outer != device) (void)PARKA_GPU(SetDevice)(outer);
}

/* Declares `status` as the value of `expression` with `device` current. */
#define GPU_ON_DEVICE(status, device, expression)                                                  \
  int status##_outer = 0;                                                                          \
  parka_status status = gpu_enter(device, &status##_outer);                                        \
  if (status == PARKA_SUCCESS) status = (expression);                                              \
  gpu_leave(device, status##_outer)

/* For what must happen even if the device cannot be made current, such as a release. */
#define GPU_TIDY_ON_DEVICE(device, expression)                                                     \
  int outer = 0;                                                                                   \
  (void)gpu_enter(device, &outer);                                                                 \
  (void)(expression);                                                                              \
  gpu_leave(device, outer)

extern const parka_allocator gpu_device_memory, gpu_pinned_memory;
parka_status gpu_count_devices(int *count);
parka_status gpu_read_device(int device, gpu_device *limits);
parka_status gpu_describe(int device, parka_device_info *info);
parka_memory_kind gpu_memory_kind(parka_queue *queue, const void *memory);

/* gpu_kernel.c */
parka_status gpu_facts_of(int device, const parka_impl_code *code, const gpu_facts **found);
parka_status gpu_check_code(int device, const parka_impl_code *code);

/* gpu_shape.c */
parka_status gpu_team_limits(parka_queue *queue, const parka_impl_code *code,
                             const parka_team_policy *policy, parka_team_limits *limits);
parka_status gpu_shape_launch(const gpu_device *device, const gpu_facts *facts,
                              const parka_launch *launch, gpu_shape *shape);

/* gpu_launch.c */
parka_status gpu_launch(parka_queue *queue, parka_launch *launch);
parka_status gpu_collect(parka_queue *queue, parka_launch *launch);

/* gpu_queue.c */
parka_status gpu_open(parka_queue *queue, void *const *stream);
void gpu_close(parka_queue *queue);
parka_status gpu_copy(parka_queue *queue, void *to, const void *from, size_t bytes);
parka_status gpu_memset(parka_queue *queue, void *to, int byte, size_t bytes);
parka_status gpu_call(parka_queue *queue, void (*function)(void *), void *context);
parka_status gpu_begin_graph(parka_queue *queue);
parka_status gpu_end_graph(parka_queue *queue, void **graph);
parka_status gpu_replay(parka_queue *queue, void *graph);
void gpu_destroy_graph(void *graph);

/* gpu_sort.c */
parka_status gpu_sort(parka_queue *queue, parka_sort_job *job);
parka_status gpu_compact(parka_queue *queue, parka_compact_job *job);

/* gpu_wait.c */
parka_status gpu_wait(parka_queue *queue);
/* Waits until a kernel has posted that many words. */
parka_status gpu_wait_for_notice(parka_queue *queue, const uint64_t *words, size_t count);
parka_status gpu_query(parka_queue *queue, bool *idle);
parka_status gpu_mark(parka_queue *queue, parka_marker *marker);
parka_status gpu_await(parka_queue *queue, parka_marker *marker);
parka_status gpu_wait_marker(parka_marker *marker);
parka_status gpu_query_marker(parka_marker *marker, bool *reached);
parka_status gpu_elapsed(const parka_marker *start, const parka_marker *stop, double *seconds);
void gpu_destroy_marker(parka_marker *marker);

#endif
