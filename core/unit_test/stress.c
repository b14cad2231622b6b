/* Eight threads mix every kind of call, and check each result. $PARKA_STRESS_OPERATIONS and
 * $PARKA_STRESS_SEED set the length and the sequence. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "queue_kernels.h"
#include "test.h"

enum { THREADS = 8, STAGES = 4, MOST_ELEMENTS = 6000 };

typedef struct plan {
  parka_queue *common;
  uint64_t seed;
  int64_t operations; /* for each thread */
} plan;

/* One thread's array, in which every element has `value` once `queue` is done. */
typedef struct actor {
  parka_queue *common, *own, *queue;
  parka_event *event;
  uint64_t seed;
  int64_t *x, count, value;
} actor;

static void reallocate(actor *a) {
  parka_free(a->queue, a->x);
  a->count = test_between(&a->seed, 1, MOST_ELEMENTS);
  a->value = 0;
  a->x = test_between(&a->seed, 0, 3) == 0 ? parka_alloc_pinned(a->queue, "x", a->count, 8)
                                           : parka_alloc(a->queue, "x", a->count, 8);
}

static void move_to(actor *a, parka_queue *next) {
  if (a->count % 2 == 0) {
    parka_queue_wait_for(next, a->queue);
  } else {
    parka_event_record(a->queue, a->event);
    parka_queue_wait_event(next, a->event);
  }
  a->queue = next;
}

static void replace_queue(actor *a) {
  move_to(a, a->common);
  parka_queue_destroy(a->own);
  a->own = test_between(&a->seed, 0, 1) == 0 ? test_async_queue(a->common)
                                             : test_queue_with(a->common, 1);
}

static void advance(actor *a, bool by_graph) {
  const int64_t addend = test_between(&a->seed, 0, 999);
  if (by_graph) parka_graph_begin(a->queue);
  parka_parallel_for(a->queue, parka_range(0, a->count), step, a->x, addend);
  a->value = (3 * a->value + addend) % 1000003;
  if (!by_graph) return;
  parka_graph *graph = parka_graph_end(a->queue);
  parka_graph_replay(graph);
  parka_graph_destroy(graph);
}

static bool verify(actor *a, int64_t way) {
  const parka_range_policy all = parka_range(0, a->count);
  int64_t sum = -1;
  if (way == 0) {
    parka_parallel_reduce(a->queue, all, add, &sum, a->x);
  } else if (way == 1) {
    parka_parallel_reduce(a->queue, parka_teams(1, .large_scratch = 8), add_in_teams, &sum, a->x);
    sum *= a->count;
  } else {
    int64_t *y = parka_alloc_uninitialized(a->queue, "y", a->count, sizeof *y);
    parka_parallel_scan_async(a->queue, all, add_up, nullptr, a->x, y);
    parka_copy(a->queue, &sum, y + a->count - 1, sizeof sum);
    parka_free(a->queue, y);
  }
  return EXPECT_INT(sum, a->value * a->count);
}

static void act(void *context, int thread) {
  const plan *given = context;
  actor a = {.common = given->common, .queue = given->common, .event = parka_event_create()};
  a.seed = given->seed * THREADS + (uint64_t)thread;
  replace_queue(&a);
  reallocate(&a);
  for (int64_t k = 0; k < given->operations; k++) {
    const int64_t dice = test_between(&a.seed, 0, 999);
    if (dice < 400)
      advance(&a, dice < 10 && a.queue == a.own);
    else if (dice < 700 && !verify(&a, dice % 3))
      break;
    else if (dice >= 700 && dice < 850)
      reallocate(&a);
    else if (dice >= 850 && dice < 990)
      move_to(&a, dice % 3 == 0 ? a.common : a.own);
    else if (dice >= 990 && dice < 999)
      replace_queue(&a);
    else if (dice == 999)
      parka_memory_trim();
  }
  verify(&a, 0);
  parka_free(a.queue, a.x);
  parka_queue_destroy(a.own);
  parka_event_destroy(a.event);
}

static int64_t setting(const char *name, int64_t otherwise) {
  const char *text = getenv(name);
  return text != nullptr ? strtoll(text, nullptr, 10) : otherwise;
}

static double resident_mebibytes(void) {
  char line[128] = "";
  FILE *file = fopen("/proc/self/statm", "r");
  if (file == nullptr) return 0;
  char *rest = fgets(line, sizeof line, file);
  (void)fclose(file);
  (void)strtol(line, &rest, 10);
  return (double)strtol(rest, nullptr, 10) * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
}

TEST(mixed_calls_from_eight_threads_are_right_and_leave_no_memory) {
  const int64_t usual = getenv("PARKA_TEST_SMALL") != nullptr ? 1000 : 10000;
  const int64_t operations = setting("PARKA_STRESS_OPERATIONS", usual);
  for (int stage = 0; stage < STAGES; stage++) {
    plan given = {q, (uint64_t)(setting("PARKA_STRESS_SEED", 1) * STAGES + stage),
                  operations / STAGES / THREADS};
    parka_memory_usage before;
    parka_memory_usage after;
    parka_shutdown();
    parka_memory_usage_of(q, &before);
    test_on_threads(THREADS, act, &given);
    parka_shutdown();
    parka_memory_usage_of(q, &after);
    EXPECT(after.live_bytes == before.live_bytes && after.cached_bytes == 0);
    printf("after stage %d: %.1f MiB resident\n", stage + 1, resident_mebibytes());
  }
}
