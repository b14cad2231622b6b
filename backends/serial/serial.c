/* The Serial space: one thread. */
#include "host_backend.h"

static int available(const parka_queue *) { return 1; }

static int max_team_size(void) { return 1; }

static void run_alone([[maybe_unused]] int threads, parka_thread_function *function,
                      void *context) {
  function(context, 0, 1);
}

static parka_status describe([[maybe_unused]] int device, parka_device_info *info) {
  return parka_host_describe(1, max_team_size(), info);
}

static parka_status open_queue(parka_queue *queue, [[maybe_unused]] void *const *stream) {
  static const parka_host_threads threads = {available, max_team_size, run_alone};
  return parka_host_open(queue, &threads, 1);
}

const parka_backend parka_serial_backend = {PARKA_HOST_BACKEND, .describe = describe,
                                            .open = open_queue, .close = parka_host_close};
