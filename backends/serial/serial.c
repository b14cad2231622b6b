/* The Serial space: one thread. */
#include "host_backend.h"

static int available(const parka_queue *queue) {
  (void)queue;
  return 1;
}

static int max_team_size(void) { return 1; }

static void run_alone(int threads, parka_thread_function *function, void *context) {
  (void)threads;
  function(context, 0, 1);
}

static parka_status describe(int device, parka_device_info *info) {
  (void)device;
  return parka_host_describe(1, max_team_size(), info);
}

static parka_status open_queue(parka_queue *queue, void *const *stream) {
  static const parka_host_threads threads = {available, max_team_size, run_alone};
  (void)stream;
  return parka_host_open(queue, &threads, 1);
}

const parka_backend parka_serial_backend = {PARKA_HOST_BACKEND, .describe = describe,
                                            .open = open_queue, .close = parka_host_close};
