/* Tests written in C. GoogleTest runs each on the space that $PARKA_SPACE names.
 *
 *   TEST(sums_three_ones) { ... EXPECT_INT(total, 3); }
 *
 * A test gets a fresh queue `q`. Any Parka error outside EXPECT_ERROR fails it. */
#ifndef PARKA_TEST_H
#define PARKA_TEST_H

#include <parka/parka.h>

PARKA_BEGIN_C

/* The spaces on which a test means something. On the others it does not exist. */
enum {
  ON_SERIAL = 1 << PARKA_SERIAL,
  ON_OPENMP = 1 << PARKA_OPENMP,
  ON_HOST = ON_SERIAL | ON_OPENMP,
  ON_GPU = 1 << PARKA_CUDA | 1 << PARKA_HIP,
  ON_ALL = ON_HOST | ON_GPU,
  /* Too much work for an emulator or a sanitizer: left out if $PARKA_TEST_SMALL is set. */
  IS_HUGE = 1 << PARKA_SPACE_COUNT,
  /* Blocks a queue: left out if $PARKA_TEST_SERIALIZED says that a tool makes launches wait. */
  NEEDS_OVERLAP = IS_HUGE << 1,
  /* Uses EXPECT_EXIT_WITH, whose new process hangs under such a tool. */
  STARTS_PROCESS = NEEDS_OVERLAP
};

#ifndef __cplusplus

#define TEST(name) TEST_ON(ON_ALL, name)
#define TEST_ON(spaces, name)                                                                      \
  static void test_##name(parka_queue *q);                                                         \
  __attribute__((constructor)) static void register_##name(void) {                                 \
    static test_case entry = {#name, __FILE__, __LINE__, (spaces), test_##name, nullptr};          \
    test_register(&entry);                                                                         \
  }                                                                                                \
  static void test_##name([[maybe_unused]] parka_queue *q)

/* Each yields whether it held, and may be used from any thread. */
#define EXPECT(condition) test_expect(__FILE__, __LINE__, (condition), "%s", #condition)
#define EXPECT_INT(actual, expected)                                                               \
  test_expect_int(__FILE__, __LINE__, #actual, (int64_t)(actual), (int64_t)(expected))
#define EXPECT_NEAR(actual, expected, tolerance)                                                   \
  test_expect_near(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected), tolerance)
/* Equal, where NaN equals NaN. */
#define EXPECT_REAL(actual, expected) EXPECT_NEAR(actual, expected, 0)
#define EXPECT_TEXT(text, part) test_expect_text(__FILE__, __LINE__, text, part)

/* `call` must raise one error, of this status, whose message holds each of the strings `...`. */
#define EXPECT_ERROR(status, call, ...)                                                            \
  (test_begin_error(), (void)(call),                                                               \
   test_end_error(__FILE__, __LINE__, status, (const char *const[]){__VA_ARGS__, nullptr}))

/* Runs `function` in a new process with the default error handler, then calls exit(0). The process
 * must end with `code`, and its stderr must match the POSIX extended `pattern`. */
#define EXPECT_EXIT_WITH(function, code, pattern) test_expect_exit(function, code, pattern)

#endif

/* A host copy of device memory, and a device copy of host memory. Both last until the test ends. */
void *test_download(parka_queue *q, const void *memory, size_t bytes);
void *test_upload(parka_queue *q, const void *memory, size_t bytes);

/* Zeroed memory of the device or of the host, which lasts until the test ends. */
void *test_alloc(parka_queue *q, int64_t count, size_t size);
void *test_alloc_host(int64_t count, size_t size);

/* Another queue on the device of `q`, with a thread of its own on the host. */
parka_queue *test_async_queue(parka_queue *q);

/* A queue on the device of `q` that, on OpenMP, has this many threads. */
parka_queue *test_queue_with(parka_queue *q, int threads);

/* Holds an async queue's later work back until it is lifted. */
typedef struct test_barrier {
  int state;
} test_barrier;
void test_block(parka_queue *q, test_barrier *barrier);
/* Fails the test if the barrier gave up first, because some call waited for it. */
void test_lift(test_barrier *barrier);

/* Runs `function(context, thread)` on that many threads at once. */
void test_on_threads(int threads, void (*function)(void *, int), void *context);

/* The step of a loop over many trials: 1, or 7 under a tool that makes each very slow. */
int test_trial_step(void);

/* A seeded generator, for property tests: any 64 bits, and a number in [low, high]. */
uint64_t test_random(uint64_t *state);
int64_t test_between(uint64_t *state, int64_t low, int64_t high);

typedef struct test_case {
  const char *name, *file;
  int line, spaces;
  void (*body)(parka_queue *q);
  struct test_case *next;
} test_case;

void test_register(test_case *entry);
const test_case *test_first_case(void);
void test_run_case(const test_case *entry);
void test_fail(const char *file, int line, const char *message);
bool test_expect(const char *file, int line, bool holds, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool test_expect_int(const char *file, int line, const char *what, int64_t actual,
                     int64_t expected);
bool test_expect_near(const char *file, int line, const char *what, double actual, double expected,
                      double tolerance);
bool test_expect_text(const char *file, int line, const char *text, const char *part);
void test_begin_error(void);
bool test_end_error(const char *file, int line, parka_status status, const char *const *parts);
void test_expect_exit(void (*function)(void), int code, const char *pattern);

PARKA_END_C

#endif
