/* What the emulator's files share. */
#ifndef EMULATOR_INTERNAL_H
#define EMULATOR_INTERNAL_H

#include <emulator.h>
#include <emulator_kernel.h>
#include <pthread.h>
#include <stdatomic.h>

/* Two devices, with the limits of gfx90a. */
enum {
  DEVICES = 2,
  PAGE = 4096,
  SHARED_BYTES = 64 << 10,
  STATIC_SHARED_BYTES = 1 << 10, /* what every kernel is said to use */
  THREADS_PER_PROCESSOR = 2048,
  MAX_PARAMETER_BYTES = 4096
};
constexpr size_t DEVICE_BYTES = (size_t)4 << 30;

#define RETURN_ON_ERROR(expression)                                                                \
  do {                                                                                             \
    const hipError_t error_ = (expression);                                                        \
    if (error_ != hipSuccess) return remember(error_);                                             \
  } while (0)
#define REQUIRE(condition, error) RETURN_ON_ERROR((condition) ? hipSuccess : (error))

static inline size_t round_up(size_t bytes, size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

/* device.c */
extern thread_local int current_device;
extern thread_local bool is_in_callback;
extern atomic_llong live_objects;
extern uint64_t seed;

/* Starts every call. */
hipError_t enter(const char *call);
/* Keeps an error for hipGetLastError, and returns it. */
hipError_t remember(hipError_t error);
/* A device keeps its first fault for good. */
void set_fault(int device, hipError_t error, const char *description);
hipError_t fault_of(int device);
/* Ends the process if the emulator's own resources run out. */
void insist(bool holds, const char *what);
void *allocate_zeros(size_t bytes);

/* memory.c */
/* Fresh pages, followed by one that faults. nullptr if there is no room. */
char *map_guarded(size_t bytes);

/* stream.c */
/* One item of a stream or a graph. Its data follow it. */
typedef struct task {
  void (*run)(void *data, int device);
  bool survives_faults;
  size_t bytes;
  struct task *next;
  alignas(64) char data[];
} task;

typedef struct task_list {
  task *first, *last;
} task_list;

struct emulator_graph {
  task_list tasks;
  int device;
};

struct emulator_stream {
  int device;
  task_list tasks; /* the first stays listed while it runs */
  uint64_t added, done;
  hipGraph_t capture;
  bool is_closing;
  pthread_t thread;
  pthread_cond_t has_work;
  struct emulator_stream *next;
};

/* The lock guards every stream and event, and any of them getting further signals `progress`. */
extern pthread_mutex_t stream_lock;
extern pthread_cond_t progress;

task *new_task(void (*run)(void *, int), const void *data, size_t bytes);
void append(task_list *list, task *item);
/* Replaces nullptr with the current device's default stream. Fails if the device has faulted. */
hipError_t resolve(hipStream_t *stream);
/* Gives the task to the stream, or to the graph that it is capturing. */
void submit(hipStream_t stream, task *item);
hipError_t drain(hipStream_t stream);
void drain_device(int device);

/* block.c */
typedef struct grid {
  const emulator_kernel *kernel;
  void *parameters[EMULATOR_PARAMETERS];
  int device;
  unsigned blocks, threads;
  size_t shared_bytes;
  /* The k-th block to start is number (offset + k * stride) % blocks. */
  uint64_t offset, stride;
  atomic_ullong started;
} grid;

/* Runs blocks on the calling thread until all have been started, or the device faults. */
void run_blocks(grid *work);

/* SplitMix64. */
static inline uint64_t next_random(uint64_t *state) {
  uint64_t bits = *state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

#endif
