/* Events, within a space and between spaces. */
#include <time.h>

#include "queue_kernels.h"
#include "test.h"

/* A kernel's first launch may wait for the whole device, so tests that block a queue begin here. */
static int64_t *warm_pair(parka_queue *q) {
  int64_t *pair = parka_alloc_pinned(q, "x and y", 2, sizeof *pair);
  parka_parallel_for(q, parka_range(0, 1), successor, pair, pair + 1);
  parka_parallel_for(q, parka_range(0, 2), fill, pair, 0);
  parka_fence(q);
  return pair;
}

static void expect_order(parka_queue *first, parka_queue *second, int64_t *pair) {
  parka_event *event = parka_event_create();
  test_barrier barrier;
  bool reached = true;
  bool idle = true;
  pair[0] = pair[1] = 0;
  test_block(first, &barrier);
  parka_parallel_for(first, parka_range(0, 1), fill, pair, 41);
  parka_event_record(first, event);
  parka_queue_wait_event(second, event);
  parka_parallel_for(second, parka_range(0, 1), successor, pair, pair + 1);
  parka_event_query(event, &reached);
  parka_queue_query(second, &idle);
  EXPECT(!reached && !idle);
  parka_event_destroy(event);
  test_lift(&barrier);
  parka_fence(second);
  EXPECT_INT(pair[1], 42);
  parka_fence(first);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, events_order_queues_of_any_two_spaces) {
  int64_t *pair = warm_pair(q);
  parka_queue *a = test_async_queue(q);
  parka_queue *b = test_async_queue(q);
  parka_queue *host = parka_queue_create(PARKA_SERIAL, 0, &(parka_queue_options){.async = true});
  for (int round = 0; round < 2; round++) {
    expect_order(a, b, pair);
    expect_order(a, host, pair);
    expect_order(host, a, pair);
  }
  parka_queue_destroy(host);
  parka_queue_destroy(b);
  parka_queue_destroy(a);
  parka_free(q, pair);
}

TEST_ON(ON_ALL | NEEDS_OVERLAP, a_wait_keeps_the_record_that_it_saw) {
  int64_t *pair = warm_pair(q);
  parka_queue *a = test_async_queue(q);
  parka_queue *b = test_async_queue(q);
  parka_event *event = parka_event_create();
  test_barrier barrier;
  parka_parallel_for(a, parka_range(0, 1), fill, pair, 1);
  parka_event_record(a, event);
  test_block(b, &barrier);
  parka_queue_wait_event(b, event);
  parka_parallel_for(b, parka_range(0, 1), successor, pair, pair + 1);
  parka_event_record(b, event);
  test_lift(&barrier);
  parka_event_wait(event);
  EXPECT_INT(pair[1], 2);
  parka_queue_destroy(b);
  parka_queue_destroy(a);
  bool reached = false;
  parka_event_query(event, &reached);
  EXPECT(reached);
  parka_event_destroy(event);
  parka_free(q, pair);
}

static void take_a_nap(void *) { nanosleep(&(struct timespec){0, 20000000}, nullptr); }

TEST(elapsed_time_covers_the_work_between_two_records) {
  parka_event *start = parka_event_create();
  parka_event *stop = parka_event_create();
  double seconds = 0;
  bool reached = false;
  parka_event_query(start, &reached);
  EXPECT(reached && parka_event_wait(start) == PARKA_SUCCESS);
  EXPECT_ERROR(PARKA_ERROR_STATE, parka_event_elapsed(start, stop, &seconds), "not been recorded");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_event_record(q, nullptr), "event is NULL");
  parka_event_record(q, start);
  parka_event_wait(start);
  parka_queue_call(q, take_a_nap, nullptr);
  parka_event_record(q, stop);
  parka_event_elapsed(start, stop, &seconds);
  EXPECT(seconds >= 0.019);
  parka_event_destroy(stop);
  parka_event_destroy(start);
}
