/* What views of every type share: their shape, and the glue that tests their types. */
#ifndef PARKA_IMPL_VIEW_SHAPE_H
#define PARKA_IMPL_VIEW_SHAPE_H

#include <parka/check.h>
#include <parka/policy.h>

/* Which axis has a stride of 1 that the compiler can see. The other strides are free, so a block
 * of a row-major matrix is row-major too. */
typedef enum parka_layout {
  PARKA_ROW_MAJOR = 1, /* the last, as in C */
  PARKA_COLUMN_MAJOR,  /* the first, as in Fortran */
  PARKA_STRIDED        /* none */
} parka_layout;

/* The allocation that a view is part of, if Parka made it. */
typedef struct parka_impl_claim {
  struct parka_impl_storage *storage;
  bool owns; /* this view is one of those that the storage counts */
} parka_impl_claim;

#ifdef __cplusplus
template <class A, class B> struct parka_impl_same {
  static constexpr bool value = false;
};
template <class A> struct parka_impl_same<A, A> {
  static constexpr bool value = true;
};
template <bool holds> struct parka_impl_per_axis {
  static_assert(holds, "give one argument for each axis of the view");
};
#define PARKA_IMPL_SAME_TYPE(a, b) (parka_impl_same<a, b>::value)
#define PARKA_IMPL_PER_AXIS(holds) ((void)sizeof(parka_impl_per_axis<(holds)>))
#define PARKA_IMPL_VARIABLE auto
#define PARKA_IMPL_ZEROS                                                                           \
  {                                                                                                \
  }
#else
#define PARKA_IMPL_SAME_TYPE(a, b) __builtin_types_compatible_p(a, b)
#define PARKA_IMPL_PER_AXIS(holds)                                                                 \
  ((void)sizeof(struct {                                                                           \
    _Static_assert(holds, "give one argument for each axis of the view");                          \
    char parka_filler;                                                                             \
  }))
#define PARKA_IMPL_VARIABLE __auto_type
#define PARKA_IMPL_ZEROS {0}
#endif

/* Tests of pointers, which are not evaluated. */
#define PARKA_IMPL_POINTER(p) __typeof__(&*(p))
#define PARKA_IMPL_READER(p) const __typeof__(*(p)) *
#define PARKA_IMPL_SAME_ELEMENT(a, b)                                                              \
  PARKA_IMPL_SAME_TYPE(PARKA_IMPL_READER(a), PARKA_IMPL_READER(b))
#define PARKA_IMPL_IS_CONST(p) PARKA_IMPL_SAME_TYPE(PARKA_IMPL_POINTER(p), PARKA_IMPL_READER(p))
#define PARKA_IMPL_EXPECT_WRITABLE(p)                                                              \
  PARKA_STATIC_ASSERT(!PARKA_IMPL_IS_CONST(p), "this call writes to elements that are const")
#define PARKA_IMPL_EXPECT_ELEMENT(a, b)                                                            \
  PARKA_STATIC_ASSERT(PARKA_IMPL_SAME_ELEMENT(a, b), "the element types differ")
#define PARKA_IMPL_EXPECT_ASSIGNABLE(to, from)                                                     \
  PARKA_IMPL_EXPECT_ELEMENT(to, from);                                                             \
  PARKA_STATIC_ASSERT((int)PARKA_IMPL_IS_CONST(to) >= (int)PARKA_IMPL_IS_CONST(from),              \
                      "this drops the const of the elements")

#define PARKA_IMPL_RANK(view) ((int)(sizeof((view).extent) / sizeof((view).extent[0])))
#define PARKA_IMPL_LAYOUT(view) ((parka_layout)sizeof((view).parka_layout_tag))
#define PARKA_IMPL_EXPECT_AXES(view, ...)                                                          \
  PARKA_IMPL_PER_AXIS(PARKA_IMPL_COUNT(__VA_ARGS__) == PARKA_IMPL_RANK(view))

