/* Making views, and counting their owners. Like a library on top of Parka, these functions report
 * their own errors, and pass on the status of the public calls that they make. */
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "data/shape.h"
#include "runtime/memory.h"
#include "runtime/numbers.h"

typedef struct parka_impl_storage {
  _Atomic int64_t owners;
  void *memory;
} storage;

static int compare_text(const void *a, const void *b) { return strcmp(a, b); }

/* A failed check names its view only at the queue's next wait, when the view may be long gone. So
 * one copy of each distinct label is kept for good. */
static parka_status keep_label(const char *label, const char **kept) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static void *labels;
  if (label == nullptr) label = "unlabelled";
  pthread_mutex_lock(&lock);
  const char **node = tfind(label, &labels, compare_text);
  if (node == nullptr) {
    char *copy = strdup(label);
    if (copy != nullptr) node = tsearch(copy, &labels, compare_text);
    if (node == nullptr) free(copy);
  }
  /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the tree holds the copy. */
  if (node != nullptr) *kept = *node;
  pthread_mutex_unlock(&lock);
  return node != nullptr ? PARKA_SUCCESS : PARKA_NO_HOST_MEMORY;
}

static parka_impl_view emptied(const parka_impl_view *view) {
  return (parka_impl_view){.label = view->label,
                           .element_bytes = view->element_bytes,
                           .rank = view->rank,
                           .layout = view->layout};
}

static parka_status set_extents(parka_impl_view *view, const int64_t *extents) {
  int64_t bytes = (int64_t)view->element_bytes;
  for (int a = 0; a < view->rank; a++) {
    if (extents[a] < 0)
      return parka_fail(PARKA_ERROR_ARGUMENT, "the extent %" PRId64 " on axis %d is below 0",
                        extents[a], a);
    if (__builtin_mul_overflow(bytes, parka_most(extents[a], 1), &bytes))
      return parka_fail(PARKA_ERROR_ARGUMENT,
                        "the extent %" PRId64 " on axis %d makes the size overflow %" PRId64
                        " bytes",
                        extents[a], a, INT64_MAX);
  }
  parka_impl_pack(view->extent, view->stride, view->rank, view->layout, extents);
  return PARKA_SUCCESS;
}

/* `shape` holds the extent and the stride of each axis in turn. */
static parka_status set_strided_shape(parka_impl_view *view, const int64_t *shape) {
  int64_t extents[PARKA_MAX_RANK] = {};
  for (int64_t a = 0; a < view->rank; a++) extents[a] = shape[2 * a];
  PARKA_TRY(set_extents(view, extents));
  int64_t room = INT64_MAX / (int64_t)view->element_bytes;
  for (int a = 0; a < view->rank; a++) {
    const int64_t stride = view->stride[a] = shape[2 * a + 1];
    if (stride < 0)
      return parka_fail(PARKA_ERROR_ARGUMENT, "the stride %" PRId64 " on axis %d is below 0",
                        stride, a);
    if (stride != 1 && parka_impl_is_unit_axis(view->layout, view->rank, a))
      return parka_fail(PARKA_ERROR_ARGUMENT,
                        "the stride on axis %d is %" PRId64 ", and this layout needs 1", a, stride);
    int64_t length = 0;
    if (__builtin_mul_overflow(stride, extents[a], &length) || length > room)
      return parka_fail(PARKA_ERROR_ARGUMENT,
                        "the stride %" PRId64 " on axis %d makes the size overflow %" PRId64
                        " bytes",
                        stride, a, INT64_MAX);
    room -= length;
  }
  return PARKA_SUCCESS;
}

/* Gives memory to a view that has a label and a shape without gaps. */
static parka_status allocate(parka_queue *queue, parka_impl_view *view,
                             parka_impl_contents contents, bool is_pinned) {
  storage *owned = malloc(sizeof *owned);
  if (owned == nullptr) return parka_report("parka_view_create", view->label, PARKA_NO_HOST_MEMORY);
  const int64_t count = parka_element_count(view);
  const size_t size = view->element_bytes;
  void *memory = is_pinned ? parka_alloc_pinned(queue, view->label, count, size)
                 : contents == PARKA_IMPL_ZEROED
                     ? parka_alloc(queue, view->label, count, size)
                     : parka_alloc_uninitialized(queue, view->label, count, size);
  parka_status status = memory != nullptr ? PARKA_SUCCESS : PARKA_ERROR_MEMORY;
  if (memory != nullptr && contents == PARKA_IMPL_POISONED) {
    /* Poison that came later, in queue order, would overwrite what the host writes meanwhile. */
    if (parka_kind_of(queue, memory) != PARKA_MEMORY_DEVICE)
      memset(memory, 0xFF, (size_t)count * size);
    else
      status = parka_memset_async(queue, memory, 0xFF, (size_t)count * size);
  }
  if (status != PARKA_SUCCESS) {
    parka_free(queue, memory);
    free(owned);
    return status;
  }
  atomic_init(&owned->owners, 1);
  owned->memory = view->data = memory;
  view->claim = (parka_impl_claim){owned, true};
  return PARKA_SUCCESS;
}

