/* Deep copies and fills: which processor does the work, and by way of what memory. */
#include <inttypes.h>
#include <string.h>

#include "data/strided.h"
#include "runtime/memory.h"
#include "runtime/pageable.h"

static const char *label_of(const parka_impl_view *view) {
  return view->label != nullptr ? view->label : "unlabelled";
}

static bool is_beyond_kernels(parka_queue *queue, const parka_impl_view *view) {
  return parka_space_is_gpu(queue->place.space) &&
         parka_kind_of(queue, view->data) == PARKA_MEMORY_HOST;
}

/* NOLINTBEGIN(misc-no-recursion): a route is made of simpler copies, at most three deep. */

/* Stands in for a GPU queue, once that is idle: copies `from`, or if that is null fills. */
static parka_status work_on_host(parka_queue *queue, const parka_impl_view *to,
                                 const parka_impl_view *from, const void *value) {
  PARKA_TRY(parka_fence(queue));
  pthread_mutex_lock(&queue->lock);
  const parka_status opened = parka_open_stager(queue);
  pthread_mutex_unlock(&queue->lock);
  PARKA_TRY(
      parka_report(from != nullptr ? "parka_deep_copy" : "parka_view_fill", label_of(to), opened));
  return from != nullptr ? parka_impl_deep_copy(queue->stager, *to, *from, false)
                         : parka_impl_view_fill(queue->stager, *to, value);
}

/* Copies by way of a buffer whose axes are in the order of `model`'s. */
static parka_status stage(parka_queue *queue, const parka_impl_view *to,
                          const parka_impl_view *from, const parka_impl_view *model,
                          bool is_pinned) {
  parka_impl_view buffer = *model;
  parka_close_gaps(&buffer);
  buffer.data = (is_pinned ? parka_alloc_pinned : parka_alloc_uninitialized)(
      queue, "deep copy buffer", parka_element_count(model), model->element_bytes);
  if (buffer.data == nullptr) return PARKA_ERROR_MEMORY;
  parka_status status = parka_impl_deep_copy(queue, buffer, *from, false);
  if (status == PARKA_SUCCESS) status = parka_impl_deep_copy(queue, *to, buffer, false);
  const parka_status freed = parka_free(queue, buffer.data);
  return status != PARKA_SUCCESS ? status : freed;
}

typedef enum route {
  NOTHING,
  ONE_BLOCK,
  BY_KERNEL,
  ON_THE_HOST,
  STAGED_FOR_OVERLAP,
  STAGED_FOR_PAGEABLE
} route;

static route choose_route(parka_queue *queue, const parka_impl_view *to,
                          const parka_impl_view *from) {
  const bool are_alike = parka_have_same_strides(to, from);
  if (parka_element_count(to) == 0 || (are_alike && to->data == from->data)) return NOTHING;
  const bool overlap = parka_may_overlap(to, from);
  if (!overlap && are_alike && parka_impl_view_is_contiguous(*to)) return ONE_BLOCK;
  if (!is_beyond_kernels(queue, to) && !is_beyond_kernels(queue, from))
    return overlap ? STAGED_FOR_OVERLAP : BY_KERNEL;
  const bool uses_device = parka_kind_of(queue, to->data) == PARKA_MEMORY_DEVICE ||
                           parka_kind_of(queue, from->data) == PARKA_MEMORY_DEVICE;
  return uses_device ? STAGED_FOR_PAGEABLE : ON_THE_HOST;
}

