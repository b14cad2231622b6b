/* Where a view's elements lie in memory. */
#ifndef PARKA_DATA_SHAPE_H
#define PARKA_DATA_SHAPE_H

#include <parka/view.h>

#include "runtime/queue.h"

static inline int64_t parka_element_count(const parka_impl_view *view) {
  return parka_impl_product(view->extent, view->rank);
}

/* The bytes from the start of the first element to the end of the last. */
size_t parka_reach_of(const parka_impl_view *view);

/* Lists the axes that are longer than 1, by rising stride, and returns their number. */
int parka_order_axes(const parka_impl_view *view, int *axes);

/* Closes the gaps between the elements, and keeps the order of the axes. */
void parka_close_gaps(parka_impl_view *view);

/* Whether two views of equal extents step through memory alike. */
bool parka_have_same_strides(const parka_impl_view *a, const parka_impl_view *b);

/* False only if two views of equal extents share no byte. */
bool parka_may_overlap(const parka_impl_view *a, const parka_impl_view *b);

#endif
