/* Cutting one view out of another. */
#ifndef PARKA_IMPL_SUBVIEW_H
#define PARKA_IMPL_SUBVIEW_H

#include <parka/impl/view_shape.h>

/* What a subview takes of one axis. */
typedef struct parka_impl_slice {
  int64_t begin, end;
  bool keeps_axis, is_whole;
} parka_impl_slice;

PARKA_INLINE parka_impl_slice parka_impl_make_slice(int64_t begin, int64_t end, bool is_whole) {
  const parka_impl_slice slice = {begin, end, true, is_whole};
  return slice;
}

PARKA_INLINE parka_impl_slice parka_impl_slice_at(int64_t index) {
  const parka_impl_slice slice = {index, index, false, false};
  return slice;
}

#ifdef __cplusplus
PARKA_INLINE parka_impl_slice parka_impl_slice_at(parka_impl_slice slice) { return slice; }
#define PARKA_IMPL_AS_SLICE(x) parka_impl_slice_at(x)
#else
PARKA_INLINE parka_impl_slice parka_impl_same_slice(parka_impl_slice slice) { return slice; }
#define PARKA_IMPL_AS_SLICE(x)                                                                     \
  _Generic((x), parka_impl_slice: parka_impl_same_slice, default: parka_impl_slice_at)(x)
#endif

PARKA_INLINE bool parka_impl_check_slice(const char *label, int axis, parka_impl_slice slice,
                                         int64_t extent) {
  const int64_t begin = slice.begin;
  const int64_t end = slice.end;
  if (!slice.keeps_axis || begin < 0) return parka_check_index(label, axis, begin, extent);
  if (!parka_check(begin <= end, begin, end)) return false;
  return end == 0 || parka_check_index(label, axis, end - 1, extent);
}

/* Sets the shape of the part, and returns its offset. After a bad slice the part is empty. */
PARKA_INLINE int64_t parka_impl_cut(const char *label, int rank, const int64_t *extent,
                                    const int64_t *stride, const parka_impl_slice *slices,
                                    int64_t *part_extent, int64_t *part_stride) {
  bool is_inside = true;
  PARKA_UNROLL
  for (int axis = 0; axis < rank; axis++)
    if (is_inside && !slices[axis].is_whole)
      is_inside = parka_impl_check_slice(label, axis, slices[axis], extent[axis]);
  int64_t offset = 0;
  int kept = 0;
  PARKA_UNROLL
  for (int axis = 0; axis < rank; axis++) {
    const parka_impl_slice slice = slices[axis];
    if (is_inside) offset += slice.begin * stride[axis];
    if (!slice.keeps_axis) continue;
    part_extent[kept] = is_inside ? (slice.is_whole ? extent[axis] : slice.end - slice.begin) : 0;
    part_stride[kept++] = stride[axis];
  }
  return offset;
}

#define PARKA_IMPL_KEEPS(x) (sizeof(__typeof__(x)) == sizeof(parka_impl_slice))
#define PARKA_IMPL_ADD_KEPT(head, x) +PARKA_IMPL_KEEPS(x)
#define PARKA_IMPL_LIST_SLICE(head, x) PARKA_IMPL_AS_SLICE(x),
#define PARKA_IMPL_LAST_1(a) a
#define PARKA_IMPL_LAST_2(a, b) b
#define PARKA_IMPL_LAST_3(a, b, c) c
#define PARKA_IMPL_LAST_4(a, b, c, d) d
#define PARKA_IMPL_LAST_5(a, b, c, d, e) e
#define PARKA_IMPL_LAST_6(a, b, c, d, e, f) f
#define PARKA_IMPL_LAST(...)                                                                       \
  PARKA_IMPL_PASTE(PARKA_IMPL_LAST_, PARKA_IMPL_COUNT(__VA_ARGS__))(__VA_ARGS__)