static parka_status follow(route way, parka_queue *queue, const parka_impl_view *to,
                           const parka_impl_view *from) {
  switch (way) {
  case NOTHING: return PARKA_SUCCESS;
  case ONE_BLOCK: return parka_copy_async(queue, to->data, from->data, parka_reach_of(to));
  case BY_KERNEL: return parka_strided_copy(queue, to, from);
  case ON_THE_HOST: return work_on_host(queue, to, from, nullptr);
  case STAGED_FOR_OVERLAP: return stage(queue, to, from, to, false);
  case STAGED_FOR_PAGEABLE: break;
  }
  /* Without gaps it crosses the bus as one block. With them, the host must pack or unpack it. */
  const parka_impl_view *pageable = is_beyond_kernels(queue, to) ? to : from;
  return stage(queue, to, from, pageable, !parka_impl_view_is_contiguous(*pageable));
}

static parka_status check_memory(parka_queue *queue, const char *what,
                                 const parka_impl_view *view) {
  const size_t bytes = parka_reach_of(view);
  return bytes > 0 ? parka_check_range(queue, what, view->data, bytes) : PARKA_SUCCESS;
}

/* Kernels cannot reach another GPU, so only a copy in one block may come from or go to one. */
static parka_status check_route(parka_queue *queue, route way, const parka_impl_view *to,
                                const parka_impl_view *from) {
  if (way == NOTHING || way == ONE_BLOCK) return PARKA_SUCCESS;
  PARKA_TRY(parka_check_local_range(queue, "the destination", to->data, 0));
  PARKA_TRY(parka_check_local_range(queue, "the source", from->data, 0));
  return way == BY_KERNEL ? PARKA_SUCCESS
                          : parka_check_not_recording(queue, "copy overlapping or pageable views");
}

static parka_status check_copy(parka_queue *queue, const parka_impl_view *to,
                               const parka_impl_view *from, bool waits) {
  PARKA_TRY(waits ? parka_check_not_recording(queue, "wait") : parka_check_queue(queue));
  for (int a = 0; a < to->rank; a++) {
    if (to->extent[a] != from->extent[a])
      return parka_fail(PARKA_ERROR_ARGUMENT,
                        "its extent on axis %d is %" PRId64 ", and that of '%s' is %" PRId64, a,
                        to->extent[a], label_of(from), from->extent[a]);
    if (to->extent[a] > 1 && to->stride[a] == 0)
      return parka_fail(PARKA_ERROR_ARGUMENT, "the destination has a stride of 0 on axis %d", a);
  }
  PARKA_TRY(check_memory(queue, "the destination", to));
  return check_memory(queue, "the source", from);
}

parka_status parka_impl_deep_copy(parka_queue *queue, parka_impl_view to, parka_impl_view from,
                                  bool waits) {
  const char *call = waits ? "parka_deep_copy" : "parka_deep_copy_async";
  PARKA_TRY(parka_report(call, label_of(&to), check_copy(queue, &to, &from, waits)));
  const route way = choose_route(queue, &to, &from);
  PARKA_TRY(parka_report(call, label_of(&to), check_route(queue, way, &to, &from)));
  PARKA_TRY(follow(way, queue, &to, &from));
  return waits ? parka_report(call, label_of(&to), parka_wait(queue)) : PARKA_SUCCESS;
}

parka_status parka_impl_view_fill(parka_queue *queue, parka_impl_view view, const void *value) {
  parka_status status = parka_check_queue(queue);
  if (status == PARKA_SUCCESS && parka_reach_of(&view) > 0)
    status = parka_check_local_range(queue, "the view", view.data, parka_reach_of(&view));
  PARKA_TRY(parka_report("parka_view_fill", label_of(&view), status));
  if (parka_element_count(&view) == 0) return PARKA_SUCCESS;
  if (is_beyond_kernels(queue, &view)) return work_on_host(queue, &view, nullptr, value);
  const unsigned char *bytes = value;
  const bool is_one_byte = memcmp(bytes, bytes + 1, view.element_bytes - 1) == 0;
  if (is_one_byte && parka_impl_view_is_contiguous(view))
    return parka_memset_async(queue, view.data, bytes[0], parka_reach_of(&view));
  return parka_strided_fill(queue, &view, value);
}

/* NOLINTEND(misc-no-recursion) */
