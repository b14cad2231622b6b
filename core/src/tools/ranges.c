/* Shows each activity as a range in the vendors' profilers. */
#include "tools/ranges.h"

#include "tools/tool.h"

static parka_ranges ranges[PARKA_SPACE_COUNT];

static void begin(parka_span *span) {
  for (int k = 0; k < PARKA_SPACE_COUNT; k++)
    if (ranges[k].push != nullptr) ranges[k].push(span->activity.name);
}

static void end(parka_span *) {
  for (int k = 0; k < PARKA_SPACE_COUNT; k++)
    if (ranges[k].push != nullptr) ranges[k].pop();
}

parka_status parka_start_ranges(const parka_profile *profile, const parka_tool **tool) {
  static const parka_tool annotator = {.begin = begin, .end = end};
#ifdef PARKA_HAS_cuda
  parka_cuda_find_ranges(profile->ranges, &ranges[PARKA_CUDA]);
#endif
#ifdef PARKA_HAS_hip
  parka_hip_find_ranges(profile->ranges, &ranges[PARKA_HIP]);
#endif
  for (int k = 0; k < PARKA_SPACE_COUNT; k++)
    if (ranges[k].push != nullptr) *tool = &annotator;
  if (*tool != nullptr || !profile->ranges) return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_NOT_BUILT, "PARKA_PROFILE asks for ranges, which need a GPU build "
                                           "and its vendor's annotation library");
}
