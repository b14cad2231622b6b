/* What sorting and compaction ask of a back end. Each is called with the queue's lock held, and
 * twice: first with nullptr `work`, only to set `work_bytes`. */
#ifndef PARKA_DATA_SORT_JOBS_H
#define PARKA_DATA_SORT_JOBS_H

#include <parka/function.h>

/* A stable sort of unsigned keys. Keys and values have 4 or 8 bytes, and values may have 0. */
typedef struct parka_sort_job {
  void *keys[2], *values[2]; /* the input, and a spare buffer */
  size_t key_bytes, value_bytes;
  int64_t count;
  void *work;
  size_t work_bytes;
  int current; /* the back end says which buffers will hold the result */
} parka_sort_job;

/* On a GPU, elements have 4 or 8 bytes and are aligned for that. */
typedef struct parka_compact_job {
  void *to;
  const void *from;
  const bool *keep;
  size_t element_bytes;
  int64_t count;
  int64_t *kept;
  void *work;
  size_t work_bytes;
} parka_compact_job;

#endif
