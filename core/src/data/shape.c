#include "data/shape.h"

#include "runtime/numbers.h"

size_t parka_reach_of(const parka_impl_view *view) {
  if (parka_element_count(view) == 0) return 0;
  int64_t last = 0;
  for (int a = 0; a < view->rank; a++) last += (view->extent[a] - 1) * view->stride[a];
  return (size_t)(last + 1) * view->element_bytes;
}

int parka_order_axes(const parka_impl_view *view, int *axes) {
  int count = 0;
  for (int a = 0; a < view->rank; a++) {
    if (view->extent[a] <= 1) continue;
    int place = count++;
    for (; place > 0 && view->stride[axes[place - 1]] >= view->stride[a]; place--)
      axes[place] = axes[place - 1];
    axes[place] = a;
  }
  return count;
}

void parka_close_gaps(parka_impl_view *view) {
  int axes[PARKA_MAX_RANK];
  const int count = parka_order_axes(view, axes);
  int64_t step = 1;
  for (int k = 0; k < count; k++) {
    view->stride[axes[k]] = step;
    step *= view->extent[axes[k]];
  }
}

bool parka_have_same_strides(const parka_impl_view *a, const parka_impl_view *b) {
  for (int axis = 0; axis < a->rank; axis++)
    if (a->extent[axis] > 1 && a->stride[axis] != b->stride[axis]) return false;
  return true;
}

bool parka_impl_view_is_contiguous(parka_impl_view view) {
  parka_impl_view packed = view;
  parka_close_gaps(&packed);
  return parka_element_count(&view) == 0 || parka_have_same_strides(&view, &packed);
}

/* Whether a shift of `distance` bytes may put an element on another, moving along only the first
 * `count` of `axes`. An axis that steps past all finer ones leaves two moves to try. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth is the rank. */
static bool may_collide(const parka_impl_view *view, const int *axes, int count, int64_t distance) {
  const int64_t size = (int64_t)view->element_bytes;
  if (distance < 0) distance = -distance;
  if (count == 0) return distance < size;
  int64_t finer = size;
  for (int k = 0; k < count - 1; k++)
    finer += (view->extent[axes[k]] - 1) * view->stride[axes[k]] * size;
  const int64_t step = view->stride[axes[count - 1]] * size;
  if (step < finer) return true;
  const int64_t last = parka_least(distance / step + 1, view->extent[axes[count - 1]] - 1);
  for (int64_t move = distance / step; move <= last; move++)
    if (may_collide(view, axes, count - 1, distance - move * step)) return true;
  return false;
}

bool parka_may_overlap(const parka_impl_view *a, const parka_impl_view *b) {
  const uintptr_t first = (uintptr_t)a->data;
  const uintptr_t second = (uintptr_t)b->data;
  if (first + parka_reach_of(a) <= second || second + parka_reach_of(b) <= first) return false;
  if (!parka_have_same_strides(a, b)) return true;
  int axes[PARKA_MAX_RANK];
  const int count = parka_order_axes(a, axes);
  return may_collide(a, axes, count, (int64_t)(first - second));
}
