/* What one real card cannot show: a second device, and every wait after a fault. */
#include <emulator.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "devices_kernels.h"
#include "test.h"

enum { CELLS = 5000 };

static int device_of(const void *memory) {
  hipPointerAttribute_t attributes;
  EXPECT_INT(hipPointerGetAttributes(&attributes, memory), hipSuccess);
  return attributes.device;
}

static int current_device(void) {
  int device = -1;
  EXPECT_INT(hipGetDevice(&device), hipSuccess);
  return device;
}

static int64_t sum_of(parka_queue *q, const int64_t *x) {
  int64_t sum = -1;
  parka_parallel_reduce(q, parka_range(0, CELLS), add, &sum, x);
  return sum;
}

TEST(each_queue_works_on_its_own_device_whichever_is_current) {
  for (int k = 0; k < 4; k++) {
    const int device = k / 2;
    const int current = k % 2;
    EXPECT_INT(hipSetDevice(current), hipSuccess);
    parka_queue *own = parka_queue_create(PARKA_HIP, device, nullptr);
    /* From the second round on, the other device's cache holds a block of this size. */
    int64_t *x = parka_alloc(own, "x", CELLS, sizeof *x);
    EXPECT_INT(device_of(x), device);
    parka_graph_begin(own);
    parka_parallel_for(own, parka_range(0, CELLS), fill, x, k + 1);
    parka_graph *graph = parka_graph_end(own);
    parka_graph_replay(graph);
    EXPECT_INT(sum_of(own, x), CELLS * (k + 1));
    parka_graph_destroy(graph);
    parka_free(own, x);
    parka_queue_destroy(own);
    EXPECT_INT(current_device(), current);
  }
  EXPECT_INT(hipSetDevice(0), hipSuccess);
}

TEST(events_and_copies_pass_between_devices) {
  parka_queue *other = parka_queue_create(PARKA_HIP, 1, nullptr);
  int64_t *here = test_alloc(q, CELLS, sizeof *here);
  int64_t *there = parka_alloc(other, "there", CELLS, sizeof *there);
  parka_event *filled = parka_event_create();
  parka_event *copied = parka_event_create();
  for (int round = 1; round <= 20; round++) {
    parka_parallel_for(q, parka_range(0, CELLS), fill, here, round);
    parka_event_record(q, filled);
    parka_queue_wait_event(other, filled);
    parka_copy_async(other, there, here, CELLS * sizeof *here);
    parka_event_record(other, copied);
    EXPECT_INT(sum_of(other, there), CELLS * round);
  }
  double seconds = 0;
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_event_elapsed(filled, copied, &seconds),
               "different devices");
  parka_event_destroy(filled);
  parka_event_destroy(copied);
  parka_free(other, there);
  parka_queue_destroy(other);
}

TEST(kernels_are_refused_another_devices_memory) {
  parka_queue *other = parka_queue_create(PARKA_HIP, 1, nullptr);
  int64_t *here = parka_alloc(q, "here", CELLS, sizeof *here);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_memset_async(other, here, 0, 8), "'here' on device 0",
               "device 1");
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_sort(other, here, CELLS), "'here' on device 0");
  parka_free(q, here);
  parka_queue_destroy(other);
}

TEST(a_full_device_leaves_the_other_usable) {
  parka_queue *other = parka_queue_create(PARKA_HIP, 1, nullptr);
  const int64_t most = (int64_t)3 << 30;
  void *first = parka_alloc_uninitialized(q, "first", most, 1);
  EXPECT_ERROR(PARKA_ERROR_MEMORY, parka_alloc_uninitialized(q, "second", most, 1), "'second'",
               "3221225472", "bytes free");
  parka_free(other, parka_alloc_uninitialized(other, "third", most, 1));
  parka_free(q, first);
  parka_queue_destroy(other);
  parka_shutdown();
}

static void use_the_named_device(void) {
  setenv("PARKA_DEVICE", "1", 1);
  parka_queue *q = parka_queue_create(PARKA_HIP, PARKA_DEFAULT_DEVICE, nullptr);
  exit(10 + device_of(parka_alloc(q, "x", 1, 1)));
}

TEST(devices_are_counted_and_chosen) {
  EXPECT_INT(parka_device_count(PARKA_HIP), 2);
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, parka_queue_create(PARKA_HIP, 2, nullptr), "0 to 1");
  EXPECT_EXIT_WITH(use_the_named_device, 11, "");
}

static hipError_t lack_code(const char *call) {
  return strcmp(call, "hipFuncGetAttributes") == 0 ? hipErrorNoBinaryForGpu : hipSuccess;
}

