/* Sharing a job among threads. */
#include <parka/host/team.h>
#include <stdlib.h>
#include <string.h>

#include "host_job.h"
#include "runtime/check.h"
#include "runtime/numbers.h"

enum { FORK_STATES = 16, QUICK_LAUNCH_TICKS = 150000 };

/* All that the threads of a fork read. Fetching a line that the caller has just written costs them
 * as much as thousands of cheap iterations. So it lies in one place, which a kernel keeps from
 * launch to launch, and only the words that differ are written. */
typedef struct parka_fork_state {
  alignas(PARKA_CACHE_LINE) struct fork_order {
    parka_job job;
    int64_t first_unit, units;
    parka_running_work running;
    int64_t is_timed;
  } order;
  parka_impl_box box;
  alignas(PARKA_CACHE_LINE) char arguments[8 * PARKA_CACHE_LINE]; /* if they fit */
  _Atomic int64_t next_unit;
  _Atomic int64_t longest_share; /* in ticks */
  int64_t last_start;
} fork_state;

parka_status parka_make_fork_states(parka_host_queue *host) {
  host->forks = aligned_alloc(PARKA_CACHE_LINE, FORK_STATES * sizeof *host->forks);
  if (host->forks == nullptr) return PARKA_NO_HOST_MEMORY;
  memset(host->forks, 0, FORK_STATES * sizeof *host->forks);
  return PARKA_SUCCESS;
}

/* Only a quick succession of launches gains from comparing. Under Valgrind there is none, so it
 * does not see padding being compared. */
static void update(void *to, const void *from, size_t bytes, bool compares) {
  size_t at = 0;
  for (; compares && at + sizeof(int64_t) <= bytes; at += sizeof(int64_t))
    if (memcmp((char *)to + at, (const char *)from + at, sizeof(int64_t)) != 0)
      memcpy((char *)to + at, (const char *)from + at, sizeof(int64_t));
  memcpy((char *)to + at, (const char *)from + at, bytes - at);
}

static fork_state *prepare_fork(const parka_job *job, int64_t first_cell, bool is_timed) {
  const uint64_t hash = ((uintptr_t)job->code + job->work.pass) * UINT64_C(0x9E3779B97F4A7C15);
  fork_state *fork = &parka_host_of(job->queue)->forks[(hash >> 32) % FORK_STATES];
  const int64_t start = parka_ticks();
  const bool is_quick = start - fork->last_start < QUICK_LAUNCH_TICKS;
  fork->last_start = start;

  struct fork_order order = {*job, first_cell / job->unit, parka_pieces(job->cells, job->unit),
                             parka_running, is_timed};
  const parka_impl_signature *signature = &job->code->signature;
  const size_t axis_bytes = (size_t)signature->rank * sizeof(int64_t);
  update(fork->box.begin, job->work.box->begin, axis_bytes, is_quick);
  update(fork->box.extent, job->work.box->extent, axis_bytes, is_quick);
  order.job.work.box = &fork->box;
  const size_t bytes = signature->argument_bytes;
  if (bytes <= sizeof fork->arguments && parka_argument_alignment(job->code) <= PARKA_CACHE_LINE) {
    update(fork->arguments, job->arguments, bytes, is_quick);
    order.job.arguments = fork->arguments;
  }
  update(&fork->order, &order, sizeof order, is_quick);
  fork->next_unit = order.first_unit;
  fork->longest_share = 0;
  return fork;
}

static void run_units(const parka_job *job, int thread, int threads, int64_t first, int64_t last) {
  if (first < last)
    job->run(job, thread, threads, first * job->unit, parka_least(last * job->unit, job->cells));
}

static void run_share(void *context, int thread, int threads) {
  fork_state *fork = context;
  /* Lines that did change would otherwise arrive one after another. */
  for (size_t at = 0; at <= offsetof(fork_state, arguments); at += PARKA_CACHE_LINE)
    __builtin_prefetch((const char *)fork + at);
  const parka_job *job = &fork->order.job;
  const int64_t units = fork->order.units;
  const parka_running_work outer = parka_running;
  parka_running = fork->order.running;
  const int64_t start = fork->order.is_timed ? parka_ticks() : 0;
  if (job->schedule == PARKA_DYNAMIC) {
    const int64_t automatic = parka_most(1, units / ((int64_t)threads * 64));
    const int64_t grain = job->grain > 0 ? parka_least(job->grain, units) : automatic;
    for (int64_t first = 0; (first = atomic_fetch_add(&fork->next_unit, grain)) < units;)
      run_units(job, thread, threads, first, parka_least(first + grain, units));
  } else {
    const parka_impl_share share = parka_impl_split(fork->order.first_unit, units, thread, threads);
    run_units(job, thread, threads, share.begin, share.end);
  }
  if (fork->order.is_timed) {
    const int64_t spent = parka_ticks() - start;
    for (int64_t longest = fork->longest_share; longest < spent;)
      if (atomic_compare_exchange_weak(&fork->longest_share, &longest, spent)) break;
  }
  parka_running = outer;
}

static int64_t fork_from(const parka_job *job, int64_t first_cell, bool is_timed) {
  fork_state *fork = prepare_fork(job, first_cell, is_timed);
  parka_host_queue *host = parka_host_of(job->queue);
  /* Always the same number: OpenMP runtimes end the threads that a smaller team leaves over. */
  host->threads->fork(job->threads, run_share, fork);
  if (host->fork_ticks == 0) host->fork_ticks = PARKA_USUAL_FORK_TICKS;
  return fork->longest_share;
}

void parka_fork_job(const parka_job *job, int64_t first_cell) { fork_from(job, first_cell, false); }

int64_t parka_time_fork(const parka_job *job, int64_t first_cell) {
  return fork_from(job, first_cell, true);
}
