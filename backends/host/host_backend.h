/* What Serial and OpenMP share: everything but the way they start threads. */
#ifndef PARKA_HOST_BACKEND_H
#define PARKA_HOST_BACKEND_H

#include "data/sort.h"
#include "runtime/queue.h"

typedef void parka_thread_function(void *context, int thread, int threads);

typedef struct parka_host_threads {
  /* How many threads the queue's next launch may have. */
  int (*available)(const parka_queue *queue);
  int (*max_team_size)(void);
  /* Calls `function` on up to `threads` threads at once, and waits for them. */
  void (*fork)(int threads, parka_thread_function *function, void *context);
} parka_host_threads;

typedef struct parka_task_list {
  struct parka_task *first, *last;
  char *block; /* that the last task lies in */
  size_t used;
} parka_task_list;

typedef struct parka_host_queue {
  const parka_host_threads *threads;
  int thread_limit;   /* of this process, or of the thread that made an async queue */
  int64_t fork_ticks; /* what a fork costs; 0 before the first */
  struct parka_fork_state *forks;
  parka_impl_failure failure;
  parka_task_list recorded;
  struct parka_worker *worker; /* nullptr unless the queue is async */
} parka_host_queue;

static inline parka_host_queue *parka_host_of(const parka_queue *queue) { return queue->state; }

constexpr size_t PARKA_HOST_MAX_SCRATCH = (size_t)16 << 20;

/* host_device.c */
extern const parka_allocator parka_host_allocator;
parka_status parka_host_count_devices(int *count);
parka_status parka_host_describe(int processors, int max_team_size, parka_device_info *info);

/* host_queue.c */
parka_status parka_host_open(parka_queue *queue, const parka_host_threads *threads, int limit);
void parka_host_close(parka_queue *queue);
int parka_host_concurrency(const parka_queue *queue);
parka_status parka_host_launch(parka_queue *queue, parka_launch *launch);
parka_status parka_host_copy(parka_queue *queue, void *to, const void *from, size_t bytes);
parka_status parka_host_memset(parka_queue *queue, void *to, int byte, size_t bytes);
parka_status parka_host_call(parka_queue *queue, void (*function)(void *), void *context);
parka_status parka_host_mark(parka_queue *queue, parka_marker *marker);
parka_status parka_host_await(parka_queue *queue, parka_marker *marker);
parka_status parka_host_begin_graph(parka_queue *queue);
parka_status parka_host_end_graph(parka_queue *queue, void **graph);
parka_status parka_host_replay(parka_queue *queue, void *graph);
parka_status parka_host_wait(parka_queue *queue);
parka_status parka_host_query(parka_queue *queue, bool *idle);
parka_status parka_host_collect(parka_queue *queue, parka_launch *launch);
void parka_host_destroy_graph(void *graph);

/* host_marker.c */
void parka_host_reach_marker(parka_marker *marker);
parka_status parka_host_wait_marker(parka_marker *marker);
parka_status parka_host_query_marker(parka_marker *marker, bool *reached);
parka_status parka_host_elapsed(const parka_marker *start, const parka_marker *stop,
                                double *seconds);

/* host_teams.c */
parka_status parka_host_team_limits(parka_queue *queue, const parka_impl_code *code,
                                    const parka_team_policy *policy, parka_team_limits *limits);

/* The members of a parka_backend that do not depend on the threads. */
#define PARKA_HOST_BACKEND                                                                         \
  .count_devices = parka_host_count_devices, .memory = &parka_host_allocator,                      \
  .pinned_memory = &parka_host_allocator, .concurrency = parka_host_concurrency,                   \
  .team_limits = parka_host_team_limits, .launch = parka_host_launch, .copy = parka_host_copy,     \
  .memset = parka_host_memset, .call = parka_host_call, .mark = parka_host_mark,                   \
  .await = parka_host_await, .begin_graph = parka_host_begin_graph,                                \
  .end_graph = parka_host_end_graph, .replay = parka_host_replay, .wait = parka_host_wait,         \
  .query = parka_host_query, .collect = parka_host_collect,                                        \
  .destroy_graph = parka_host_destroy_graph, .wait_marker = parka_host_wait_marker,                \
  .query_marker = parka_host_query_marker, .elapsed = parka_host_elapsed, .sort = parka_host_sort, \
  .compact = parka_host_compact

#endif
