/* A vendor's annotations for its own profilers. */
#ifndef PARKA_TOOLS_RANGES_H
#define PARKA_TOOLS_RANGES_H

typedef struct parka_ranges {
  int (*push)(const char *name);
  int (*pop)(void);
} parka_ranges;

/* Each fills in `ranges` if its library is there, and is asked for or has a profiler listening. */
void parka_cuda_find_ranges(bool is_asked_for, parka_ranges *ranges);
void parka_hip_find_ranges(bool is_asked_for, parka_ranges *ranges);

#endif
