/* Calls from several host threads at once. */
#include "queue_kernels.h"
#include "test.h"

enum { THREADS = 4, COUNT = 3000 };

typedef struct shared {
  parka_queue *queues[THREADS];
  int64_t *counter;
  int rounds;
} shared;

static void scan_and_add(void *context, int thread) {
  const shared *all = context;
  parka_queue *q = all->queues[thread];
  int64_t *x = parka_alloc(q, "x", COUNT, sizeof *x);
  int64_t *y = parka_alloc(q, "y", COUNT, sizeof *y);
  for (int64_t round = 0; round < all->rounds; round++) {
    const int64_t value = round * THREADS + thread;
    int64_t total = -1;
    int64_t sum = -1;
    parka_parallel_for(q, parka_range(0, COUNT), fill, x, value);
    parka_parallel_scan(q, parka_range(0, COUNT), add_up, &total, x, y);
    parka_parallel_reduce(q, parka_range(0, COUNT), add, &sum, y);
    if (all->counter != nullptr)
      parka_parallel_for(q, parka_range(0, 1), successor, all->counter, all->counter);
    if (!EXPECT(total == value * COUNT && sum == value * COUNT * (COUNT + 1) / 2)) break;
  }
  parka_free(q, y);
  parka_free(q, x);
}

static void share_work(parka_queue *q, int rounds) {
  shared one = {{q, q, q, q}, test_alloc(q, 1, sizeof(int64_t)), rounds};
  test_on_threads(THREADS, scan_and_add, &one);
  /* Launches on one queue never overlap, whichever threads make them. */
  EXPECT_INT(*(int64_t *)test_download(q, one.counter, sizeof(int64_t)), THREADS * rounds);

  shared four = {.rounds = rounds};
  for (int t = 0; t < THREADS; t++)
    four.queues[t] = t % 2 == 0 ? test_async_queue(q) : test_queue_with(q, 2);
  test_on_threads(THREADS, scan_and_add, &four);
  for (int t = 0; t < THREADS; t++) parka_queue_destroy(four.queues[t]);
}

TEST(threads_do_not_share_work_memory) { share_work(q, 10); }

TEST_ON(ON_ALL | IS_HUGE, threads_do_not_share_work_memory_for_long) { share_work(q, 200); }
