/* The timeline of PARKA_PROFILE=trace:FILE, in the Trace Event Format. It is written as the program
 * runs, and as a bare array, which viewers accept even without its end. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio_ext.h>
#include <string.h>

#include "runtime/numbers.h"
#include "tools/json.h"
#include "tools/reports.h"

/* A queue's track has the queue's id, and the threads' tracks follow. */
enum { FIRST_THREAD_TRACK = 1000000000 };

static FILE *file;
static char file_name[PATH_MAX + 16];
static int process;
static const char *separator = "[\n";

/* Leaves the event open for more members. */
static void open_event(char phase, uint64_t track, const char *name) {
  (void)fprintf(file, "%s{\"ph\":\"%c\",\"pid\":%d,\"tid\":%" PRIu64 ",\"name\":", separator, phase,
                process, track);
  parka_write_json_string(file, name);
  separator = ",\n";
}

/* In microseconds, and without %f, whose decimal point follows the program's locale. */
static void write_time(const char *key, int64_t nanoseconds) {
  (void)fprintf(file, ",\"%s\":%" PRId64 ".%03d", key, nanoseconds / 1000,
                (int)(nanoseconds % 1000));
}

static void write_title(const char *what, uint64_t track, const char *title) {
  open_event('M', track, what);
  (void)fputs(",\"args\":{\"name\":", file);
  parka_write_json_string(file, title);
  (void)fputs("}}", file);
}

static uint64_t thread_track(void) {
  static int threads;
  static thread_local uint64_t track;
  if (track == 0) {
    char title[32];
    (void)snprintf(title, sizeof title, "thread %d", threads);
    track = FIRST_THREAD_TRACK + (uint64_t)threads++;
    write_title("thread_name", track, title);
  }
  return track;
}

/* The rank goes before the extension: run.json becomes run.3.json. */
static void name_file(const char *path, int length, int rank) {
  const char *dot = memrchr(path, '.', (size_t)length);
  const char *slash = memrchr(path, '/', (size_t)length);
  const char *base = slash != nullptr ? slash + 1 : path;
  const int stem = dot != nullptr && dot > base ? (int)(dot - path) : length;
  if (rank < 0)
    (void)snprintf(file_name, sizeof file_name, "%.*s", length, path);
  else
    (void)snprintf(file_name, sizeof file_name, "%.*s.%d%.*s", stem, path, rank, length - stem,
                   path + stem);
}

/* A forked child's exit would write the parent's buffer a second time. */
static void forget_buffer(void) {
  if (file != nullptr) __fpurge(file);
}

parka_status parka_trace_open(const char *path, int length, int rank) {
  name_file(path, length, rank);
  file = fopen(file_name, "we");
  if (file == nullptr)
    return parka_fail(PARKA_ERROR_SYSTEM, "PARKA_PROFILE: cannot write the trace '%.500s': %s",
                      file_name, strerror(errno));
  pthread_atfork(nullptr, nullptr, forget_buffer);
  char title[256];
  if (rank < 0)
    (void)snprintf(title, sizeof title, "%s", program_invocation_short_name);
  else
    (void)snprintf(title, sizeof title, "%s, rank %d", program_invocation_short_name, rank);
  /* Viewers take process 0 for the kernel's idle task. */
  process = (int)parka_most(rank, 0) + 1;
  write_title("process_name", 0, title);
  return PARKA_SUCCESS;
}

void parka_trace_queue(const parka_queue *queue) {
  write_title("thread_name", queue->id, queue->name);
}

void parka_trace_time(const parka_timing *timing) {
  open_event('X', timing->queue != nullptr ? timing->queue->id : thread_track(), timing->name);
  (void)fprintf(file, ",\"cat\":\"%s\"", parka_activity_name(timing->kind));
  write_time("ts", timing->begin);
  write_time("dur", timing->end - timing->begin);
  if (timing->bytes > 0) (void)fprintf(file, ",\"args\":{\"bytes\":%zu}", timing->bytes);
  (void)fputc('}', file);
}

void parka_trace_memory(const parka_memory_change *change) {
  static size_t live[PARKA_MEMORY_KINDS];
  const char *memory = parka_memory_name(change->kind);
  const int64_t now = parka_nanoseconds();
  live[change->kind] += change->is_free ? 0 - change->bytes : change->bytes;
  open_event('i', thread_track(), change->label);
  write_time("ts", now);
  (void)fprintf(file, ",\"cat\":\"%s\",\"args\":{\"bytes\":%zu,\"memory\":\"%s\"}}",
                change->is_free ? "free" : "allocate", change->bytes, memory);
  open_event('C', thread_track(), memory);
  write_time("ts", now);
  (void)fprintf(file, ",\"args\":{\"bytes\":%zu}}", live[change->kind]);
}

void parka_trace_close(void) {
  (void)fputs("\n]\n", file);
  FILE *const closing = file;
  file = nullptr;
  const bool has_failed = ferror(closing) != 0;
  if (fclose(closing) != 0)
    (void)fprintf(stderr, "parka: the trace '%s' is incomplete: %s\n", file_name, strerror(errno));
  else if (has_failed)
    (void)fprintf(stderr, "parka: the trace '%s' is incomplete: a write failed\n", file_name);
}
