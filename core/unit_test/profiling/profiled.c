/* The programs that test_profiling.py profiles: `profiled SCENE [TEXT]`. */
#include <malloc.h>
#include <parka/parka.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "profiled_kernels.h"

enum { CELLS = 1000, NAP_MICROSECONDS = 30000, THREADS = 4 };

static const char *text = "side";

static parka_queue *async_queue(const char *name) {
  return parka_queue_create(PARKA_DEFAULT_SPACE, PARKA_DEFAULT_DEVICE,
                            &(parka_queue_options){.name = name, .async = true});
}

static void launch(parka_queue *q, int64_t *cells, int times) {
  for (int k = 0; k < times; k++) parka_parallel_for(q, parka_range(0, CELLS), fill, cells);
}

static int64_t *allocate(parka_queue *q, const char *label) {
  return parka_alloc_uninitialized(q, label, CELLS, sizeof(int64_t));
}

/* Some of everything. The last launch is left for the exit to wait for. */
static int tour(void) {
  parka_region_begin("whole");
  parka_queue *q = parka_default_queue();
  parka_queue *side = async_queue(text);
  int64_t *cells = allocate(q, "cells");
  int64_t *spare = allocate(q, "cells");
  int64_t *leaked = parka_alloc(side, text, 2 * (int64_t)CELLS, sizeof *leaked);
  int64_t sum = 0;
  parka_region_begin(text);
  launch(q, cells, 3);
  parka_parallel_reduce(q, parka_range(0, CELLS), add_up, &sum, cells);
  parka_parallel_scan_async(q, parka_range(0, CELLS), count_up, nullptr, cells);
  parka_copy(q, spare, cells, CELLS * sizeof *cells);
  parka_region_end();

  parka_graph_begin(q);
  launch(q, cells, 5);
  parka_graph *graph = parka_graph_end(q);
  parka_graph_replay(graph);
  parka_graph_replay(graph);
  parka_graph_destroy(graph);
  parka_free(q, cells);
  parka_free(q, spare);
  parka_region_end();
  launch(side, leaked, 1);
  return sum != CELLS;
}

static void nap(void *) { usleep(NAP_MICROSECONDS); }

/* The second queue's work is submitted at once, and runs after the first's nap. */
static int relay(void) {
  parka_queue *first = async_queue("first");
  parka_queue *second = async_queue("second");
  int64_t *cells = allocate(second, "cells");
  parka_event *napped = parka_event_create();
  parka_queue_call(first, nap, nullptr);
  parka_event_record(first, napped);
  parka_queue_wait_event(second, napped);
  launch(second, cells, 1);
  parka_event_destroy(napped);
  parka_queue_destroy(second);
  return 0;
}

enum { HELD, RELEASED, GAVE_UP };

static void hold(void *state) {
  for (int k = 0; k < 10000 && *(atomic_int *)state == HELD; k++) usleep(1000);
  atomic_compare_exchange_strong((atomic_int *)state, &(int){HELD}, GAVE_UP);
}

/* Fails if a launch or a region waits for a blocked queue. */
static int blocked(void) {
  static atomic_int state = HELD;
  parka_queue *q = async_queue("blocked");
  int64_t *cells = allocate(q, "cells");
  launch(q, cells, 1);
  parka_queue_call(q, hold, &state);
  parka_region_begin("behind");
  launch(q, cells, 10);
  parka_region_end();
  return atomic_exchange(&state, RELEASED) != HELD;
}

static void *launch_on_both(void *shared) {
  parka_queue *own = async_queue(nullptr);
  int64_t *cells = allocate(own, "cells");
  parka_region_begin("worker");
  launch(own, cells, 50);
  parka_queue_destroy(own);
  launch(shared, cells, 50);
  parka_free(shared, cells);
  parka_region_end();
  return nullptr;
}

static int threads(void) {
  pthread_t workers[THREADS];
  parka_queue *shared = async_queue("shared");
  for (int k = 0; k < THREADS; k++) pthread_create(&workers[k], nullptr, launch_on_both, shared);
  for (int k = 0; k < THREADS; k++) pthread_join(workers[k], nullptr);
  return 0;
}

static size_t heap_after_steps(parka_queue *q, int64_t *cells, int first) {
  for (int step = first; step < first + 5000; step++) {
    char name[32];
    (void)snprintf(name, sizeof name, "step %d", step);
    parka_region_begin(name);
    parka_parallel_for(q, parka_range(0, 1), fill, cells);
    if (step % 50 == 0) parka_fence(q);
    parka_region_end();
  }
#if __GLIBC_PREREQ(2, 33)
  return mallinfo2().uordblks;
#else
  return (size_t)mallinfo().uordblks;
#endif
}

/* Prints how much the heap grows in the second half of a run whose every step has a new name. */
static int long_run(void) {
  parka_queue *q = async_queue("long");
  int64_t *cells = allocate(q, "cells");
  const size_t halfway = heap_after_steps(q, cells, 0);
  printf("%td\n", (ptrdiff_t)(heap_after_steps(q, cells, 5000) - halfway));
  return 0;
}

static int with_a_child(void) {
  parka_queue *q = parka_queue_create(PARKA_SERIAL, 0, nullptr);
  launch(q, allocate(q, "cells"), 1);
  if (fork() == 0) exit(0);
  return wait(nullptr) < 0;
}

static int finished_early(void) {
  parka_queue *q = async_queue("early");
  int64_t *cells = allocate(q, "cells");
  launch(q, cells, 2);
  parka_region_begin("open");
  parka_profile_finish();
  parka_region_end();
  launch(q, cells, 1);
  parka_fence(q);
  _Exit(0);
}

static int failing(void) {
  parka_queue *q = parka_default_queue();
  int64_t *cells = allocate(q, "cells");
  launch(q, cells, 1);
  parka_fence(q);
  parka_free(q, cells);
  return (int)parka_free(q, cells);
}

static int only_a_region(void) {
  parka_region_begin("alone");
  return (int)parka_region_end();
}

/* 77 if the tests cannot run here. */
static int probe(void) {
  const parka_status status = parka_space_status(PARKA_DEFAULT_SPACE);
  const bool lacks_level = status == PARKA_ERROR_ARCHITECTURE && getenv("PARKA_VECTOR_LEVEL");
  puts(parka_last_error());
  return status == PARKA_ERROR_NO_DEVICE || lacks_level ? 77 : 0;
}

int main(int argc, char **argv) {
#define SCENE(function)                                                                            \
  {                                                                                                \
    .name = #function, .play = function                                                            \
  }
  static const struct {
    const char *name;
    int (*play)(void);
  } scenes[] = {SCENE(tour),          SCENE(relay),        SCENE(blocked),        SCENE(threads),
                SCENE(long_run),      SCENE(with_a_child), SCENE(finished_early), SCENE(failing),
                SCENE(only_a_region), SCENE(probe)};
  if (argc > 2) text = argv[2];
  for (size_t k = 0; argc > 1 && k < sizeof scenes / sizeof *scenes; k++)
    if (strcmp(argv[1], scenes[k].name) == 0) return scenes[k].play();
  return EXIT_FAILURE;
}
