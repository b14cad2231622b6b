/* Sharing a job among threads, and deciding whether to. No result depends on either. */
#include "host_job.h"

#include <parka/host/team.h>

#include "runtime/check.h"
#include "runtime/numbers.h"

/* Ticks are about a processor cycle long. */
enum {
  FORK_TICKS = 8000,  /* work shorter than this ends sooner on one thread */
  CLOCK_TICKS = 200,  /* what timing and entering a kernel cost, with no work at all */
  PROBE_SHARE = 16,   /* a job that is thought cheap shows it on this part of its units first */
  RETRY_PERIOD = 1024 /* forks between the later looks at whether forking still pays */
};

/* No iteration is cheaper, so a large job forks whatever a small one seemed to cost. */
#define LEAST_TICKS_PER_CELL 0.03F

static int64_t ticks(void) {
#ifdef __x86_64__
  return (int64_t)__builtin_ia32_rdtsc();
#else
  return 3 * parka_nanoseconds();
#endif
}

typedef struct fork_state {
  const parka_job *job;
  int64_t first_unit, units;
  parka_running_work running;
  bool is_timed;
  _Alignas(64) _Atomic int64_t next_unit;
  atomic_bool was_slow; /* some thread's share was worth a fork */
} fork_state;

static void run_units(const parka_job *job, int thread, int threads, int64_t first, int64_t last) {
  if (first < last)
    job->run(job, thread, threads, first * job->unit, parka_least(last * job->unit, job->cells));
}

static void run_share(void *context, int thread, int threads) {
  fork_state *fork = context;
  const parka_job *job = fork->job;
  const parka_running_work outer = parka_running;
  parka_running = fork->running;
  const int64_t start = fork->is_timed ? ticks() : 0;
  if (job->launch->schedule == PARKA_DYNAMIC) {
    const int64_t automatic = parka_most(1, fork->units / ((int64_t)threads * 64));
    const int64_t grain = job->grain > 0 ? parka_least(job->grain, fork->units) : automatic;
    for (int64_t first = 0; (first = atomic_fetch_add(&fork->next_unit, grain)) < fork->units;)
      run_units(job, thread, threads, first, parka_least(first + grain, fork->units));
  } else {
    const parka_impl_share share = parka_impl_split(fork->first_unit, fork->units, thread, threads);
    run_units(job, thread, threads, share.begin, share.end);
  }
  if (fork->is_timed && ticks() - start > FORK_TICKS / 2) fork->was_slow = true;
  parka_running = outer;
}

/* Returns whether some thread had enough to do, if asked to time them. */
static bool fork_from(const parka_job *job, int64_t first_unit, int64_t units, bool is_timed) {
  fork_state fork = {job, first_unit, units, parka_running, is_timed, first_unit, false};
  /* Always the same number: OpenMP runtimes end the threads that a smaller team leaves over. */
  parka_host_of(job->queue)->threads->fork(job->threads, run_share, &fork);
  return fork.was_slow;
}

void parka_fork_job(const parka_job *job) {
  fork_from(job, 0, parka_pieces(job->cells, job->unit), false);
}

static void set_cost(parka_impl_kernel_state *state, int64_t spent, int64_t cells) {
  float cost = (float)(spent - CLOCK_TICKS) / (float)cells;
  if (cost < LEAST_TICKS_PER_CELL) cost = LEAST_TICKS_PER_CELL;
  __atomic_store(&state->ticks_per_cell, &cost, __ATOMIC_RELAXED);
}

/* The cost may have jumped with the arguments, so the rest still forks if the first part is slow.
 */
static void try_alone(const parka_job *job, int64_t units) {
  parka_impl_kernel_state *state = job->launch->state;
  const int64_t probe = parka_pieces(units, PROBE_SHARE);
  const int64_t start = ticks();
  run_units(job, 0, 1, 0, probe);
  const int64_t probed = ticks() - start;
  if (probed > FORK_TICKS / 2) {
    set_cost(state, probed, probe * job->unit);
    fork_from(job, probe, units, false);
    return;
  }
  run_units(job, 0, 1, probe, units);
  const int64_t spent = ticks() - start;
  set_cost(state, spent, job->cells);
  if (spent < FORK_TICKS) __atomic_store_n(&state->forks, 0U, __ATOMIC_RELAXED);
}

void parka_run_job(const parka_job *job) {
  if (job->cells == 0) return;
  if (job->threads == 1 || job->cells <= job->unit) {
    job->run(job, 0, 1, 0, job->cells);
    return;
  }
  const int64_t units = parka_pieces(job->cells, job->unit);
  parka_impl_kernel_state *state = job->launch->state;
  float cost = 0;
  __atomic_load(&state->ticks_per_cell, &cost, __ATOMIC_RELAXED);
  if (cost > 0 && cost * (float)job->cells < FORK_TICKS) {
    try_alone(job, units);
    return;
  }
  /* Times from a fork are inflated by cold caches. They only decide whether to try alone again. */
  const unsigned forks = __atomic_add_fetch(&state->forks, 1U, __ATOMIC_RELAXED);
  const bool is_timed = parka_is_power_of_two(forks) || forks % RETRY_PERIOD == 0;
  if (!fork_from(job, 0, units, is_timed) && is_timed) set_cost(state, FORK_TICKS / 2, job->cells);
}
