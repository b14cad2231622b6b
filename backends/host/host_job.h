/* A job: one pass of a launch, cut into units that host threads share. */
#ifndef PARKA_HOST_JOB_H
#define PARKA_HOST_JOB_H

#include "host_backend.h"

typedef struct parka_job {
  parka_queue *queue;
  const parka_launch *launch;
  /* The next three are the launch's, which is slow to reach from other cores. */
  const parka_impl_code *code;
  const void *arguments;
  parka_schedule schedule;
  int threads;          /* the most that may run it */
  parka_impl_work work; /* what all its calls of the kernel's code have in common */
  size_t chunk_bytes;   /* of the values of one chunk */
  int64_t cells;
  int64_t unit;  /* cells in a unit */
  int64_t grain; /* units that a thread takes at a time under a dynamic schedule; 0 is automatic */
  /* Runs cells [first, last), which start a unit, as `thread` of `threads`. */
  void (*run)(const struct parka_job *job, int thread, int threads, int64_t first, int64_t last);
  void *context;
} parka_job;

/* Runs a job on the calling thread if the kernel's measured cost says that a fork would not pay,
 * and otherwise on all its threads. */
void parka_run_job(const parka_job *job);

/* The two halves of that, for a pattern that needs `forks` forks on many threads. The first returns
 * how many cells it ran in order on the calling thread: all, none, or some whole units. */
int64_t parka_run_cheap_part(const parka_job *job, int forks);
void parka_fork_rest(const parka_job *job, int64_t first_cell, int forks);

/* host_fork.c: runs a job on all its threads, from a cell that starts a unit. The second form
 * returns the ticks of the longest share. */
void parka_fork_job(const parka_job *job, int64_t first_cell);
int64_t parka_time_fork(const parka_job *job, int64_t first_cell);

/* For a new queue, which frees them. */
parka_status parka_make_fork_states(parka_host_queue *host);

/* What a fork is taken to cost until one has been timed. */
enum { PARKA_USUAL_FORK_TICKS = 10000 };

/* An alignment that is enough for the kernel's arguments, as a type's alignment divides its size.
 */
static inline size_t parka_argument_alignment(const parka_impl_code *code) {
  const size_t bytes = code->signature.argument_bytes;
  return bytes & (0 - bytes);
}

/* Calls the kernel's code. */
static inline void parka_run_work(const parka_job *job, const parka_impl_work *work) {
  job->code->host->run(job->arguments, work, work->values);
}

/* The cells [first, last) of the job's work, with `values` at the first one's chunk if it has any.
 */
static inline parka_impl_work parka_work_for(const parka_job *job, int64_t first, int64_t last) {
  parka_impl_work work = job->work;
  work.first = first;
  work.last = last;
  if (work.chunk > 0 && first > 0)
    work.values = (char *)work.values + (size_t)(first / work.chunk) * job->chunk_bytes;
  return work;
}

/* host_patterns.c */
parka_status parka_run_launch(parka_queue *queue, const parka_launch *launch);

/* host_teams.c: runs a job whose cells are teams. */
parka_status parka_run_teams(parka_job *job, size_t value_bytes, void **values);

#endif
