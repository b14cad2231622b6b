/* What a profiling tool gives the hooks, and the tools that there are. */
#ifndef PARKA_TOOLS_TOOL_H
#define PARKA_TOOLS_TOOL_H

#include "runtime/tools.h"

/* An activity that has begun. */
struct parka_span {
  parka_queue *queue;      /* may be null on the calling thread */
  parka_activity activity; /* its name lasts as long as the span */
  int64_t begun;           /* the timer's */
  parka_marker *start;     /* the timer's */
  uint64_t kokkos_id;
  /* Of a region. */
  parka_span *outer;
  int64_t depth;
  char name[];
};

static inline bool parka_is_queued(parka_activity_kind kind) { return kind < PARKA_ACTIVITY_WAIT; }

/* One of the user's allocations, as it is made or freed. */
typedef struct parka_memory_change {
  parka_space space; /* of the queue that was named */
  parka_memory_kind kind;
  const char *label;
  const void *memory;
  size_t bytes;
  bool is_free;
} parka_memory_change;

/* Any member may be null. Any thread may call them, even after `finish`. */
typedef struct parka_tool {
  void (*attach)(parka_queue *queue);
  void (*retire)(parka_queue *queue);
  void (*begin)(parka_span *span);
  void (*end)(parka_span *span);
  void (*memory)(const parka_memory_change *change);
  void (*finish)(void);
} parka_tool;

/* What $PARKA_PROFILE asks for. */
typedef struct parka_profile {
  bool summary, ranges;
  const char *trace_file; /* nullptr for no trace */
  int trace_file_length;
} parka_profile;

parka_status parka_read_profile(parka_profile *profile);

/* Each sets `*tool` if the tool is wanted. They are called again if any of them fails. */
parka_status parka_start_timer(const parka_profile *profile, const parka_tool **tool);
parka_status parka_start_ranges(const parka_profile *profile, const parka_tool **tool);
parka_status parka_start_kokkos(const parka_tool **tool);

/* Waits for every async queue, and leaves failures for the program's own waits to report. */
void parka_drain_queues(void);

#endif
