#include "scenario.h"

#include <parka/sort.h>
#include <stdio.h>
#include <stdlib.h>

#include "scenario_kernels.h"

enum { CELLS = 3000, TEAMS = 3, BYTES = CELLS * sizeof(int64_t) };
#define ALL parka_range(0, CELLS)

#define TRY(call)                                                                                  \
  if ((call) != PARKA_SUCCESS) return false
#define HAVE(pointer)                                                                              \
  if ((pointer) == nullptr) return false
#define MAKE(object, call)                                                                         \
  if ((object) == nullptr) (object) = (call);                                                      \
  HAVE(object)
#define VERIFY(condition) verify(condition, #condition)

static void verify(bool holds, const char *condition) {
  if (holds) return;
  (void)fprintf(stderr, "a wrong result, and no error: %s\n", condition);
  _Exit(EXIT_FAILURE);
}

/* Each run has other numbers, so what an earlier one left behind never passes for a result. */
static int64_t first_of(const scenario *s, int part) { return 10 * s->runs + part; }

static int64_t sum_from(int64_t first, int64_t count) {
  return count * first + count * (count - 1) / 2;
}

/* The last device, because using it takes more calls than using the current one. */
static bool set_up(scenario *s) {
  const parka_queue_options options = {.name = "side", .async = true};
  const int device = getenv("PARKA_EMULATOR_WAVE") != nullptr ? 1 : 0;
  MAKE(s->queue, parka_queue_create(PARKA_DEFAULT_SPACE, device, nullptr));
  MAKE(s->second, parka_queue_create(PARKA_DEFAULT_SPACE, device, &options));
  MAKE(s->host, parka_queue_create(PARKA_SERIAL, 0, &options));
  MAKE(s->x, parka_alloc(s->queue, "x", CELLS, sizeof *s->x));
  MAKE(s->y, parka_alloc_uninitialized(s->second, "y", CELLS, sizeof *s->y));
  MAKE(s->pinned, parka_alloc_pinned(s->queue, "pinned", CELLS, sizeof *s->pinned));
  MAKE(s->start, parka_event_create());
  MAKE(s->stop, parka_event_create());
  TRY(parka_fence(s->host));
  TRY(parka_fence(s->second));
  TRY(parka_fence(s->queue));
  parka_device_info info;
  TRY(parka_describe_device(parka_queue_space(s->queue), device, &info));
  VERIFY(info.processors > 0);
  return true;
}

static bool run_patterns(scenario *s) {
  parka_queue *q = s->queue;
  const int64_t first = first_of(s, 1);
  int64_t sums[2] = {};
  TRY(parka_parallel_for(q, ALL, number, s->x, first));
  TRY(parka_parallel_reduce(q, ALL, add, sums, s->x));
  VERIFY(sums[0] == sum_from(first, CELLS));
  TRY(parka_parallel_reduce(q, parka_box((0, 30), (0, 50)), count_box, sums));
  VERIFY(sums[0] == 1500);
  TRY(parka_parallel_scan(q, ALL, add_up, sums, s->x));
  VERIFY(sums[0] == sum_from(first, CELLS));
  TRY(parka_parallel_reduce_array(q, ALL, count_odd, sums, 2, s->x));
  VERIFY(sums[0] == CELLS / 2 && sums[1] == CELLS / 2);
  TRY(parka_parallel_reduce(q, parka_teams(TEAMS, .scratch = 8, .large_scratch = 1 << 17),
                            add_in_teams, sums, s->x));
  VERIFY(sums[0] == sum_from(first, TEAMS));

  /* Results in pageable memory and in the device's. */
  TRY(parka_parallel_reduce_async(q, ALL, add, &s->late_sum, s->x));
  TRY(parka_memset_async(q, s->y, 0, BYTES));
  TRY(parka_parallel_reduce(q, ALL, add, s->y, s->x));
  TRY(parka_parallel_scatter(q, ALL, bin_odd, s->y + 1, 2, s->x));
  TRY(parka_copy(q, s->pinned, s->y, 2 * sizeof *s->y));
  VERIFY(s->late_sum == sum_from(first, CELLS) && s->pinned[0] == s->late_sum);
  VERIFY(s->pinned[1] == CELLS / 2);
  return true;
}

static void count_call(void *calls) { ++*(int64_t *)calls; }

/* The numbers go from a host queue through the two others, and back. */
static bool pass_between_queues(scenario *s) {
  const int64_t first = first_of(s, 2);
  const int64_t calls = s->calls;
  TRY(parka_parallel_for(s->host, ALL, number, s->pinned, first));
  TRY(parka_event_record(s->host, s->start));
  TRY(parka_queue_wait_event(s->second, s->start));
  TRY(parka_copy_async(s->second, s->y, s->pinned, BYTES));
  TRY(parka_event_record(s->second, s->start));
  TRY(parka_queue_wait_event(s->queue, s->start));
  TRY(parka_parallel_reduce_async(s->queue, ALL, add, s->pinned, s->y));
  TRY(parka_queue_call(s->queue, count_call, &s->calls));
  TRY(parka_event_record(s->queue, s->stop));
  TRY(parka_queue_wait_event(s->host, s->stop));
  TRY(parka_fence(s->host));
  VERIFY(s->pinned[0] == sum_from(first, CELLS) && s->calls == calls + 1);

  bool is_done = false;
  double seconds = -1;
  TRY(parka_event_query(s->stop, &is_done));
  VERIFY(is_done);
  TRY(parka_event_elapsed(s->start, s->stop, &seconds));
  VERIFY(seconds >= 0);
  return parka_queue_query(s->queue, &is_done) == PARKA_SUCCESS;
}

