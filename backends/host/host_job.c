/* Deciding whether a job is worth sharing among threads. No result depends on it.
 *
 * Each kernel remembers how many cells it runs in the time of a fork, and each queue how long a
 * fork takes. Forks are timed now and then, and short ones send the kernel back to one thread. */
#include "host_job.h"

#include <string.h>

#include "runtime/numbers.h"

enum {
  LEAST_FORK_TICKS = 4000,
  MOST_FORK_TICKS = 64000,
  FIRST_FORK_TICKS = 500000,    /* that one also starts the threads */
  FIRST_LAUNCH_CELLS = 1 << 16, /* a larger job is worth starting them for */
  PROBE_SHARE = 16,   /* a job that is thought cheap shows it on this part of its units first */
  RETRY_PERIOD = 1021 /* forks between the later timings; a prime, so that no cycle hides from it */
};

/* Threads may launch one kernel on several queues at once, and then any of their hints will do. */
#define RECALL(state, member) __atomic_load_n(&(state)->member, __ATOMIC_RELAXED)
#define REMEMBER(state, member, value) __atomic_store_n(&(state)->member, value, __ATOMIC_RELAXED)

/* Work shorter than this ends sooner on one thread than after `forks` forks. */
static int64_t break_even(const parka_job *job, int forks) {
  const int64_t known = parka_host_of(job->queue)->fork_ticks;
  const int64_t all = forks * (known > 0 ? known : PARKA_USUAL_FORK_TICKS);
  return all + all / job->threads;
}

void parka_fork_rest(const parka_job *job, int64_t first_cell, int forks) {
  parka_impl_kernel_state *state = job->launch->state;
  const unsigned count = RECALL(state, forks) + 1;
  REMEMBER(state, forks, count);
  if (!parka_is_power_of_two(count) && count % RETRY_PERIOD != 0) {
    parka_fork_job(job, first_cell);
    return;
  }
  const int64_t start = parka_ticks();
  const int64_t longest = parka_time_fork(job, first_cell);
  /* The estimate rises slowly, as a thread that lost its core makes one fork look very long. */
  int64_t *estimate = &parka_host_of(job->queue)->fork_ticks;
  const int64_t error = parka_ticks() - start - longest - *estimate;
  const int64_t step = parka_least(error / 2, *estimate / 8);
  *estimate = parka_clamp(*estimate + step, LEAST_FORK_TICKS, MOST_FORK_TICKS);
  /* Shares are slowed by cold caches, so they only decide whether one thread gets another try. */
  if (first_cell == 0 && longest < break_even(job, forks) / 2) {
    REMEMBER(state, alone_cells, job->cells);
    REMEMBER(state, was_slow, false);
  }
}

/* One slow launch proves nothing: after a fork, the data is in the other cores' caches. */
static void learn(const parka_job *job, int64_t done, int64_t spent, int64_t limit) {
  parka_impl_kernel_state *state = job->launch->state;
  const int64_t known = RECALL(state, alone_cells);
  const bool was_slow = RECALL(state, was_slow);
  if (done < job->cells || (spent > limit && was_slow)) {
    const double fitting = (double)done * (double)limit / (double)spent;
    REMEMBER(state, alone_cells, parka_least((int64_t)fitting, job->cells - 1));
  } else if (spent > limit) {
    REMEMBER(state, was_slow, true);
  } else if (2 * job->cells > known) {
    if (was_slow) REMEMBER(state, was_slow, false);
    if (job->cells == known) REMEMBER(state, forks, 0U);
    if (spent < limit / 2) REMEMBER(state, alone_cells, 2 * job->cells);
  }
}

/* Only a hint: two launches may share one. */
static uint64_t digest_of(const parka_job *job) {
  const char *arguments = job->arguments;
  const size_t bytes = job->code->signature.argument_bytes;
  uint64_t digest = (uint64_t)job->cells;
  for (size_t at = 0; at + sizeof(uint32_t) <= bytes; at += sizeof(uint32_t)) {
    uint32_t word = 0;
    memcpy(&word, arguments + at, sizeof word);
    digest = 33 * digest + word;
  }
  return digest;
}

/* The cost may have jumped with the arguments, so the rest still forks if the first part is slow.
 */
static int64_t try_alone(const parka_job *job, int64_t limit) {
  parka_impl_kernel_state *state = job->launch->state;
  const int64_t start = parka_ticks();
  const bool is_in_tight_loop = start - RECALL(state, last_start) < limit / 2;
  REMEMBER(state, last_start, start);
  const uint64_t digest = digest_of(job);
  /* The same launch was quick a moment ago. */
  if (is_in_tight_loop && digest == RECALL(state, last_digest)) {
    job->run(job, 0, 1, 0, job->cells);
    return job->cells;
  }
  REMEMBER(state, last_digest, digest);
  int64_t done = parka_pieces(job->cells, job->unit * PROBE_SHARE) * job->unit;
  job->run(job, 0, 1, 0, done);
  if (parka_ticks() - start <= limit / 2) {
    job->run(job, 0, 1, done, job->cells);
    done = job->cells;
    /* The clock can cost more than the job, and the next launch will show if this one was slow. */
    if (is_in_tight_loop) return done;
  }
  learn(job, done, parka_most(1, parka_ticks() - start), limit);
  return done;
}

/* Runs ever larger pieces, for as long as that is quicker than starting the threads. */
static int64_t try_before_threads_start(const parka_job *job) {
  const int64_t start = parka_ticks();
  for (int64_t done = 0, piece = job->unit; done < job->cells; piece *= PROBE_SHARE) {
    const int64_t last = parka_least(done + piece, job->cells);
    job->run(job, 0, 1, done, last);
    done = last;
    if (parka_ticks() - start > FIRST_FORK_TICKS / 2) return done;
  }
  REMEMBER(job->launch->state, alone_cells, job->cells);
  return job->cells;
}

int64_t parka_run_cheap_part(const parka_job *job, int forks) {
  if (job->threads == 1 || job->cells <= job->unit) {
    if (job->cells > 0) job->run(job, 0, 1, 0, job->cells);
    return job->cells;
  }
  const int64_t known = RECALL(job->launch->state, alone_cells);
  if (job->cells <= known) return try_alone(job, break_even(job, forks));
  /* With fewer units, the first alone could take a good part of the time of a forked launch. */
  const bool has_many_units = job->cells / PROBE_SHARE / job->threads >= job->unit;
  const bool is_first = known == 0 && parka_host_of(job->queue)->fork_ticks == 0;
  return is_first && has_many_units && job->cells <= FIRST_LAUNCH_CELLS
             ? try_before_threads_start(job)
             : 0;
}

void parka_run_job(const parka_job *job) {
  const int64_t done = parka_run_cheap_part(job, 1);
  if (done < job->cells) parka_fork_rest(job, done, 1);
}
