/* How a collection's type is described to the library. */
#ifndef PARKA_IMPL_COLLECTION_GLUE_H
#define PARKA_IMPL_COLLECTION_GLUE_H

#include <parka/impl/view_host.h>

PARKA_BEGIN_C

/* A column or scalar. A list of them ends with one of 0 bytes. */
typedef struct parka_impl_field {
  size_t element_bytes;
  size_t pointer_offset; /* in the collection's struct */
  bool is_column;
} parka_impl_field;

/* The first member of every collection's struct. */
typedef struct parka_impl_collection {
  const parka_impl_field *fields;
  char *memory;
  int64_t bytes, size;
  const char *label;
  parka_impl_claim claim;
} parka_impl_collection;

/* These also set the pointers that follow `head`. */
PARKA_API void parka_impl_collection_create(parka_impl_collection *head, parka_queue *queue,
                                            const char *label, int64_t size,
                                            parka_impl_contents contents);
PARKA_API void parka_impl_collection_mirror(parka_queue *queue, parka_impl_collection *head,
                                            parka_impl_contents contents, bool copies);
PARKA_API parka_status parka_impl_collection_release(parka_queue *queue,
                                                     parka_impl_collection *head);
PARKA_API parka_status parka_impl_collection_copy(parka_queue *queue, parka_impl_collection to,
                                                  parka_impl_collection from, bool waits);

PARKA_END_C

/* A column has two parts, and a scalar three. Only a column has the name that parka_item tests. */
#define PARKA_IMPL_DECLARE_FIELD(head, field)                                                      \
  PARKA_IMPL_EXPECT_ELEMENT_FITS(PARKA_IMPL_FIRST field);                                          \
  PARKA_IMPL_PASTE(PARKA_IMPL_DECLARE_FIELD_, PARKA_IMPL_COUNT field) field
#define PARKA_IMPL_DECLARE_FIELD_2(type, name)                                                     \
  union {                                                                                          \
    type *name;                                                                                    \
    char parka_column_##name;                                                                      \
  };
#define PARKA_IMPL_DECLARE_FIELD_3(type, name, scalar) type *name;
#define PARKA_IMPL_DESCRIBE_FIELD(collection, field)                                               \
  {sizeof(PARKA_IMPL_FIRST field), offsetof(collection, PARKA_IMPL_SECOND field),                  \
   PARKA_IMPL_COUNT field == 2},

#define PARKA_IMPL_COLLECTION_CREATE(type, queue, label, size, contents)                           \
  __extension__({                                                                                  \
    type parka_created = PARKA_IMPL_ZEROS;                                                         \
    parka_created.parka_head.fields = parka_fields_of_##type;                                      \
    parka_impl_collection_create(&parka_created.parka_head, queue, label, size, contents);         \
    parka_created;                                                                                 \
  })

#define PARKA_IMPL_COLLECTION_MIRROR(mirror, queue, collection, copies)                            \
  __extension__({                                                                                  \
    PARKA_IMPL_VARIABLE mirror = (collection);                                                     \
    parka_impl_collection_mirror(queue, &mirror.parka_head, PARKA_IMPL_FRESH, copies);             \
    mirror;                                                                                        \
  })

/* The conditional does not compile for structs of two types. */
#define PARKA_IMPL_COLLECTION_COPY(queue, to, from, waits)                                         \
  ((void)sizeof(true ? (to) : (from)),                                                             \
   parka_impl_collection_copy(queue, (to).parka_head, (from).parka_head, waits))

#endif
