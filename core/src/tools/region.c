/* Named regions. Their misuse is an error whether or not a tool is listening. */
#include <parka/tools.h>

#include "runtime/check.h"
#include "tools/tool.h"

static thread_local int64_t depth;
static thread_local parka_span *innermost;

static parka_status begin(const char *name) {
  if (name == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "the name is NULL");
  PARKA_TRY(parka_check_caller());
  PARKA_TRY(parka_tools_start());
  depth++;
  if (!parka_tools_on()) return PARKA_SUCCESS;
  parka_span *span =
      parka_tools_begin(nullptr, &(parka_activity){.kind = PARKA_ACTIVITY_REGION, .name = name});
  if (span != nullptr) {
    span->depth = depth;
    span->outer = innermost;
    innermost = span;
  }
  return PARKA_SUCCESS;
}

parka_status parka_region_begin(const char *name) {
  return parka_report(__func__, name, begin(name));
}

static parka_status end(void) {
  PARKA_TRY(parka_check_caller());
  if (depth == 0) return parka_fail(PARKA_ERROR_STATE, "this thread has no open region");
  parka_span *span = innermost;
  if (span != nullptr && span->depth == depth) {
    innermost = span->outer;
    parka_tools_end(span);
  }
  depth--;
  return PARKA_SUCCESS;
}

parka_status parka_region_end(void) { return parka_report(__func__, nullptr, end()); }