TEST(a_kernel_without_code_for_the_device_names_the_option) {
  emulator_set_saboteur(lack_code);
  EXPECT_ERROR(PARKA_ERROR_ARCHITECTURE,
               parka_parallel_scan(q, parka_range(0, 0), add_up, nullptr, nullptr), "add_up",
               "-DCMAKE_HIP_ARCHITECTURES=wave");
  emulator_set_saboteur(nullptr);
}

/* Pages that nothing may touch. */
static int64_t *wild_pointer(void) {
  return mmap(nullptr, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static atomic_bool may_fault;

static void stand_by(void *) {
  while (!may_fault) sched_yield();
}

/* A fault must come during a wait, and not while work is still being added. */
static hipError_t watch_for_a_wait(const char *call) {
  if (strstr(call, "Query") != nullptr || strcmp(call, "hipMemcpyAsync") == 0) may_fault = true;
  return hipSuccess;
}

static parka_queue *doomed(void) {
  parka_queue *q = parka_queue_create(PARKA_HIP, 1, nullptr);
  may_fault = false;
  emulator_set_saboteur(watch_for_a_wait);
  parka_queue_call(q, stand_by, nullptr);
  parka_parallel_for(q, parka_range(0, CELLS), fill, wild_pointer(), 1);
  return q;
}

static parka_event *after(parka_queue *q) {
  parka_event *event = parka_event_create();
  parka_event_record(q, event);
  return event;
}

static void fence(void) { parka_fence(doomed()); }
static void destroy(void) { parka_queue_destroy(doomed()); }
static void wait_for_event(void) { parka_event_wait(after(doomed())); }
static void just_exit(void) { (void)doomed(); }
static void reduce(void) { (void)sum_of(parka_default_queue(), wild_pointer()); }

static void scan(void) {
  int64_t total = 0;
  parka_parallel_scan(parka_default_queue(), parka_range(0, CELLS), add_up, &total, wild_pointer());
}

static void copy(void) {
  const int from = 1;
  int to = 0;
  parka_copy(doomed(), &to, &from, sizeof to);
}

static void poll_queue(void) {
  parka_queue *q = doomed();
  for (bool idle = false; !idle;) parka_queue_query(q, &idle);
}

static void poll_event(void) {
  parka_event *event = after(doomed());
  for (bool reached = false; !reached;) parka_event_query(event, &reached);
}

static void wait_on_the_host(void) {
  parka_queue *host = parka_queue_create(PARKA_SERIAL, 0, &(parka_queue_options){.async = true});
  parka_queue_wait_event(host, after(doomed()));
  parka_fence(host);
}

#define FAULT ".*illegal memory access.*PARKA_CHECKED"

TEST(every_wait_sees_a_fault) {
  EXPECT_EXIT_WITH(fence, 1, "parka_fence" FAULT);
  EXPECT_EXIT_WITH(destroy, 1, "parka_queue_destroy" FAULT);
  EXPECT_EXIT_WITH(wait_for_event, 1, "parka_event_wait" FAULT);
  EXPECT_EXIT_WITH(just_exit, 1, "at exit" FAULT);
  EXPECT_EXIT_WITH(reduce, 1, "parka_parallel_reduce" FAULT);
  EXPECT_EXIT_WITH(scan, 1, "parka_parallel_scan" FAULT);
  EXPECT_EXIT_WITH(copy, 1, "parka_copy" FAULT);
  EXPECT_EXIT_WITH(poll_queue, 1, "parka_queue_query" FAULT);
  EXPECT_EXIT_WITH(poll_event, 1, "parka_event_query" FAULT);
  EXPECT_EXIT_WITH(wait_on_the_host, 1, "parka_fence" FAULT);
}

static void go_on_after_a_fault(void) {
  parka_set_error_handler(parka_return_errors, nullptr);
  parka_queue *broken = doomed();
  const bool is_seen = parka_fence(broken) == PARKA_ERROR_SYSTEM &&
                       parka_queue_destroy(broken) == PARKA_ERROR_SYSTEM;
  parka_queue *q = parka_queue_create(PARKA_HIP, 0, nullptr);
  int64_t *x = parka_alloc(q, "x", CELLS, sizeof *x);
  parka_parallel_for(q, parka_range(0, CELLS), fill, x, 2);
  exit(is_seen && sum_of(q, x) == (int64_t)2 * CELLS ? 10 : 11);
}

TEST(a_fault_on_one_device_spares_the_other) { EXPECT_EXIT_WITH(go_on_after_a_fault, 10, ""); }
