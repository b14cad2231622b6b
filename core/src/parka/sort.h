/* Sorting and compaction. Every space gives the same bits.
 *
 * The arrays are memory that the queue's kernels can use, and must not overlap. A GPU takes up to
 * 2^31 - 1 elements. A call that fails changes nothing. */
#ifndef PARKA_SORT_H
#define PARKA_SORT_H

#include <parka/impl/view_shape.h>
#include <parka/queue.h>

/* Sorts 32- or 64-bit integers, floats or doubles into rising order. -0 comes before +0, and NaN
 * after +infinity. It may return before the work is done. */
#define parka_sort(queue, keys, count) PARKA_IMPL_SORT(queue, keys, NULL, 0, count)

/* The same, and moves values of any type with their keys. Equal keys keep their order. */
#define parka_sort_by_key(queue, keys, values, count)                                              \
  __extension__({                                                                                  \
    PARKA_IMPL_EXPECT_WRITABLE(values);                                                            \
    PARKA_IMPL_SORT(queue, keys, values, sizeof *(values), count);                                 \
  })

/* Copies each from[i] whose keep[i] is true to the front of `to`, in order, and sets `*kept` to
 * their number. `to` has room for `count` elements of any type, and the rest of it is left alone.
 * `keep` points to bool, and `kept` to an int64_t in host or device memory. Waits for the queue.
 * The _async form does not, but on a GPU queue it may block if `kept` is pageable. */
#define parka_compact(queue, to, from, keep, count, kept)                                          \
  PARKA_IMPL_COMPACT(queue, to, from, keep, count, kept, true)
#define parka_compact_async(queue, to, from, keep, count, kept)                                    \
  PARKA_IMPL_COMPACT(queue, to, from, keep, count, kept, false)

PARKA_BEGIN_C

typedef struct parka_impl_key_type {
  size_t bytes;
  bool is_signed, is_real;
} parka_impl_key_type;

PARKA_API parka_status parka_impl_sort(parka_queue *queue, void *keys, parka_impl_key_type type,
                                       void *values, size_t value_bytes, int64_t count);
PARKA_API parka_status parka_impl_compact(parka_queue *queue, void *to, const void *from,
                                          size_t element_bytes, const bool *keep, int64_t count,
                                          int64_t *kept, bool waits);

PARKA_END_C

/* The casts do not compile for structs and pointers. */
#define PARKA_IMPL_SORT(queue, keys, values, value_bytes, count)                                   \
  __extension__({                                                                                  \
    typedef __typeof__(*(keys)) parka_key;                                                         \
    PARKA_IMPL_EXPECT_WRITABLE(keys);                                                              \
    PARKA_STATIC_ASSERT(sizeof(parka_key) == 4 || sizeof(parka_key) == 8,                          \
                        "keys are 32- or 64-bit integers, floats or doubles");                     \
    const parka_impl_key_type parka_type = {sizeof(parka_key), (parka_key) - 1 < (parka_key)1,     \
                                            (parka_key)0.5 > (parka_key)0};                        \
    parka_impl_sort(queue, keys, parka_type, values, value_bytes, count);                          \
  })

#define PARKA_IMPL_COMPACT(queue, to, from, keep, count, kept, waits)                              \
  __extension__({                                                                                  \
    PARKA_IMPL_EXPECT_WRITABLE(to);                                                                \
    PARKA_IMPL_EXPECT_ELEMENT(to, from);                                                           \
    PARKA_STATIC_ASSERT(PARKA_IMPL_SAME_ELEMENT(keep, (bool *)0), "`keep` must point to bool");    \
    PARKA_STATIC_ASSERT(PARKA_IMPL_SAME_TYPE(PARKA_IMPL_POINTER(kept), int64_t *),                 \
                        "`kept` must point to int64_t");                                           \
    parka_impl_compact(queue, to, from, sizeof *(to), keep, count, kept, waits);                   \
  })

#endif
