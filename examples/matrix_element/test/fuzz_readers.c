/* libFuzzer's entry: each input goes to the card reader and to the event reader. Either must refuse
 * it with a message, or give finite numbers. */
#include "../program/event_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_NUMBERS = 4 * 8 };

static void require(bool holds) {
  if (!holds) abort();
}

static void read_card(const parka_me_process *process, const char *path) {
  const parka_me_parameters before = parka_me_default_parameters(process);
  parka_me_parameters after = before;
  if (parka_me_read_card(process, path, &after) == PARKA_SUCCESS) {
    require(isfinite(after.alpha_s) && isfinite(after.top_mass) && isfinite(after.top_width));
  } else {
    require(strstr(parka_last_error(), path) != nullptr);
    require(memcmp((const void *)&before, (const void *)&after, sizeof after) == 0);
  }
}

static void read_events(const parka_me_process *process, const char *path) {
  event_file file;
  event_details details;
  double momenta[MOST_NUMBERS];
  event_file_open(&file, "fuzz", path, process);
  while (event_file_read(&file, momenta, &details))
    for (int k = 0; k < 4 * process->particles; k++) require(isfinite(momenta[k]));
  require(file.text.status == PARKA_SUCCESS ? file.events > 0
                                            : strstr(parka_last_error(), path) != nullptr);
  me_text_close(&file.text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  parka_set_error_handler(parka_return_errors, nullptr);
  const int descriptor = memfd_create("input", 0);
  require(write(descriptor, data, size) == (ssize_t)size);
  char path[32];
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
  for (int index = 0; parka_me_process_at(index) != nullptr; index++) {
    read_card(parka_me_process_at(index), path);
    read_events(parka_me_process_at(index), path);
  }
  close(descriptor);
  return 0;
}
