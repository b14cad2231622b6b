/* Sorting and compaction on every space. Back ends see unsigned keys, and values of 4 or 8 bytes;
 * other values follow their indices. Each call is one activity under the queue's lock, and takes
 * all its memory before it changes anything. */
#include "data/sort.h"

#include <float.h>
#include <inttypes.h>
#include <parka/sort.h>

#include "data/sort_kernels.h"
#include "runtime/memory.h"
#include "runtime/numbers.h"
#include "runtime/pool.h"
#include "runtime/tools.h"

/* Far beyond any memory, and small enough that sums of a few such sizes cannot overflow. */
constexpr int64_t MAX_ARRAY_BYTES = (int64_t)1 << 56;

/* Cuts one block into `count` buffers. The queue's own work memory never shrinks, and this is as
 * large as the data, so it is only borrowed. */
static parka_status borrow(parka_queue *queue, const size_t *bytes, int count, void **buffers) {
  size_t total = 0;
  for (int k = 0; k < count; k++) total += parka_round_up(bytes[k] + 1, PARKA_ALIGNMENT);
  parka_graph *graph = queue->recording;
  PARKA_TRY(graph != nullptr
                ? parka_graph_work_memory(graph, total, buffers)
                : parka_pool_take(queue, queue->place.backend->memory, "sort", total, buffers));
  for (int k = 1; k < count; k++)
    buffers[k] = (char *)buffers[k - 1] + parka_round_up(bytes[k - 1] + 1, PARKA_ALIGNMENT);
  return PARKA_SUCCESS;
}

static void give_back(parka_queue *queue, void **buffers) {
  if (queue->recording == nullptr) parka_pool_give(queue, buffers[0]);
}

typedef struct array {
  const char *name;
  const void *memory;
  size_t element_bytes;
  bool is_written;
} array;

static bool overlap(const array *a, const array *b, size_t count) {
  return (uintptr_t)a->memory < (uintptr_t)b->memory + count * b->element_bytes &&
         (uintptr_t)b->memory < (uintptr_t)a->memory + count * a->element_bytes;
}

static parka_status check_arrays(parka_queue *queue, int64_t count, const array *arrays, int n) {
  PARKA_TRY(parka_check_queue(queue));
  if (count < 0) return parka_fail(PARKA_ERROR_ARGUMENT, "the count %" PRId64 " is below 0", count);
  if (count > INT32_MAX && parka_space_is_gpu(queue->place.space))
    return parka_fail(PARKA_ERROR_LIMIT, "a count of %" PRId64 " is over the limit of %d on %s",
                      count, INT32_MAX, parka_space_name(queue->place.space));
  for (const array *a = arrays; a < arrays + n && count > 0; a++) {
    if (count > MAX_ARRAY_BYTES / (int64_t)a->element_bytes)
      return parka_fail(PARKA_ERROR_ARGUMENT,
                        "%" PRId64 " elements of %zu bytes overflow %" PRId64 " bytes", count,
                        a->element_bytes, MAX_ARRAY_BYTES);
    PARKA_TRY(
        parka_check_kernel_range(queue, a->name, a->memory, (size_t)count * a->element_bytes));
    for (const array *b = arrays; b < a; b++)
      if ((a->is_written || b->is_written) && overlap(a, b, (size_t)count))
        return parka_fail(PARKA_ERROR_ARGUMENT, "%s overlaps %s", a->name, b->name);
  }
  return PARKA_SUCCESS;
}

static bool is_plain(const void *to, const void *from, size_t element_bytes) {
  return (element_bytes == 4 || element_bytes == 8) &&
         (size_t)word_between(to, from, element_bytes) == element_bytes;
}

static parka_status gather(parka_queue *queue, int64_t count, void *to, const void *from,
                           size_t element_bytes, const int64_t *indices, const int64_t *length) {
  const int word = word_between(to, from, element_bytes);
  return PARKA_ADD_STEP(queue, count, sort_gather, nullptr, to, from, indices, length,
                        (int64_t)element_bytes / word, word);
}

static key_code code_for(parka_impl_key_type type) {
  const uint64_t sign = type.is_signed ? (uint64_t)1 << (8 * type.bytes - 1) : 0;
  if (!type.is_real) return (key_code){sign, 0, 0};
  const int fraction_bits = (type.bytes == sizeof(float) ? FLT_MANT_DIG : DBL_MANT_DIG) - 1;
  return (key_code){sign, sign - 1, ((uint64_t)1 << fraction_bits) - 1};
}

/* The job's values are `values` themselves, or else their indices, and then `moved` is a buffer. */
static parka_status add_sort(parka_queue *queue, parka_sort_job *job, key_code code, void *values,
                             size_t value_bytes, void *moved) {
  const parka_backend *backend = queue->place.backend;
  const int64_t count = job->count;
  void *const keys = job->keys[0];
  const bool has_indices = job->values[0] != values;
  if (has_indices)
    PARKA_TRY(PARKA_ADD_STEP(queue, count, sort_list_indices, nullptr, job->values[0]));
  if (code.sign != 0)
    PARKA_TRY(PARKA_ADD_STEP(queue, count, sort_encode_keys, nullptr, keys, job->key_bytes, code));
  PARKA_TRY(backend->sort(queue, job));
  if (code.sign != 0 || job->current != 0)
    PARKA_TRY(PARKA_ADD_STEP(queue, count, sort_decode_keys, nullptr, keys, job->keys[job->current],
                             job->key_bytes, code));
  const void *sorted = job->values[job->current];
  if (has_indices) {
    PARKA_TRY(gather(queue, count, moved, values, value_bytes, sorted, nullptr));
    sorted = moved;
  }
  if (value_bytes == 0 || sorted == values) return PARKA_SUCCESS;
  return backend->copy(queue, values, sorted, (size_t)count * value_bytes);
}

