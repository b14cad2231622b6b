/* What a back end gives the runtime. The front end has checked every argument. */
#ifndef PARKA_RUNTIME_BACKEND_H
#define PARKA_RUNTIME_BACKEND_H

#include <parka/host/work.h>
#include <parka/launch.h>
#include <parka/memory.h>
#include <stdatomic.h>

#include "data/sort_jobs.h"

/* One launch of one kernel. */
typedef struct parka_launch {
  const parka_impl_code *code;
  parka_impl_kernel_state *state;
  const void *arguments;
  parka_impl_output output;
  int64_t cells; /* or teams */
  parka_schedule schedule;
  int64_t chunk;
  parka_impl_box box;
  int64_t tile[PARKA_MAX_RANK];
  bool is_tiled;
  parka_team_policy teams; /* with an explicit size and lanes */
  void *pending;           /* the back end's own, from `launch` to `collect` */
} parka_launch;

/* A point in a queue's work. Each record of an event makes a new one. */
typedef struct parka_marker {
  const struct parka_backend *backend;
  int device;
  uint64_t queue_id, stamp;
  atomic_int references;
  void *native;        /* a GPU's event */
  atomic_llong moment; /* when the host reached it, in nanoseconds; 0 until then */
} parka_marker;

/* A kind of memory. Back ends that share one share its cache. */
typedef struct parka_allocator {
  parka_memory_kind kind;
  /* PARKA_ERROR_MEMORY makes the runtime empty its cache and try again. */
  parka_status (*allocate)(int device, size_t bytes, void **memory);
  void (*release)(int device, void *memory);
} parka_allocator;

typedef struct parka_backend {
  parka_status (*count_devices)(int *count);
  parka_status (*describe)(int device, parka_device_info *info);
  /* Fails if the device cannot run this code. nullptr on the host. */
  parka_status (*check_code)(int device, const parka_impl_code *code);

  const parka_allocator *memory, *pinned_memory;
  /* For memory that is not Parka's. nullptr on the host. */
  parka_memory_kind (*memory_kind)(parka_queue *queue, const void *memory);

  /* `stream` is null, or points to the user's stream. A failed `open` is still closed. */
  parka_status (*open)(parka_queue *queue, void *const *stream);
  void (*close)(parka_queue *queue);
  int (*concurrency)(const parka_queue *queue);
  parka_status (*team_limits)(parka_queue *queue, const parka_impl_code *code,
                              const parka_team_policy *policy, parka_team_limits *limits);

  /* These add work, and are called with the queue's lock held. */
  parka_status (*launch)(parka_queue *queue, parka_launch *launch);
  parka_status (*copy)(parka_queue *queue, void *to, const void *from, size_t bytes);
  parka_status (*memset)(parka_queue *queue, void *to, int byte, size_t bytes);
  parka_status (*sort)(parka_queue *queue, parka_sort_job *job);
  parka_status (*compact)(parka_queue *queue, parka_compact_job *job);
  parka_status (*call)(parka_queue *queue, void (*function)(void *), void *context);
  parka_status (*mark)(parka_queue *queue, parka_marker *marker);
  /* A host queue takes any marker; a GPU queue only its own back end's. */
  parka_status (*await)(parka_queue *queue, parka_marker *marker);
  parka_status (*begin_graph)(parka_queue *queue);
  parka_status (*end_graph)(parka_queue *queue, void **graph);
  parka_status (*replay)(parka_queue *queue, void *graph);

  /* These are called without it. */
  parka_status (*wait)(parka_queue *queue);
  parka_status (*query)(parka_queue *queue, bool *idle);
  /* Waits for a launch whose output says so, and delivers its result. */
  parka_status (*collect)(parka_queue *queue, parka_launch *launch);
  void (*destroy_graph)(void *graph);
  parka_status (*wait_marker)(parka_marker *marker);
  parka_status (*query_marker)(parka_marker *marker, bool *reached);
  parka_status (*elapsed)(const parka_marker *start, const parka_marker *stop, double *seconds);
  void (*destroy_marker)(parka_marker *marker);
} parka_backend;

extern const parka_backend parka_serial_backend, parka_openmp_backend, parka_cuda_backend,
    parka_hip_backend;

#endif
