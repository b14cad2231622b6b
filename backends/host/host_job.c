/* Sharing a job among threads, and deciding whether to. No result depends on either.
 *
 * Each kernel remembers how many cells it runs in the time of a fork, and each queue how long a
 * fork takes. Forks are timed now and then, and short ones send the kernel back to one thread. */
#include "host_job.h"

#include <parka/host/team.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/check.h"
#include "runtime/numbers.h"

/* Ticks are about a processor cycle long. */
enum {
  LEAST_FORK_TICKS = 4000,
  USUAL_FORK_TICKS = 10000,
  MOST_FORK_TICKS = 64000,
  QUICK_LAUNCH_TICKS = 150000,
  FIRST_FORK_TICKS = 500000,    /* that one also starts the threads */
  FIRST_LAUNCH_CELLS = 1 << 16, /* a larger job is worth starting them for */
  PROBE_SHARE = 16, /* a job that is thought cheap shows it on this part of its units first */
  RETRY_PERIOD =
      1021, /* forks between the later timings; a prime, so that no cycle hides from it */
  FORK_STATES = 16
};

static int64_t ticks(void) {
#ifdef __x86_64__
  return (int64_t)__builtin_ia32_rdtsc();
#else
  return 3 * parka_nanoseconds();
#endif
}

/* Threads may launch one kernel on several queues at once, and then any of their hints will do. */
#define RECALL(state, member) __atomic_load_n(&(state)->member, __ATOMIC_RELAXED)
#define REMEMBER(state, member, value) __atomic_store_n(&(state)->member, value, __ATOMIC_RELAXED)

/* All that the threads of a fork read. Fetching a line that the caller has just written costs them
 * as much as thousands of cheap iterations. So it lies in one place, which a kernel keeps from
 * launch to launch, and only the words that differ are written. */
typedef struct parka_fork_state {
  _Alignas(PARKA_CACHE_LINE) struct fork_order {
    parka_job job;
    int64_t first_unit, units;
    parka_running_work running;
    int64_t is_timed;
  } order;
  parka_impl_box box;
  _Alignas(PARKA_CACHE_LINE) char arguments[8 * PARKA_CACHE_LINE]; /* if they fit */
  _Atomic int64_t next_unit;
  _Atomic int64_t longest_share; /* in ticks */
  int64_t last_start;
} fork_state;

parka_status parka_make_fork_states(parka_host_queue *host) {
  host->forks = aligned_alloc(PARKA_CACHE_LINE, FORK_STATES * sizeof *host->forks);
  if (host->forks == NULL) return PARKA_NO_HOST_MEMORY;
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
  const int64_t start = ticks();
  const bool is_quick = start - fork->last_start < QUICK_LAUNCH_TICKS;
  fork->last_start = start;

  struct fork_order order = {*job, first_cell / job->unit, parka_pieces(job->cells, job->unit),
                             parka_running, is_timed};
  const parka_impl_signature *signature = &job->code->signature;
  const size_t axis_bytes = (size_t)signature->rank * sizeof(int64_t);
  update(fork->box.begin, job->work.box->begin, axis_bytes, is_quick);
  update(fork->box.extent, job->work.box->extent, axis_bytes, is_quick);
  order.job.work.box = &fork->box;
  if (signature->argument_bytes <= sizeof fork->arguments) {
    update(fork->arguments, job->arguments, signature->argument_bytes, is_quick);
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
  const int64_t start = fork->order.is_timed ? ticks() : 0;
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
    const int64_t spent = ticks() - start;
    for (int64_t longest = fork->longest_share; longest < spent;)
      if (atomic_compare_exchange_weak(&fork->longest_share, &longest, spent)) break;
  }
  parka_running = outer;
}

/* Returns the ticks of the longest share, if asked to time them. */
static int64_t fork_from(const parka_job *job, int64_t first_cell, bool is_timed) {
  fork_state *fork = prepare_fork(job, first_cell, is_timed);
  parka_host_queue *host = parka_host_of(job->queue);
  /* Always the same number: OpenMP runtimes end the threads that a smaller team leaves over. */
  host->threads->fork(job->threads, run_share, fork);
  if (host->fork_ticks == 0) host->fork_ticks = USUAL_FORK_TICKS;
  return fork->longest_share;
}

void parka_fork_job(const parka_job *job, int64_t first_cell) { fork_from(job, first_cell, false); }

/* Work shorter than this ends sooner on one thread than after `forks` forks. */
static int64_t break_even(const parka_job *job, int forks) {
  const int64_t known = parka_host_of(job->queue)->fork_ticks;
  const int64_t all = forks * (known > 0 ? known : USUAL_FORK_TICKS);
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
  const int64_t start = ticks();
  const int64_t longest = fork_from(job, first_cell, true);
  /* The estimate rises slowly, as a thread that lost its core makes one fork look very long. */
  int64_t *estimate = &parka_host_of(job->queue)->fork_ticks;
  const int64_t error = ticks() - start - longest - *estimate;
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
  const int64_t start = ticks();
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
  if (ticks() - start <= limit / 2) {
    job->run(job, 0, 1, done, job->cells);
    done = job->cells;
    /* The clock can cost more than the job, and the next launch will show if this one was slow. */
    if (is_in_tight_loop) return done;
  }
  learn(job, done, parka_most(1, ticks() - start), limit);
  return done;
}

/* Runs ever larger pieces, for as long as that is quicker than starting the threads. */
static int64_t try_before_threads_start(const parka_job *job) {
  const int64_t start = ticks();
  for (int64_t done = 0, piece = job->unit; done < job->cells; piece *= PROBE_SHARE) {
    const int64_t last = parka_least(done + piece, job->cells);
    job->run(job, 0, 1, done, last);
    done = last;
    if (ticks() - start > FIRST_FORK_TICKS / 2) return done;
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
