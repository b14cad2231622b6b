/* Graphs. */
#include "queue_kernels.h"
#include "test.h"

static void count_call(void *calls) { ++*(int *)calls; }

TEST(a_replay_repeats_the_recorded_work) {
  enum { COUNT = 5000 };
  int64_t *x = test_alloc(q, COUNT, sizeof *x);
  int64_t *y = test_alloc(q, COUNT, sizeof *y);
  int64_t *results = parka_alloc_pinned(q, "results", 4, sizeof *results);
  int calls = 0;
  parka_graph_begin(q);
  parka_parallel_for(q, parka_range(0, COUNT), step, x, 1);
  parka_parallel_reduce_async(q, parka_range(0, COUNT), add, results, x);
  parka_parallel_scan_async(q, parka_range(0, COUNT), add_up, results + 1, x, y);
  parka_parallel_reduce_async(q, parka_teams(50, .large_scratch = 10000), add_in_teams, results + 2,
                              x);
  parka_copy_async(q, results + 3, y + 9, sizeof *y);
  parka_memset_async(q, y, 0, COUNT * sizeof *y);
  parka_queue_call(q, count_call, &calls);
  parka_graph *graph = parka_graph_end(q);
  parka_fence(q);
  EXPECT(results[0] == 0 && calls == 0);

  for (int64_t replay = 1, value = 1; replay <= 3; replay++, value = 3 * value + 1) {
    parka_graph_replay(graph);
    parka_fence(q);
    EXPECT(results[0] == COUNT * value && results[1] == COUNT * value);
    EXPECT(results[2] == 50 * value && results[3] == 10 * value && calls == replay);
    /* The graph keeps its work memory when the queue lets go of its own. */
    parka_shutdown();
  }
  parka_graph_replay(graph);
  parka_graph_destroy(graph);
  EXPECT_INT(calls, 4);
  parka_free(q, results);
}

TEST_ON(ON_GPU, work_given_to_the_native_stream_is_recorded) {
  parka_queue *library =
      parka_queue_wrap(parka_queue_space(q), parka_queue_device(q), parka_queue_native(q));
  int64_t *x = test_alloc(q, 1, sizeof *x);
  parka_parallel_for(library, parka_range(0, 1), step, x, 1);
  parka_graph_begin(q);
  parka_parallel_for(library, parka_range(0, 1), step, x, 1);
  bool idle = false;
  parka_queue_query(q, &idle);
  parka_graph *graph = parka_graph_end(q);
  EXPECT_INT(*(int64_t *)test_download(q, x, sizeof *x), 1);
  parka_graph_replay(graph);
  EXPECT_INT(*(int64_t *)test_download(q, x, sizeof *x), 4);
  parka_graph_destroy(graph);
  parka_queue_destroy(library);
}

TEST(an_empty_graph_replays) {
  parka_graph_begin(q);
  parka_graph *graph = parka_graph_end(q);
  EXPECT_INT(parka_graph_replay(graph), PARKA_SUCCESS);
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_queue_destroy(q), "1 graphs");
  parka_graph_destroy(graph);
}

TEST(what_cannot_be_recorded_is_an_error_and_the_recording_goes_on) {
  const parka_status bad = PARKA_ERROR_STATE;
  int64_t *x = test_alloc(q, 1, sizeof *x);
  int64_t value = 0;
  parka_event *event = parka_event_create();
  EXPECT_ERROR(bad, parka_graph_end(q), "not recording");
  parka_graph_begin(q);
  EXPECT_ERROR(bad, parka_alloc(q, "late", 1, 1), "'late'", "cannot allocate", "records a graph");
  EXPECT_ERROR(bad, parka_free(q, x), "cannot free");
  EXPECT_ERROR(bad, parka_fence(q), "cannot wait");
  EXPECT_ERROR(bad, parka_copy(q, &value, x, sizeof value), "cannot wait");
  EXPECT_ERROR(bad, parka_parallel_reduce(q, parka_range(0, 1), add, &value, x), "cannot wait");
  EXPECT_ERROR(bad, parka_event_record(q, event), "cannot record an event");
  EXPECT_ERROR(bad, parka_queue_wait_event(q, event), "cannot wait for an event");
  EXPECT_ERROR(bad, parka_graph_begin(q), "another graph");
  EXPECT_ERROR(bad, parka_queue_destroy(q), "cannot destroy");
  parka_parallel_for(q, parka_range(0, 1), fill, x, 7);
  parka_graph *graph = parka_graph_end(q);
  parka_graph_replay(graph);
  parka_copy(q, &value, x, sizeof value);
  EXPECT_INT(value, 7);
  parka_graph_destroy(graph);
  parka_event_destroy(event);
}
