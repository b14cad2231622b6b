/* The tables that PARKA_PROFILE=summary prints. */
#include <ctype.h>
#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/numbers.h"
#include "tools/reports.h"

/* A program may make up names for ever, so those past this many rows share one. */
enum { MAX_ROWS = 4096 };

typedef struct row {
  const char *kind, *place, *name;
  int64_t count;
  int64_t total, most; /* nanoseconds; or the bytes that are live, and their peak */
  int64_t live;        /* allocations */
  struct row *next;
} row;

typedef struct table {
  void *tree;
  row *first;
  size_t length;
} table;

static table times, labels;
static row all_memory[PARKA_MEMORY_KINDS];

static int compare_keys(const void *left, const void *right) {
  const row *a = left;
  const row *b = right;
  int order = strcmp(a->name, b->name);
  if (order == 0) order = strcmp(a->kind, b->kind);
  return order != 0 ? order : strcmp(a->place, b->place);
}

/* nullptr if memory has run out. */
static row *row_of(table *rows, const char *kind, const char *place, const char *name) {
  row key = {.kind = kind, .place = place, .name = name};
  row **found = tfind(&key, &rows->tree, compare_keys);
  if (found == nullptr && rows->length >= MAX_ROWS) {
    key.name = "(other names)";
    found = tfind(&key, &rows->tree, compare_keys);
  }
  if (found != nullptr) return *found;
  const size_t name_bytes = strlen(key.name) + 1;
  row *added = malloc(sizeof *added + name_bytes);
  if (added == nullptr) return nullptr;
  *added = key;
  added->name = memcpy(added + 1, key.name, name_bytes);
  if (tsearch(added, &rows->tree, compare_keys) == nullptr) {
    free(added);
    return nullptr;
  }
  added->next = rows->first;
  rows->first = added;
  rows->length++;
  return added;
}

void parka_summary_time(const parka_timing *timing) {
  const parka_queue *queue = timing->queue;
  row *r = row_of(&times, parka_activity_name(timing->kind),
                  queue != nullptr ? parka_space_name(queue->place.space) : "caller", timing->name);
  if (r == nullptr) return;
  r->count++;
  r->total += timing->end - timing->begin;
  r->most = parka_most(r->most, timing->end - timing->begin);
}

static void count_memory(row *r, const parka_memory_change *change) {
  if (r == nullptr) return;
  const int64_t sign = change->is_free ? -1 : 1;
  r->count += !change->is_free;
  r->live += sign;
  r->total += sign * (int64_t)change->bytes;
  r->most = parka_most(r->most, r->total);
}

void parka_summary_memory(const parka_memory_change *change) {
  count_memory(&all_memory[change->kind], change);
  count_memory(row_of(&labels, "", parka_memory_name(change->kind), change->label), change);
}

static int larger_first(int64_t a, int64_t b) { return (a < b) - (a > b); }

/* The queues' time comes before the callers', which overlaps it. */
static int compare_times(const void *left, const void *right) {
  const row *a = left;
  const row *b = right;
  const int order = (strcmp(a->place, "caller") == 0) - (strcmp(b->place, "caller") == 0);
  return order != 0 ? order : larger_first(a->total, b->total);
}

static int compare_peaks(const void *left, const void *right) {
  const row *a = left;
  const row *b = right;
  return a->most != b->most ? larger_first(a->most, b->most) : compare_keys(a, b);
}

static void print_name(FILE *out, const char *name) {
  for (; *name != '\0'; name++) (void)fputc(iscntrl((unsigned char)*name) ? ' ' : *name, out);
  (void)fputc('\n', out);
}

static void print_time(FILE *out, const row *r) {
  (void)fprintf(out, "%10" PRId64 " %13.3f %13.3f %13.3f  %-7s %-9s ", r->count,
                1e-6 * (double)r->total, 1e-3 * (double)r->total / (double)r->count,
                1e-3 * (double)r->most, r->place, r->kind);
  print_name(out, r->name);
}

static void print_memory(FILE *out, const row *r) {
  (void)fprintf(out, "%10" PRId64 " %13" PRId64 " %13" PRId64 " %13" PRId64 "  %-7s ", r->count,
                r->most, r->live, r->total, r->place);
  print_name(out, r->name);
}

static void print_rows(FILE *out, const table *rows, int (*compare)(const void *, const void *),
                       void (*print)(FILE *, const row *)) {
  row *sorted = calloc(rows->length + 1, sizeof *sorted);
  if (sorted == nullptr) return;
  size_t length = 0;
  for (const row *r = rows->first; r != nullptr; r = r->next) sorted[length++] = *r;
  qsort(sorted, length, sizeof *sorted, compare);
  for (size_t k = 0; k < length; k++) print(out, &sorted[k]);
  free(sorted);
}

static void print_tables(FILE *out, int rank) {
  if (rank < 0)
    (void)fputs("parka: profile\n", out);
  else
    (void)fprintf(out, "parka: profile of rank %d\n", rank);
  (void)fputs("     calls      total ms       mean us        max us  on      kind      name\n",
              out);
  print_rows(out, &times, compare_times, print_time);
  (void)fputs("\n    allocs    peak bytes         leaks  leaked bytes  memory  label\n", out);
  print_rows(out, &labels, compare_peaks, print_memory);
  for (int kind = 0; kind < PARKA_MEMORY_KINDS; kind++) {
    row *all = &all_memory[kind];
    all->place = parka_memory_name((parka_memory_kind)kind);
    all->name = "(all)";
    if (all->count > 0) print_memory(out, all);
  }
}

void parka_summary_print(int rank) {
  /* One write keeps the lines of ranks that share a terminal apart. */
  char *text = nullptr;
  size_t bytes = 0;
  FILE *out = open_memstream(&text, &bytes);
  if (out == nullptr) return;
  print_tables(out, rank);
  (void)fflush(stdout);
  if (fclose(out) == 0) (void)fwrite(text, 1, bytes, stderr);
  free(text);
}
