/* Collections: structures of arrays, in one allocation.
 *
 *   PARKA_COLLECTION(particles, (double, x), (double, v), parka_scalar(double, step));
 *   PARKA_FOR(drift, i, (particles, p)) { parka_item(p, x, i) += *p.step * parka_item(p, v, i); }
 *
 *   particles p = parka_collection_create(particles, q, "electrons", n);
 *
 * Ownership, mirrors and failure are as for views. */
#ifndef PARKA_COLLECTION_H
#define PARKA_COLLECTION_H

#include <parka/impl/collection_glue.h>

/* Defines the struct `name`, with a pointer for each of up to 32 members. A member is a column
 * `(type, name)`, or a single value parka_scalar(type, name). Each starts on a multiple of
 * PARKA_ALIGNMENT. */
#define PARKA_COLLECTION(name, ...)                                                                \
  typedef struct name {                                                                            \
    parka_impl_collection parka_head;                                                              \
    PARKA_IMPL_EACH(PARKA_IMPL_DECLARE_FIELD, ~, __VA_ARGS__)                                      \
  } name;                                                                                          \
  static PARKA_UNUSED const parka_impl_field parka_fields_of_##name[] = {                          \
      PARKA_IMPL_EACH(PARKA_IMPL_DESCRIBE_FIELD, name, __VA_ARGS__){0, 0, false}}
#define parka_scalar(type, name) (type, name, scalar)

/* In kernels and on the host. */

/* Element `index` of a column, as an lvalue. A checked build tests the index. It evaluates
 * `collection` more than once. */
#define parka_item(collection, column, index)                                                      \
  (*((void)sizeof((collection).parka_column_##column),                                             \
     PARKA_IMPL_ELEMENT((collection).column,                                                       \
                        parka_impl_step(0, (collection).parka_head.label, 0, index,                \
                                        parka_collection_size(collection), 1, true))))

/* The length of every column. */
#define parka_collection_size(collection) ((collection).parka_head.size + 0)

/* On the host only. */

/* A collection with columns of `size` elements. On failure its pointers are NULL. */
#define parka_collection_create(type, queue, label, size)                                          \
  PARKA_IMPL_COLLECTION_CREATE(type, queue, label, size, PARKA_IMPL_ZEROED)
#define parka_collection_create_uninitialized(type, queue, label, size)                            \
  PARKA_IMPL_COLLECTION_CREATE(type, queue, label, size, PARKA_IMPL_FRESH)

/* As parka_view_mirror and parka_view_mirror_copy. */
#define parka_collection_mirror(queue, collection)                                                 \
  PARKA_IMPL_NAMED(PARKA_IMPL_COLLECTION_MIRROR, queue, collection, false)
#define parka_collection_mirror_copy(queue, collection)                                            \
  PARKA_IMPL_NAMED(PARKA_IMPL_COLLECTION_MIRROR, queue, collection, true)

/* Copies every member in one transfer, as parka_copy or parka_copy_async does. The two have the
 * same type and size. */
#define parka_collection_copy(queue, to, from) PARKA_IMPL_COLLECTION_COPY(queue, to, from, true)
#define parka_collection_copy_async(queue, to, from)                                               \
  PARKA_IMPL_COLLECTION_COPY(queue, to, from, false)

/* As parka_view_retain(&view) and parka_view_release(queue, &view). */
#define parka_collection_retain(address) parka_impl_retain(&(address)->parka_head.claim)
#define parka_collection_release(queue, address)                                                   \
  parka_impl_collection_release(queue, &(address)->parka_head)

#endif
