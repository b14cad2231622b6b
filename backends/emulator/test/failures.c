/* Fails each allocation and each vendor call of a scenario in turn, each in a new process.
 *
 * Parka must report the failure clearly or not need the call. The same objects must then run the
 * scenario without error, and at the end nothing may be left that a run with no failure frees. */
#include <emulator.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sabotage.h"
#include "scenario.h"

enum { SECONDS_TO_HANG = 60, MOST_FINDINGS = 40 };

/* A trial's findings, in memory that it shares with the parent. */
typedef struct outcome {
  const char *victim;
  int errors;
  char message[1024];
  int64_t host_blocks, vendor_objects;
} outcome;

static void note_error([[maybe_unused]] parka_status status, const char *message, void *context) {
  outcome *result = context;
  if (result->errors++ == 0) (void)snprintf(result->message, sizeof result->message, "%s", message);
}

static void run_trial(sabotage kind, int64_t spared, outcome *result) {
  alarm(SECONDS_TO_HANG);
  static scenario s;
  parka_set_error_handler(note_error, result);
  start_sabotage(kind, spared);
  const bool has_finished = run_scenario(&s);
  if (has_finished) end_scenario(&s);
  result->victim = stop_sabotage();
  if (!has_finished && result->errors == 0) _Exit(EXIT_FAILURE);

  /* Work that was already on an async queue may have failed too, which its next wait reports. */
  if (s.host != nullptr) parka_fence(s.host);
  if (s.second != nullptr) parka_fence(s.second);
  parka_set_error_handler(nullptr, nullptr);
  run_scenario(&s);
  end_scenario(&s);
  result->host_blocks = live_host_blocks();
  result->vendor_objects = emulator_live_objects();
  exit(EXIT_SUCCESS);
}

static bool survives(sabotage kind, int64_t spared, outcome *result) {
  *result = (outcome){};
  (void)fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) run_trial(kind, spared, result);
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool has_any(const char *text, const char *const *parts) {
  while (*parts != nullptr && strstr(text, *parts) == nullptr) parts++;
  return *parts != nullptr;
}

/* Releases; what the cache tries again or merely asks; and changes of device around those. */
static bool is_dispensable(const char *call) {
  return has_any(call, (const char *const[]){"Free", "Destroy", "alloc", "memalign", "mmap",
                                             "hipStreamQuery", "hipPointerGetAttributes",
                                             "etDevice", nullptr});
}

static const char *fault_in(const outcome *result, const outcome *clean) {
  static const char *const causes[] = {"memory", "thread", "hipErrorUnknown", nullptr};
  if (result->host_blocks != clean->host_blocks) return "leaks host memory";
  if (result->vendor_objects != 0) return "leaks the vendor's objects";
  if (result->errors == 0) return is_dispensable(result->victim) ? nullptr : "goes unreported";
  const bool is_clear = strncmp(result->message, "parka_", 6) == 0 &&
                        (has_any(result->message, causes) || strstr(result->message, "allocate"));
  return is_clear ? nullptr : "is not explained";
}

static int sweep(sabotage kind, const char *title, const outcome *clean, outcome *result) {
  int findings = 0;
  int64_t spared = 0;
  int64_t reported = 0;
  for (; findings < MOST_FINDINGS; spared++) {
    const bool has_survived = survives(kind, spared, result);
    if (has_survived && result->victim == nullptr) break;
    const char *fault = has_survived ? fault_in(result, clean) : "breaks the run";
    reported += result->errors > 0;
    if (fault == nullptr) continue;
    findings++;
    printf("%s: number %" PRId64 " (%s) %s: %s\n", title, spared,
           result->victim != nullptr ? result->victim : "unknown", fault, result->message);
  }
  printf("%s: %" PRId64 " failed in turn, %" PRId64 " of them as errors\n", title, spared,
         reported);
  return findings + (reported == 0);
}

int main(void) {
  outcome *result =
      mmap(nullptr, sizeof *result, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (result == MAP_FAILED) return EXIT_FAILURE;
  if (!survives(ONE_CALL, INT64_MAX, result) || result->errors > 0 || result->vendor_objects != 0) {
    printf("the scenario fails by itself: %s\n", result->message);
    return EXIT_FAILURE;
  }
  const outcome clean = *result;
  const int findings = sweep(ONE_CALL, "calls", &clean, result) +
                       sweep(ALLOCATIONS_FROM_ON, "allocations", &clean, result);
  return findings == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
