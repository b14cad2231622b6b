/* ROCTx ranges. The library is loaded on demand, so that programs also start without it. */
#include "tools/ranges.h"

#include "runtime/settings.h"
#include "tools/symbol.h"

void parka_hip_find_ranges(bool is_asked_for, parka_ranges *ranges) {
  /* The first variable is rocprofv3's, and the second that of the older profilers, which listen
   * only to the older library. */
  const bool is_new = parka_setting("ROCP_TOOL_LIBRARIES") != nullptr;
  const bool is_old = parka_setting("ROCTRACER_DOMAIN") != nullptr;
  if (!is_asked_for && !is_new && !is_old) return;
  void *library = is_old ? nullptr : dlopen("librocprofiler-sdk-roctx.so", RTLD_NOW);
  if (library == nullptr) library = dlopen("libroctx64.so", RTLD_NOW);
  if (library == nullptr) return;
  if (PARKA_FIND_FUNCTION(ranges->pop, library, "roctxRangePop") != nullptr)
    PARKA_FIND_FUNCTION(ranges->push, library, "roctxRangePushA");
}