parka_impl_view parka_impl_view_create(parka_impl_view type, parka_queue *queue, const char *label,
                                       const int64_t *extents, parka_impl_contents contents,
                                       bool is_pinned) {
  parka_impl_view view = type;
  parka_status status = keep_label(label, &view.label);
  if (status == PARKA_SUCCESS) status = set_extents(&view, extents);
  if (parka_report("parka_view_create", label, status) == PARKA_SUCCESS)
    status = allocate(queue, &view, contents, is_pinned);
  return status == PARKA_SUCCESS ? view : emptied(&view);
}

parka_impl_view parka_impl_view_wrap(parka_impl_view type, const char *label, const void *data,
                                     const int64_t *shape, bool has_strides) {
  parka_impl_view view = type;
  view.data = (char *)data;
  parka_status status = keep_label(label, &view.label);
  if (status == PARKA_SUCCESS)
    status = has_strides ? set_strided_shape(&view, shape) : set_extents(&view, shape);
  if (status == PARKA_SUCCESS && data == nullptr && parka_element_count(&view) > 0)
    status = parka_fail(PARKA_ERROR_ARGUMENT, "the pointer is NULL");
  return parka_report("parka_view_wrap", label, status) == PARKA_SUCCESS ? view : emptied(&view);
}

void parka_impl_retain(parka_impl_claim *claim) {
  if (claim->storage == nullptr) return;
  claim->storage->owners++;
  claim->owns = true;
}

int64_t parka_impl_owners(parka_impl_claim claim) {
  return claim.storage != nullptr ? claim.storage->owners : 0;
}

parka_status parka_impl_view_release(parka_queue *queue, parka_impl_view *view) {
  const parka_impl_claim claim = view->claim;
  if (claim.owns)
    PARKA_TRY(
        parka_report("parka_view_release", view->label, parka_check_not_recording(queue, "free")));
  *view = emptied(view);
  if (!claim.owns || --claim.storage->owners > 0) return PARKA_SUCCESS;
  void *memory = claim.storage->memory;
  free(claim.storage);
  return parka_free(queue, memory);
}

parka_impl_view parka_impl_view_mirror(parka_queue *queue, parka_impl_view view,
                                       parka_impl_contents contents, bool copies) {
  parka_impl_view mirror = emptied(&view);
  if (parka_report("parka_view_mirror", view.label, parka_check_queue(queue)) != PARKA_SUCCESS)
    return mirror;
  if (view.data == nullptr || parka_kind_of(queue, view.data) != PARKA_MEMORY_DEVICE) {
    mirror = view;
    parka_impl_retain(&mirror.claim);
  } else {
    parka_impl_pack(mirror.extent, mirror.stride, view.rank, view.layout, view.extent);
    if (view.layout == PARKA_STRIDED && parka_impl_view_is_contiguous(view))
      memcpy(mirror.stride, view.stride, sizeof mirror.stride);
    if (allocate(queue, &mirror, copies ? PARKA_IMPL_UNSET : contents, true) != PARKA_SUCCESS)
      return emptied(&view);
  }
  if (copies && parka_impl_deep_copy(queue, mirror, view, true) != PARKA_SUCCESS)
    parka_impl_view_release(queue, &mirror);
  return mirror;
}

parka_status parka_impl_view_resize(parka_queue *queue, parka_impl_view *view,
                                    const int64_t *extents) {
  parka_impl_view resized = emptied(view);
  parka_status status = parka_check_not_recording(queue, "allocate");
  if (status == PARKA_SUCCESS) status = keep_label(view->label, &resized.label);
  if (status == PARKA_SUCCESS) status = set_extents(&resized, extents);
  PARKA_TRY(parka_report("parka_view_resize", view->label, status));
  if (memcmp(view->extent, resized.extent, sizeof resized.extent) == 0) return PARKA_SUCCESS;

  /* What the host could reach, it still can. */
  const bool is_pinned =
      view->data != nullptr && parka_kind_of(queue, view->data) != PARKA_MEMORY_DEVICE;
  PARKA_TRY(allocate(queue, &resized, PARKA_IMPL_ZEROED, is_pinned));
  parka_impl_view to = resized;
  parka_impl_view from = *view;
  for (int a = 0; a < view->rank; a++)
    to.extent[a] = from.extent[a] = parka_least(to.extent[a], from.extent[a]);
  status = parka_impl_deep_copy(queue, to, from, false);
  if (status != PARKA_SUCCESS) {
    parka_impl_view_release(queue, &resized);
    return status;
  }
  status = parka_impl_view_release(queue, view);
  *view = resized;
  return status;
}