static bool record(scenario *s, int64_t first) {
  TRY(parka_parallel_for(s->queue, ALL, number, s->x, first));
  TRY(parka_parallel_reduce_async(s->queue, ALL, add, s->y, s->x));
  TRY(parka_copy_async(s->queue, s->pinned, s->y, sizeof *s->y));
  TRY(parka_queue_call(s->queue, count_call, &s->calls));
  return true;
}

static bool destroy_graph(scenario *s) {
  const parka_status status = parka_graph_destroy(s->graph);
  s->graph = nullptr;
  return status == PARKA_SUCCESS;
}

static bool replay_a_graph(scenario *s) {
  const int64_t first = first_of(s, 3);
  const int64_t calls = s->calls;
  if (!destroy_graph(s)) return false;
  TRY(parka_graph_begin(s->queue));
  const bool is_recorded = record(s, first);
  s->graph = parka_graph_end(s->queue);
  if (!is_recorded || s->graph == nullptr) return false;
  TRY(parka_graph_replay(s->graph));
  TRY(parka_graph_replay(s->graph));
  if (!destroy_graph(s)) return false;
  VERIFY(s->pinned[0] == sum_from(first, CELLS) && s->calls == calls + 2);
  return true;
}

static bool use_the_cache(scenario *s) {
  TRY(parka_free(s->second, s->y));
  s->y = nullptr;
  MAKE(s->y, parka_alloc(s->queue, "y again", CELLS, sizeof *s->y));
  int64_t sum = -1;
  TRY(parka_parallel_reduce(s->queue, ALL, add, &sum, s->y));
  VERIFY(sum == 0);
  parka_memory_usage usage;
  TRY(parka_memory_usage_of(s->queue, &usage));
  VERIFY(usage.live_bytes >= (size_t)2 * BYTES);
  return true;
}

static bool use_views(scenario *s, rows *a, columns *b, columns *mirror) {
  parka_queue *q = s->queue;
  const int64_t first = first_of(s, 4);
  int64_t pageable[6][5] = {{0}};
  *a = parka_view_create(rows, q, "a", 4, 5);
  HAVE(a->data);
  *b = parka_view_create_uninitialized(columns, q, "b", 6, 5);
  HAVE(b->data);
  TRY(parka_view_fill(q, *a, first));
  TRY(parka_view_resize(q, a, 6, 5));
  TRY(parka_deep_copy(q, *b, *a));
  *mirror = parka_view_mirror_copy(q, *b);
  HAVE(mirror->data);
  VERIFY(parka_at(*mirror, 3, 4) == first && parka_at(*mirror, 4, 0) == 0);
  const rows own = parka_view_wrap(rows, "own", &pageable[0][0], 6, 5);
  HAVE(own.data);
  TRY(parka_deep_copy(q, own, *b));
  VERIFY(pageable[3][4] == first && pageable[4][0] == 0);
  return true;
}

static bool sort_records(scenario *s, records *r) {
  parka_queue *q = s->queue;
  int64_t kept = 0;
  *r = parka_collection_create(records, q, "records", CELLS);
  HAVE(r->key);
  TRY(parka_parallel_for(q, ALL, count_down, *r));
  TRY(parka_sort_by_key(q, r->key, r->value, CELLS));
  TRY(parka_compact(q, s->x, r->value, r->keep, CELLS, &kept));
  TRY(parka_copy(q, s->pinned, s->x, BYTES));
  VERIFY(kept == CELLS / 2 && s->pinned[0] == CELLS - 1 && s->pinned[kept - 1] == 1);
  return true;
}

static bool transpose_rows(scenario *s, parka_crs *ring, parka_crs *transpose) {
  parka_queue *q = s->queue;
  int32_t source = 0;
  *ring = parka_crs_create(q, "ring", CELLS, CELLS);
  HAVE(ring->start.data);
  TRY(parka_parallel_for(q, ALL, link_to_next, *ring));
  TRY(parka_crs_allocate(q, ring));
  TRY(parka_parallel_for(q, ALL, link_to_next, *ring));
  TRY(parka_crs_transpose(q, "transpose", *ring, transpose, nullptr));
  TRY(parka_copy(q, &source, transpose->entries.data, sizeof source));
  VERIFY(source == CELLS - 1);
  return true;
}

static bool use_containers(scenario *s) {
  rows a = {};
  columns b = {};
  columns mirror = {};
  records r = {};
  parka_crs ring = {};
  parka_crs transpose = {};
  const bool has_finished =
      use_views(s, &a, &b, &mirror) && sort_records(s, &r) && transpose_rows(s, &ring, &transpose);
  parka_view_release(s->queue, &a);
  parka_view_release(s->queue, &b);
  parka_view_release(s->queue, &mirror);
  parka_collection_release(s->queue, &r);
  parka_crs_release(s->queue, &ring);
  parka_crs_release(s->queue, &transpose);
  return has_finished;
}

bool run_scenario(scenario *s) {
  s->runs++;
  return set_up(s) && run_patterns(s) && pass_between_queues(s) && replay_a_graph(s) &&
         use_the_cache(s) && use_containers(s);
}

void end_scenario(scenario *s) {
  destroy_graph(s);
  parka_queue_destroy(s->host);
  parka_queue_destroy(s->second);
  parka_event_destroy(s->start);
  parka_event_destroy(s->stop);
  parka_free(s->queue, s->x);
  parka_free(s->queue, s->y);
  parka_free(s->queue, s->pinned);
  parka_queue_destroy(s->queue);
  parka_shutdown();
  *s = (scenario){};
}