static parka_status sort(parka_queue *queue, void *keys, parka_impl_key_type type, void *values,
                         size_t value_bytes, int64_t count) {
  const bool has_indices = value_bytes > 0 && !is_plain(values, values, value_bytes);
  parka_sort_job job = {.key_bytes = type.bytes,
                        .value_bytes = has_indices ? sizeof(int64_t) : value_bytes,
                        .count = count};
  PARKA_TRY(queue->place.backend->sort(queue, &job));
  enum { WORK, SPARE_KEYS, SPARE_VALUES, INDICES, MOVED, BUFFERS };
  const size_t n = (size_t)count;
  const size_t bytes[BUFFERS] = {[WORK] = job.work_bytes,
                                 [SPARE_KEYS] = n * job.key_bytes,
                                 [SPARE_VALUES] = n * job.value_bytes,
                                 [INDICES] = has_indices ? n * sizeof(int64_t) : 0,
                                 [MOVED] = has_indices ? n * value_bytes : 0};
  void *buffers[BUFFERS];
  PARKA_TRY(borrow(queue, bytes, BUFFERS, buffers));
  job.work = buffers[WORK];
  job.keys[0] = keys;
  job.keys[1] = buffers[SPARE_KEYS];
  job.values[0] = has_indices ? buffers[INDICES] : values;
  job.values[1] = buffers[SPARE_VALUES];
  const parka_status status =
      add_sort(queue, &job, code_for(type), values, value_bytes, buffers[MOVED]);
  give_back(queue, buffers);
  return status;
}

parka_status parka_impl_sort(parka_queue *queue, void *keys, parka_impl_key_type type, void *values,
                             size_t value_bytes, int64_t count) {
  const char *call = value_bytes > 0 ? "parka_sort_by_key" : "parka_sort";
  const array arrays[] = {{"the array of keys", keys, type.bytes, true},
                          {"the array of values", values, value_bytes, true}};
  PARKA_TRY(
      parka_report(call, nullptr, check_arrays(queue, count, arrays, value_bytes > 0 ? 2 : 1)));
  if (count < 2) return PARKA_SUCCESS;
  PARKA_SUBMIT(status, queue, sort(queue, keys, type, values, value_bytes, count),
               .kind = PARKA_ACTIVITY_KERNEL, .name = call);
  return parka_report(call, nullptr, status);
}

/* `job` compacts what `asked` does, or else the indices of that. */
static parka_status add_compaction(parka_queue *queue, const parka_compact_job *asked,
                                   parka_compact_job *job) {
  const parka_backend *backend = queue->place.backend;
  const bool has_indices = job->from != asked->from;
  if (has_indices)
    PARKA_TRY(PARKA_ADD_STEP(queue, job->count, sort_list_indices, nullptr, (int64_t *)job->from));
  PARKA_TRY(job->count > 0 ? backend->compact(queue, job)
                           : backend->memset(queue, job->kept, 0, sizeof *job->kept));
  if (has_indices)
    PARKA_TRY(gather(queue, job->count, asked->to, asked->from, asked->element_bytes, job->to,
                     job->kept));
  return backend->copy(queue, asked->kept, job->kept, sizeof *job->kept);
}

static parka_status compact(parka_queue *queue, const parka_compact_job *asked) {
  const bool has_indices = parka_space_is_gpu(queue->place.space) &&
                           !is_plain(asked->to, asked->from, asked->element_bytes);
  parka_compact_job job = *asked;
  if (has_indices) job.element_bytes = sizeof(int64_t);
  if (job.count > 0) PARKA_TRY(queue->place.backend->compact(queue, &job));
  enum { WORK, KEPT, ALL_INDICES, KEPT_INDICES, BUFFERS };
  const size_t index_bytes = has_indices ? (size_t)job.count * sizeof(int64_t) : 0;
  const size_t bytes[BUFFERS] = {job.work_bytes, sizeof *job.kept, index_bytes, index_bytes};
  void *buffers[BUFFERS];
  PARKA_TRY(borrow(queue, bytes, BUFFERS, buffers));
  job.work = buffers[WORK];
  job.kept = buffers[KEPT];
  if (has_indices) {
    job.from = buffers[ALL_INDICES];
    job.to = buffers[KEPT_INDICES];
  }
  const parka_status status = add_compaction(queue, asked, &job);
  give_back(queue, buffers);
  return status;
}

static parka_status check_and_compact(parka_queue *queue, const parka_compact_job *job,
                                      bool waits) {
  const array arrays[] = {{"the destination", job->to, job->element_bytes, true},
                          {"the source", job->from, job->element_bytes, false},
                          {"the array of flags", job->keep, sizeof *job->keep, false}};
  PARKA_TRY(check_arrays(queue, job->count, arrays, 3));
  PARKA_TRY(parka_check_local_range(queue, "`kept`", job->kept, sizeof *job->kept));
  if (waits) PARKA_TRY(parka_check_not_recording(queue, "wait"));
  PARKA_SUBMIT(status, queue, compact(queue, job), .kind = PARKA_ACTIVITY_KERNEL,
               .name = "parka_compact");
  return status == PARKA_SUCCESS && waits ? parka_wait(queue) : status;
}

parka_status parka_impl_compact(parka_queue *queue, void *to, const void *from,
                                size_t element_bytes, const bool *keep, int64_t count,
                                int64_t *kept, bool waits) {
  parka_compact_job job = {
      .to = to, .from = from, .keep = keep, .element_bytes = element_bytes, .count = count};
  job.kept = kept;
  return parka_report(waits ? "parka_compact" : "parka_compact_async", nullptr,
                      check_and_compact(queue, &job, waits));
}
