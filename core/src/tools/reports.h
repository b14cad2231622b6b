/* The timer's two reports. The timer's lock is held around every call. */
#ifndef PARKA_TOOLS_REPORTS_H
#define PARKA_TOOLS_REPORTS_H

#include "tools/tool.h"

/* An activity that has ended. Times are nanoseconds of the host's monotonic clock. */
typedef struct parka_timing {
  parka_activity_kind kind;
  const char *name;
  size_t bytes;
  const parka_queue *queue; /* nullptr for the calling thread's own time */
  int64_t begin, end;
} parka_timing;

static inline const char *parka_activity_name(parka_activity_kind kind) {
  static const char *const names[] = {
      [PARKA_ACTIVITY_KERNEL] = "kernel", [PARKA_ACTIVITY_COPY] = "copy",
      [PARKA_ACTIVITY_MEMSET] = "memset", [PARKA_ACTIVITY_CALLBACK] = "callback",
      [PARKA_ACTIVITY_GRAPH] = "graph",   [PARKA_ACTIVITY_WAIT] = "wait",
      [PARKA_ACTIVITY_REGION] = "region"};
  return names[kind];
}

enum { PARKA_MEMORY_KINDS = PARKA_MEMORY_DEVICE + 1 };

static inline const char *parka_memory_name(parka_memory_kind kind) {
  static const char *const names[] = {[PARKA_MEMORY_HOST] = "host",
                                      [PARKA_MEMORY_PINNED] = "pinned",
                                      [PARKA_MEMORY_DEVICE] = "device"};
  return names[kind];
}

/* In both, `rank` is -1 outside a parallel job. */
void parka_summary_time(const parka_timing *timing);
void parka_summary_memory(const parka_memory_change *change);
void parka_summary_print(int rank);

parka_status parka_trace_open(const char *path, int length, int rank);
void parka_trace_queue(const parka_queue *queue);
void parka_trace_time(const parka_timing *timing);
void parka_trace_memory(const parka_memory_change *change);
void parka_trace_close(void);

#endif
