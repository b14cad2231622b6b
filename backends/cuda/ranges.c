/* NVTX ranges. NVTX is only headers, and loads the library that a profiler names. */
#include "tools/ranges.h"

#include "runtime/settings.h"

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define NVTX_RANGES {nvtxRangePushA, nvtxRangePop}
#else
#define NVTX_RANGES {nullptr, nullptr}
#endif

void parka_cuda_find_ranges(bool is_asked_for, parka_ranges *ranges) {
  if (is_asked_for || parka_setting("NVTX_INJECTION64_PATH") != nullptr)
    *ranges = (parka_ranges)NVTX_RANGES;
}
