/* The OpenMP space. */
#include <omp.h>

#include "host_backend.h"
#include "runtime/numbers.h"
#include "runtime/placement.h"

/* Teams may have more threads than there are cores, so that code sized for a GPU still runs. */
enum { OVERSUBSCRIBED_TEAM_SIZE = 256 };

/* The async queues that share the cores equally. */
static atomic_int sharers;

static bool shares_cores(const parka_queue *queue) {
  return queue->is_async && queue->threads == 0;
}

static int available(const parka_queue *queue) {
  const int limit = parka_host_of(queue)->thread_limit;
  if (shares_cores(queue)) return (int)parka_most(1, limit / sharers);
  if (!queue->is_async && omp_get_active_level() >= omp_get_max_active_levels()) return 1;
  return queue->threads > 0 ? queue->threads : (int)parka_least(limit, omp_get_max_threads());
}

static int max_team_size(void) {
  static atomic_int processors;
  if (processors == 0) processors = omp_get_num_procs(); /* which makes a system call */
  return (int)parka_least(omp_get_thread_limit(), parka_most(processors, OVERSUBSCRIBED_TEAM_SIZE));
}

static void fork_threads(int threads, parka_thread_function *function, void *context) {
#pragma omp parallel num_threads(threads) default(none) firstprivate(function, context)
  function(context, omp_get_thread_num(), omp_get_num_threads());
}

static parka_status describe([[maybe_unused]] int device, parka_device_info *info) {
  int limit = 0;
  PARKA_TRY(parka_place_threads(&limit));
  return parka_host_describe((int)parka_least(limit, omp_get_max_threads()), max_team_size(), info);
}

static parka_status open_queue(parka_queue *queue, [[maybe_unused]] void *const *stream) {
  static const parka_host_threads threads = {available, max_team_size, fork_threads};
  /* OpenMP runtimes end the program when they cannot start a thread. */
  const int most = 16 * max_team_size();
  if (queue->threads > most)
    return parka_fail(PARKA_ERROR_LIMIT, "%d threads is over the limit of %d", queue->threads,
                      most);
  int limit = 0;
  PARKA_TRY(parka_place_threads(&limit));
  /* The queue's own thread would not see this thread's omp_set_num_threads. */
  if (queue->is_async) limit = (int)parka_least(limit, omp_get_max_threads());
  const parka_status status = parka_host_open(queue, &threads, limit);
  if (queue->state != nullptr && shares_cores(queue)) sharers++;
  return status;
}

static void close_queue(parka_queue *queue) {
  parka_host_close(queue);
  if (shares_cores(queue)) sharers--;
}

const parka_backend parka_openmp_backend = {PARKA_HOST_BACKEND, .describe = describe,
                                            .open = open_queue, .close = close_queue};
