#include "test.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MESSAGE_BYTES = 2048 };

static test_case *first_case;
static test_case **last_link = &first_case;

static thread_local struct {
  bool is_expected;
  int count;
  parka_status status;
  char message[MESSAGE_BYTES];
} caught;

typedef struct loan {
  void *memory;
  bool is_host;
  struct loan *next;
} loan;

static pthread_mutex_t loan_lock = PTHREAD_MUTEX_INITIALIZER;
static loan *loans;

void test_register(test_case *entry) {
  *last_link = entry;
  last_link = &entry->next;
}

const test_case *test_first_case(void) { return first_case; }

bool test_expect(const char *file, int line, bool holds, const char *format, ...) {
  if (holds) return true;
  char message[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  test_fail(file, line, message);
  return false;
}

bool test_expect_int(const char *file, int line, const char *what, int64_t actual,
                     int64_t expected) {
  return test_expect(file, line, actual == expected, "%s is %" PRId64 ", not %" PRId64, what,
                     actual, expected);
}

bool test_expect_near(const char *file, int line, const char *what, double actual, double expected,
                      double tolerance) {
  const bool holds = actual == expected || fabs(actual - expected) <= tolerance ||
                     (isnan(actual) && isnan(expected));
  return test_expect(file, line, holds, "%s is %.17g, not %.17g within %g", what, actual, expected,
                     tolerance);
}

bool test_expect_text(const char *file, int line, const char *text, const char *part) {
  return test_expect(file, line, strstr(text, part) != nullptr, "\"%s\" lacks \"%s\"", text, part);
}

static void handle_error(parka_status status, const char *message, void *context) {
  const test_case *entry = context;
  if (!caught.is_expected) test_fail(entry->file, entry->line, message);
  caught.count++;
  caught.status = status;
  (void)snprintf(caught.message, sizeof caught.message, "%s", message);
}

void test_begin_error(void) {
  caught.is_expected = true;
  caught.count = 0;
}

bool test_end_error(const char *file, int line, parka_status status, const char *const *parts) {
  caught.is_expected = false;
  if (!test_expect_int(file, line, "the number of errors", caught.count, 1)) return false;
  bool holds = test_expect(file, line, caught.status == status, "\"%s\" has status %d, not %d",
                           caught.message, caught.status, status);
  for (; *parts != nullptr; parts++) holds &= test_expect_text(file, line, caught.message, *parts);
  return holds;
}

static void *lend(void *memory, bool is_host) {
  loan *entry = malloc(sizeof *entry);
  if (entry == nullptr || memory == nullptr) abort();
  pthread_mutex_lock(&loan_lock);
  *entry = (loan){memory, is_host, loans};
  loans = entry;
  pthread_mutex_unlock(&loan_lock);
  return memory;
}

void *test_alloc(parka_queue *q, int64_t count, size_t size) {
  return lend(parka_alloc(q, "test data", count, size), false);
}

void *test_alloc_host(int64_t count, size_t size) {
  return lend(calloc((size_t)count + 1, size), true);
}

void *test_download(parka_queue *q, const void *memory, size_t bytes) {
  void *copy = test_alloc_host((int64_t)bytes, 1);
  parka_copy(q, copy, memory, bytes);
  return copy;
}

void *test_upload(parka_queue *q, const void *memory, size_t bytes) {
  void *copy = test_alloc(q, (int64_t)bytes, 1);
  parka_copy(q, copy, memory, bytes);
  return copy;
}

void test_run_case(const test_case *entry) {
  parka_set_error_handler(handle_error, (void *)entry);
  const parka_queue_options options = {.async = getenv("PARKA_TEST_ASYNC") != nullptr};
  parka_queue *q = parka_queue_create(PARKA_DEFAULT_SPACE, PARKA_DEFAULT_DEVICE, &options);
  if (q == nullptr) return;
  entry->body(q);
  parka_fence(q);
  while (loans != nullptr) {
    loan *done = loans;
    loans = done->next;
    if (done->is_host)
      free(done->memory);
    else
      parka_free(q, done->memory);
    free(done);
  }
  parka_queue_destroy(q);
}

parka_queue *test_async_queue(parka_queue *q) {
  return parka_queue_create_beside(q, &(parka_queue_options){.async = true});
}

parka_queue *test_queue_with(parka_queue *q, int threads) {
  return parka_queue_create_beside(q, &(parka_queue_options){.threads = threads});
}

enum { BLOCKING, LIFTED, GAVE_UP };

static bool end_blocking(test_barrier *barrier, int state) {
  int expected = BLOCKING;
  return __atomic_compare_exchange_n(&barrier->state, &expected, state, false, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
}

/* Giving up turns a deadlock into a failure. */
static void stand(void *context) {
  test_barrier *barrier = context;
  const struct timespec millisecond = {0, 1000000};
  for (int k = 0; k < 10000 && __atomic_load_n(&barrier->state, __ATOMIC_SEQ_CST) == BLOCKING; k++)
    nanosleep(&millisecond, nullptr);
  end_blocking(barrier, GAVE_UP);
}

void test_block(parka_queue *q, test_barrier *barrier) {
  barrier->state = BLOCKING;
  parka_queue_call(q, stand, barrier);
}

void test_lift(test_barrier *barrier) {
  test_expect(__FILE__, __LINE__, end_blocking(barrier, LIFTED), "a call waited for blocked work");
}

typedef struct helper {
  pthread_t handle;
  void (*function)(void *, int);
  void *context;
  int thread;
} helper;

static void *run_helper(void *data) {
  const helper *self = data;
  self->function(self->context, self->thread);
  return nullptr;
}

void test_on_threads(int threads, void (*function)(void *, int), void *context) {
  helper *helpers = test_alloc_host(threads, sizeof *helpers);
  for (int t = 0; t < threads; t++) {
    helpers[t] = (helper){.function = function, .context = context, .thread = t};
    if (pthread_create(&helpers[t].handle, nullptr, run_helper, &helpers[t]) != 0) abort();
  }
  for (int t = 0; t < threads; t++) pthread_join(helpers[t].handle, nullptr);
}

int test_trial_step(void) { return getenv("PARKA_TEST_SERIALIZED") != nullptr ? 7 : 1; }

/* SplitMix64. */
uint64_t test_random(uint64_t *state) {
  uint64_t bits = *state += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

int64_t test_between(uint64_t *state, int64_t low, int64_t high) {
  return low + (int64_t)(test_random(state) % (uint64_t)(high - low + 1));
}
