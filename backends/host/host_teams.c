/* Leagues on the host. A team of one is an ordinary iteration; larger teams get crews of threads.
 */
#include "host_crew.h"
#include "host_job.h"
#include "runtime/check.h"
#include "runtime/numbers.h"

/* Lanes only shape a GPU's threads, so the host accepts as many as the widest wave. */
enum { MAX_LANES = 64 };

typedef struct league {
  parka_job *job;
  char *scratch; /* for each crew, or thread: fast scratch, then large scratch */
  size_t fast_bytes, scratch_bytes;
  parka_impl_crew *crews;
  parka_running_work running;
  _Atomic int64_t next_unit;
  int granted; /* threads */
} league;

parka_status parka_host_team_limits(parka_queue *queue, const parka_impl_code *,
                                    const parka_team_policy *policy, parka_team_limits *limits) {
  *limits = (parka_team_limits){.size = policy->size > 0 ? policy->size : 1,
                                .max_size = parka_host_of(queue)->threads->max_team_size(),
                                .max_lanes = MAX_LANES,
                                .max_scratch = PARKA_HOST_MAX_SCRATCH,
                                .max_large_scratch = PARKA_GIB};
  return PARKA_SUCCESS;
}

static void serve(const league *all, int crew, int rank, int64_t first, int64_t last) {
  const parka_team_policy *policy = &all->job->launch->teams;
  parka_impl_team team = {.league_size = policy->league,
                          .rank = rank,
                          .size = policy->size,
                          .crew = policy->size > 1 ? &all->crews[crew] : nullptr};
  if (all->scratch_bytes > 0) {
    char *scratch = all->scratch + (size_t)crew * all->scratch_bytes;
    team.scratch = (parka_impl_arena){scratch, policy->scratch, 0};
    team.large_scratch = (parka_impl_arena){scratch + all->fast_bytes, policy->large_scratch, 0};
  }
  parka_impl_work work = parka_work_for(all->job, first, last);
  work.team = &team;
  parka_run_work(all->job, &work);
}

static void serve_alone(const parka_job *job, int thread, [[maybe_unused]] int threads,
                        int64_t first, int64_t last) {
  serve(job->context, thread, 0, first, last);
}

static void serve_units(const league *all, int crew, int rank, int64_t first, int64_t last) {
  const parka_job *job = all->job;
  serve(all, crew, rank, first * job->unit, parka_least(last * job->unit, job->cells));
}

/* OpenMP may grant fewer threads than were asked for. Those that make no whole crew sit out. */
static void serve_in_crew(void *context, int thread, int threads) {
  league *all = context;
  const int size = all->job->launch->teams.size;
  const int crews = threads / size;
  const int crew = thread / size;
  const int rank = thread % size;
  if (thread == 0) all->granted = threads;
  if (crew >= crews) return;
  const parka_running_work outer = parka_running;
  parka_running = all->running;
  const int64_t units = parka_pieces(all->job->cells, all->job->unit);
  if (all->job->launch->schedule == PARKA_DYNAMIC) {
    for (;;) {
      int64_t unit = rank == 0 ? all->next_unit++ : 0;
      parka_impl_crew_broadcast(&all->crews[crew], rank, &unit, sizeof unit, 0);
      if (unit >= units) break;
      serve_units(all, crew, rank, unit, unit + 1);
    }
  } else {
    const parka_impl_share share = parka_impl_split(0, units, crew, crews);
    if (share.begin < share.end) serve_units(all, crew, rank, share.begin, share.end);
  }
  parka_running = outer;
}

parka_status parka_run_teams(parka_job *job, size_t value_bytes, void **values) {
  const parka_team_policy *policy = &job->launch->teams;
  const size_t size = (size_t)policy->size;
  league all = {
      .job = job, .fast_bytes = parka_impl_padded(policy->scratch), .running = parka_running};
  all.scratch_bytes = all.fast_bytes + parka_impl_padded(policy->large_scratch);
  /* Large scratch for threads that get no team would only be wasted. */
  if (policy->large_scratch > 0 && size == 1)
    job->threads = (int)parka_least(job->threads, job->cells);
  const size_t crews = (size_t)parka_most(1, job->threads / policy->size);

  const size_t crew_bytes =
      size > 1 ? sizeof *all.crews + parka_impl_padded(size * sizeof(void *)) : 0;
  const size_t bytes = parka_impl_padded(value_bytes) + crews * (all.scratch_bytes + crew_bytes);
  void *memory = nullptr;
  if (bytes > 0 || size != 1) {
    PARKA_TRY(parka_work_memory(job->queue, bytes, &memory));
    all.scratch = (char *)memory + parka_impl_padded(value_bytes);
  }
  if (values != nullptr) *values = memory;
  if (size == 1) {
    job->context = &all;
    job->run = serve_alone;
    parka_run_job(job);
    job->context = nullptr;
    return PARKA_SUCCESS;
  }

  all.crews = (void *)(all.scratch + crews * all.scratch_bytes);
  char *slots = (char *)(all.crews + crews);
  for (size_t c = 0; c < crews; c++)
    all.crews[c] =
        (parka_impl_crew){.size = policy->size,
                          .spins = policy->size <= job->threads ? 2000 : 0,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .round_ended = PTHREAD_COND_INITIALIZER,
                          .values = (void *)(slots + c * parka_impl_padded(size * sizeof(void *)))};
  parka_host_of(job->queue)->threads->fork((int)(crews * size), serve_in_crew, &all);
  if (all.granted >= policy->size) return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_LIMIT, "a team size of %d is over the %d that OpenMP grants here",
                    policy->size, all.granted);
}
