#include "gpu_backend.h"

static int concurrency(const parka_queue *queue) {
  const gpu_device *device = &gpu_of(queue)->device;
  return device->processors * device->threads_per_processor;
}

const parka_backend VENDOR_SYMBOL(backend) = {
    .count_devices = gpu_count_devices,
    .describe = gpu_describe,
    .check_code = gpu_check_code,
    .memory = &gpu_device_memory,
    .pinned_memory = &gpu_pinned_memory,
    .memory_kind = gpu_memory_kind,
    .open = gpu_open,
    .close = gpu_close,
    .concurrency = concurrency,
    .team_limits = gpu_team_limits,
    .launch = gpu_launch,
    .copy = gpu_copy,
    .memset = gpu_memset,
    .sort = gpu_sort,
    .compact = gpu_compact,
    .call = gpu_call,
    .mark = gpu_mark,
    .await = gpu_await,
    .begin_graph = gpu_begin_graph,
    .end_graph = gpu_end_graph,
    .replay = gpu_replay,
    .wait = gpu_wait,
    .query = gpu_query,
    .collect = gpu_collect,
    .destroy_graph = gpu_destroy_graph,
    .wait_marker = gpu_wait_marker,
    .query_marker = gpu_query_marker,
    .elapsed = gpu_elapsed,
    .destroy_marker = gpu_destroy_marker,
};
