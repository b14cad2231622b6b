/* Views: typed, labelled arrays of rank 1 to 6.
 *
 *   PARKA_VIEW(matrix, double, 2, PARKA_ROW_MAJOR);
 *   PARKA_FOR(scale, (i, j), (matrix, a)) { parka_at(a, i, j) *= 2; }
 *
 *   matrix a = parka_view_create(matrix, q, "a", rows, columns);
 *   parka_parallel_for(q, parka_box((0, rows), (0, columns)), scale, a);
 *   parka_view_release(q, &a);
 *
 * A view is a plain struct, and copying it counts nothing. Wherever a macro takes one argument per
 * axis, another number does not compile. A call that fails to make a view gives one with NULL data
 * and extents of 0. */
#ifndef PARKA_VIEW_H
#define PARKA_VIEW_H

#include <parka/impl/view_host.h>

/* Defines the view type `name`. `element` may be const, and `layout` is PARKA_ROW_MAJOR,
 * PARKA_COLUMN_MAJOR or PARKA_STRIDED. Programs may read the first four members. Strides count
 * elements. */
#define PARKA_VIEW(name, element, rank, layout)                                                    \
  typedef struct name {                                                                            \
    element *data;                                                                                 \
    int64_t extent[rank], stride[rank];                                                            \
    const char *label;                                                                             \
    parka_impl_claim parka_claim;                                                                  \
    char parka_layout_tag[layout];                                                                 \
  } name;                                                                                          \
  PARKA_IMPL_EXPECT_ELEMENT_FITS(element);                                                         \
  PARKA_STATIC_ASSERT((rank) >= 1 && (rank) <= (int)PARKA_MAX_RANK, "a view's rank is from 1 to "  \
                                                                    "6")

/* In kernels and on the host. */

/* The element at these indices, as an lvalue. A checked build tests each index. This and
 * parka_view_size evaluate `view` more than once. */
#define parka_at(view, ...)                                                                        \
  (*(PARKA_IMPL_EXPECT_AXES(view, __VA_ARGS__),                                                    \
     PARKA_IMPL_ELEMENT(                                                                           \
         (view).data,                                                                              \
         PARKA_IMPL_PASTE(PARKA_IMPL_OFFSET_, PARKA_IMPL_COUNT(__VA_ARGS__))(view, __VA_ARGS__))))

/* The number of axes, which is a constant, and of elements. */
#define parka_view_rank(view) PARKA_IMPL_RANK(view)
#define parka_view_size(view) parka_impl_product((view).extent, PARKA_IMPL_RANK(view))

/* A part of `view`, as a `type`. For each axis give an index, which drops the axis, or
 * parka_slice(begin, end) or parka_all, which keep it:
 *
 *   vector row = parka_subview(vector, a, i, parka_all);
 *
 * Bounds are tested in every build, as by parka_check. The part borrows the view's memory. */
#define parka_subview(type, view, ...) PARKA_IMPL_NAMED(PARKA_IMPL_SUBVIEW, type, view, __VA_ARGS__)
#define parka_slice(begin, end) parka_impl_make_slice(begin, end, false)
#define parka_all parka_impl_make_slice(0, 0, true)

/* The whole view, borrowed, as a `type` that adds const or is strided. */
#define parka_view_as(type, view) PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_AS, type, view)

/* parka_view_over(type, pointer, extents...) is a view without a label or gaps, as over scratch. */
#define parka_view_over(type, pointer, ...)                                                        \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_OVER, type, pointer, __VA_ARGS__)

/* On the host only. */

/* parka_view_create(type, queue, label, extents...) allocates as parka_alloc does, and the view
 * owns the memory. A checked build sets every bit of an uninitialized view. */
#define parka_view_create(...)                                                                     \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_CREATE, PARKA_IMPL_ZEROED, false, __VA_ARGS__)
#define parka_view_create_uninitialized(...)                                                       \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_CREATE, PARKA_IMPL_FRESH, false, __VA_ARGS__)
#define parka_view_create_pinned(...)                                                              \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_CREATE, PARKA_IMPL_ZEROED, true, __VA_ARGS__)

/* parka_view_wrap(type, label, pointer, extents...) is a view of memory that stays the caller's.
 * The _strided form takes `(extent, stride)` for each axis. */
#define parka_view_wrap(...)                                                                       \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_WRAP, PARKA_IMPL_AS_INDEX, false, __VA_ARGS__)
#define parka_view_wrap_strided(...)                                                               \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_WRAP, PARKA_IMPL_EXTENT_AND_STRIDE, true, __VA_ARGS__)

/* A view of the same type and extents that the host can use, to be released in its turn: the same
 * memory if the host can reach it, or else new pinned memory. The _copy form also makes a deep copy
 * into it, and waits. */
#define parka_view_mirror(queue, view) PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_MIRROR, queue, view, false)
#define parka_view_mirror_copy(queue, view)                                                        \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_MIRROR, queue, view, true)

/* Copies between views of equal extents, in any layouts and any memory that the host or the queue's
 * device can reach, then waits for the queue. The views may overlap. The _async form waits only if
 * it must use pageable memory on a GPU queue. */
#define parka_deep_copy(queue, to, from)                                                           \
  PARKA_IMPL_NAMED(PARKA_IMPL_DEEP_COPY, queue, to, from, true)
#define parka_deep_copy_async(queue, to, from)                                                     \
  PARKA_IMPL_NAMED(PARKA_IMPL_DEEP_COPY, queue, to, from, false)

/* parka_view_fill(queue, view, value) sets every element, in queue order. */
#define parka_view_fill(queue, view, ...)                                                          \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_FILL, queue, view, __VA_ARGS__)

/* parka_view_resize(queue, &view, extents...) moves the view to new memory, in queue order.
 * Elements keep their indices, and new ones are zero. Other owners keep the old memory. */
#define parka_view_resize(queue, address, ...)                                                     \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_RESIZE, queue, address, __VA_ARGS__)

/* parka_view_retain(&view) makes a copy of a view, or a subview, one more owner of the memory. */
#define parka_view_retain(address) parka_impl_retain(&(address)->parka_claim)

/* parka_view_release(queue, &view) empties the view. If it was the last owner, the memory is freed
 * as by parka_free. A view that is empty, borrowed or wrapped frees nothing. */
#define parka_view_release(queue, address)                                                         \
  PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_CHANGE, address, parka_impl_view_release(queue, &parka_changed))

/* How many views own this one's memory; 0 if it is wrapped. */
#define parka_view_owners(view) parka_impl_owners((view).parka_claim)

/* Whether the elements fill [data, data + size), in some order of the axes. */
#define parka_view_is_contiguous(view) PARKA_IMPL_NAMED(PARKA_IMPL_VIEW_IS_CONTIGUOUS, view)

#endif