/* Declares `part`, and makes it a view that borrows from `whole`, with its shape still to set. */
#define PARKA_IMPL_BORROW(type, part, whole, kept, keeps_first, keeps_last)                        \
  type part = PARKA_IMPL_ZEROS;                                                                    \
  PARKA_IMPL_EXPECT_ASSIGNABLE((part).data, (whole).data);                                         \
  PARKA_STATIC_ASSERT(PARKA_IMPL_RANK(part) == (kept),                                             \
                      "the rank of " #type " is not the number of axes that are kept");            \
  PARKA_STATIC_ASSERT(                                                                             \
      PARKA_IMPL_LAYOUT(part) == PARKA_STRIDED ||                                                  \
          (((PARKA_IMPL_LAYOUT(whole) == PARKA_ROW_MAJOR && (keeps_last)) ||                       \
            (PARKA_IMPL_LAYOUT(whole) == PARKA_COLUMN_MAJOR && (keeps_first))) &&                  \
           (PARKA_IMPL_LAYOUT(part) == PARKA_IMPL_LAYOUT(whole) || PARKA_IMPL_RANK(part) == 1)),   \
      "this view lacks the unit stride of " #type ": use a PARKA_STRIDED type");                   \
  (part).data = (whole).data;                                                                      \
  (part).label = (whole).label;                                                                    \
  (part).parka_claim.storage = (whole).parka_claim.storage

#define PARKA_IMPL_SUBVIEW(whole, type, view, ...)                                                 \
  __extension__({                                                                                  \
    const PARKA_IMPL_VARIABLE whole = (view);                                                      \
    PARKA_IMPL_EXPECT_AXES(whole, __VA_ARGS__);                                                    \
    const parka_impl_slice PARKA_IMPL_PASTE(whole, _slices)[] = {                                  \
        PARKA_IMPL_EACH(PARKA_IMPL_LIST_SLICE, ~, __VA_ARGS__)};                                   \
    PARKA_IMPL_BORROW(type, PARKA_IMPL_PASTE(whole, _part), whole,                                 \
                      0 PARKA_IMPL_EACH(PARKA_IMPL_ADD_KEPT, ~, __VA_ARGS__),                      \
                      PARKA_IMPL_KEEPS(PARKA_IMPL_FIRST(__VA_ARGS__)),                             \
                      PARKA_IMPL_KEEPS(PARKA_IMPL_LAST(__VA_ARGS__)));                             \
    PARKA_IMPL_PASTE(whole, _part).data +=                                                         \
        parka_impl_cut(whole.label, PARKA_IMPL_RANK(whole), whole.extent, whole.stride,            \
                       PARKA_IMPL_PASTE(whole, _slices), PARKA_IMPL_PASTE(whole, _part).extent,    \
                       PARKA_IMPL_PASTE(whole, _part).stride);                                     \
    PARKA_IMPL_PASTE(whole, _part);                                                                \
  })

#define PARKA_IMPL_COPY_SHAPE(to, from)                                                            \
  for (int parka_a = 0; parka_a < PARKA_IMPL_RANK(to); parka_a++)                                  \
  (to).extent[parka_a] = (from).extent[parka_a], (to).stride[parka_a] = (from).stride[parka_a]

#define PARKA_IMPL_VIEW_AS(whole, type, view)                                                      \
  __extension__({                                                                                  \
    const PARKA_IMPL_VARIABLE whole = (view);                                                      \
    PARKA_IMPL_BORROW(type, parka_part, whole, PARKA_IMPL_RANK(whole), 1, 1);                      \
    PARKA_IMPL_COPY_SHAPE(parka_part, whole);                                                      \
    parka_part;                                                                                    \
  })

#define PARKA_IMPL_VIEW_OVER(view, type, pointer, ...)                                             \
  __extension__({                                                                                  \
    type view = PARKA_IMPL_ZEROS;                                                                  \
    PARKA_IMPL_EXPECT_AXES(view, __VA_ARGS__);                                                     \
    PARKA_IMPL_EXPECT_ASSIGNABLE(view.data, pointer);                                              \
    view.data = (pointer);                                                                         \
    const int64_t PARKA_IMPL_PASTE(view, _extents)[] = PARKA_IMPL_EXTENTS(__VA_ARGS__);            \
    parka_impl_pack(view.extent, view.stride, PARKA_IMPL_RANK(view), PARKA_IMPL_LAYOUT(view),      \
                    PARKA_IMPL_PASTE(view, _extents));                                             \
    view;                                                                                          \
  })

#endif
