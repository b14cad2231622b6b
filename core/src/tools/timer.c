/* Times activities for the summary and the trace. Work on an async queue gets a marker on each
 * side, and is read off once a later submission finds both reached. So nothing waits, and no more
 * is held than the queue itself holds. */
#include <stdlib.h>
#include <string.h>

#include "runtime/marker.h"
#include "runtime/numbers.h"
#include "runtime/rank.h"
#include "tools/reports.h"

typedef struct pending {
  parka_timing timing; /* `begin` is when it was submitted */
  parka_marker *start, *stop;
  struct pending *next;
  char name[];
} pending;

/* An async queue's unread activities. */
typedef struct track {
  const parka_queue *queue;
  pending *first, **last_link;
  /* The latest marker whose time is known. A GPU tells only the time between two markers, and as a
   * float, so the anchor is kept recent. */
  parka_marker *anchor;
  int64_t anchor_time;
  struct track *next;
} track;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool has_summary, has_trace;
static int rank_in_job;
static track *tracks;

static void report(const parka_timing *timing) {
  if (has_summary) parka_summary_time(timing);
  if (has_trace) parka_trace_time(timing);
}

static track **link_to(const parka_queue *queue) {
  track **link = &tracks;
  while (*link != nullptr && (*link)->queue != queue) link = &(*link)->next;
  return link;
}

static int64_t nanoseconds_between(const parka_marker *from, const parka_marker *to) {
  double seconds = 0;
  if (from == nullptr || from->backend->elapsed(from, to, &seconds) != PARKA_SUCCESS) return 0;
  return parka_most(0, (int64_t)(1e9 * seconds + 0.5));
}

/* Work starts after it is submitted and has ended by now, which keeps a GPU's clock in step with
 * the host's. */
static void place_in_time(const track *t, pending *p) {
  const int64_t length = nanoseconds_between(p->start, p->stop);
  int64_t begin = p->start->moment;
  if (begin == 0) {
    begin = t->anchor_time + nanoseconds_between(t->anchor, p->start);
    begin = parka_clamp(begin, parka_most(p->timing.begin, t->anchor_time),
                        parka_nanoseconds() - length);
  }
  p->timing.begin = begin;
  p->timing.end = begin + length;
}

static bool is_reached(parka_marker *marker) {
  bool reached = false;
  return marker->backend->query_marker(marker, &reached) == PARKA_SUCCESS && reached;
}

static void drop_first(track *t) {
  pending *p = t->first;
  t->first = p->next;
  if (t->first == nullptr) t->last_link = &t->first;
  parka_release_marker(p->start);
  parka_release_marker(p->stop);
  free(p);
}

static void read_off(track *t) {
  while (t->first != nullptr && is_reached(t->first->stop)) {
    pending *p = t->first;
    place_in_time(t, p);
    report(&p->timing);
    parka_release_marker(t->anchor);
    t->anchor = parka_retain_marker(p->stop);
    t->anchor_time = p->timing.end;
    drop_first(t);
  }
}

static void attach(parka_queue *queue) {
  track *t = queue->is_async ? calloc(1, sizeof *t) : nullptr;
  if (t != nullptr) {
    t->queue = queue;
    t->last_link = &t->first;
    pthread_mutex_lock(&queue->lock);
    (void)parka_mark(queue, &t->anchor);
    pthread_mutex_unlock(&queue->lock);
    t->anchor_time = parka_nanoseconds();
  }
  pthread_mutex_lock(&lock);
  if (t != nullptr) *link_to(queue) = t;
  if (has_trace) parka_trace_queue(queue);
  pthread_mutex_unlock(&lock);
}

static void close_track(track **link) {
  track *t = *link;
  if (t == nullptr) return;
  read_off(t);
  while (t->first != nullptr) drop_first(t);
  parka_release_marker(t->anchor);
  *link = t->next;
  free(t);
}

static void retire(parka_queue *queue) {
  pthread_mutex_lock(&lock);
  close_track(link_to(queue));
  pthread_mutex_unlock(&lock);
}

static bool runs_later(const parka_span *span) {
  return parka_is_queued(span->activity.kind) && span->queue->is_async;
}

static void begin(parka_span *span) {
  const bool is_marked = runs_later(span);
  if (is_marked && span->activity.code != nullptr) {
    /* A GPU loads a kernel on first use, which is not the kernel's own time. */
    const parka_place *place = &span->queue->place;
    if (place->backend->check_code != nullptr)
      (void)place->backend->check_code(place->device, span->activity.code);
  }
  span->begun = parka_nanoseconds();
  if (is_marked) (void)parka_mark(span->queue, &span->start);
}

static void defer(parka_span *span, const parka_timing *timing) {
  parka_marker *stop = nullptr;
  if (span->start != nullptr) (void)parka_mark(span->queue, &stop);
  const size_t name_bytes = strlen(timing->name) + 1;
  pthread_mutex_lock(&lock);
  track *t = *link_to(span->queue);
  pending *p = t != nullptr && stop != nullptr ? malloc(sizeof *p + name_bytes) : nullptr;
  if (p != nullptr) {
    read_off(t);
    *p = (pending){*timing, parka_retain_marker(span->start), parka_retain_marker(stop), nullptr};
    p->timing.name = memcpy(p->name, timing->name, name_bytes);
    *t->last_link = p;
    t->last_link = &p->next;
  }
  pthread_mutex_unlock(&lock);
  parka_release_marker(span->start);
  parka_release_marker(stop);
}

static void end(parka_span *span) {
  const parka_activity *activity = &span->activity;
  const parka_timing timing = {.kind = activity->kind,
                               .name = activity->name,
                               .bytes = activity->bytes,
                               .queue = parka_is_queued(activity->kind) ? span->queue : nullptr,
                               .begin = span->begun,
                               .end = parka_nanoseconds()};
  if (runs_later(span)) {
    defer(span, &timing);
    return;
  }
  pthread_mutex_lock(&lock);
  report(&timing);
  pthread_mutex_unlock(&lock);
}

static void memory(const parka_memory_change *change) {
  pthread_mutex_lock(&lock);
  if (has_summary) parka_summary_memory(change);
  if (has_trace) parka_trace_memory(change);
  pthread_mutex_unlock(&lock);
}

static void finish(void) {
  pthread_mutex_lock(&lock);
  while (tracks != nullptr) close_track(&tracks);
  if (has_summary) parka_summary_print(rank_in_job);
  if (has_trace) parka_trace_close();
  has_summary = has_trace = false;
  pthread_mutex_unlock(&lock);
}

parka_status parka_start_timer(const parka_profile *profile, const parka_tool **tool) {
  static const parka_tool timer = {attach, retire, begin, end, memory, finish};
  if (!profile->summary && profile->trace_file == nullptr) return PARKA_SUCCESS;
  parka_rank rank;
  PARKA_TRY(parka_find_rank(&rank));
  rank_in_job = rank.in_job;
  if (profile->trace_file != nullptr && !has_trace) {
    PARKA_TRY(parka_trace_open(profile->trace_file, profile->trace_file_length, rank_in_job));
    has_trace = true;
  }
  has_summary = profile->summary;
  *tool = &timer;
  return PARKA_SUCCESS;
}