/* Calls `macro` with a name that nested uses do not shadow. */
#define PARKA_IMPL_NAMED(macro, ...) macro(PARKA_IMPL_PASTE(parka_own_, __COUNTER__), __VA_ARGS__)
#define PARKA_IMPL_AS_INDEX(head, x) (int64_t)(x),
#define PARKA_IMPL_EXTENTS(...) {PARKA_IMPL_EACH(PARKA_IMPL_AS_INDEX, ~, __VA_ARGS__)}

PARKA_INLINE bool parka_impl_is_unit_axis(parka_layout layout, int rank, int axis) {
  return layout != PARKA_STRIDED && axis == (layout == PARKA_ROW_MAJOR ? rank - 1 : 0);
}

/* Gives the shape these extents, and strides that leave no gaps. */
PARKA_INLINE void parka_impl_pack(int64_t *extent, int64_t *stride, int rank, parka_layout layout,
                                  const int64_t *extents) {
  int64_t step = 1;
  for (int k = 0; k < rank; k++) {
    const int axis = layout == PARKA_COLUMN_MAJOR ? k : rank - 1 - k;
    extent[axis] = extents[axis];
    stride[axis] = step;
    if (extents[axis] > 0) step *= extents[axis];
  }
}

PARKA_INLINE int64_t parka_impl_product(const int64_t *extent, int rank) {
  int64_t product = 1;
  for (int axis = 0; axis < rank; axis++) product *= extent[axis];
  return product;
}

/* Adds one axis to an offset. In a checked build, a bad index makes it -1 from there on. */
PARKA_INLINE int64_t parka_impl_step(int64_t offset, const char *label, int axis, int64_t index,
                                     int64_t extent, int64_t stride, bool is_unit) {
  if (PARKA_CHECKED && (offset < 0 || !parka_check_index(label, axis, index, extent))) return -1;
  return offset + (is_unit ? index : index * stride);
}

#define PARKA_IMPL_STEP(v, axis, i, offset)                                                        \
  parka_impl_step(offset, (v).label, axis, i, (v).extent[axis], (v).stride[axis],                  \
                  parka_impl_is_unit_axis(PARKA_IMPL_LAYOUT(v), PARKA_IMPL_RANK(v), axis))
#define PARKA_IMPL_OFFSET_1(v, a) PARKA_IMPL_STEP(v, 0, a, 0)
#define PARKA_IMPL_OFFSET_2(v, a, b) PARKA_IMPL_STEP(v, 1, b, PARKA_IMPL_OFFSET_1(v, a))
#define PARKA_IMPL_OFFSET_3(v, a, b, c) PARKA_IMPL_STEP(v, 2, c, PARKA_IMPL_OFFSET_2(v, a, b))
#define PARKA_IMPL_OFFSET_4(v, a, b, c, d) PARKA_IMPL_STEP(v, 3, d, PARKA_IMPL_OFFSET_3(v, a, b, c))
#define PARKA_IMPL_OFFSET_5(v, a, b, c, d, e)                                                      \
  PARKA_IMPL_STEP(v, 4, e, PARKA_IMPL_OFFSET_4(v, a, b, c, d))
#define PARKA_IMPL_OFFSET_6(v, a, b, c, d, e, f)                                                   \
  PARKA_IMPL_STEP(v, 5, f, PARKA_IMPL_OFFSET_5(v, a, b, c, d, e))

/* The address of the element at an offset that parka_impl_step gave. */
#if PARKA_CHECKED
PARKA_INLINE void *parka_impl_element(const void *data, int64_t offset, size_t size) {
  return offset < 0 ? parka_dummy_cell() : (char *)data + (size_t)offset * size;
}
#define PARKA_IMPL_ELEMENT(data, offset)                                                           \
  ((PARKA_IMPL_POINTER(data))parka_impl_element(data, offset, sizeof *(data)))
#else
#define PARKA_IMPL_ELEMENT(data, offset) ((data) + (offset))
#endif

#define PARKA_IMPL_EXPECT_ELEMENT_FITS(type)                                                       \
  PARKA_STATIC_ASSERT(sizeof(type) <= PARKA_IMPL_DUMMY_BYTES,                                      \
                      "an element is over the limit of 256 KiB")

#endif
