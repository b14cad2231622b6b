/* Reading $PARKA_PROFILE. */
#include <string.h>
#include <strings.h>

#include "runtime/settings.h"
#include "tools/tool.h"

static bool is_word(const char *text, size_t length, const char *word) {
  return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

parka_status parka_read_profile(parka_profile *profile) {
  static const char trace[] = "trace:";
  const char *const whole = parka_setting("PARKA_PROFILE");
  *profile = (parka_profile){};
  if (whole == nullptr || strcasecmp(whole, "off") == 0) return PARKA_SUCCESS;
  for (const char *text = whole;; text++) {
    const size_t length = strcspn(text, ",");
    if (is_word(text, length, "summary")) {
      profile->summary = true;
    } else if (is_word(text, length, "ranges")) {
      profile->ranges = true;
    } else if (length > strlen(trace) && strncasecmp(text, trace, strlen(trace)) == 0) {
      profile->trace_file = text + strlen(trace);
      profile->trace_file_length = (int)(length - strlen(trace));
    } else {
      return parka_fail(PARKA_ERROR_ARGUMENT,
                        "PARKA_PROFILE is '%.200s', and the valid values are off, summary, "
                        "trace:FILE, ranges; commas join the last three",
                        whole);
    }
    text += length;
    if (*text == '\0') return PARKA_SUCCESS;
  }
}

parka_status parka_tools_check(void) {
  parka_profile profile;
  return parka_read_profile(&profile);
}
