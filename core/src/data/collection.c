/* A collection is a view of bytes, cut into its fields. */
#include <inttypes.h>
#include <parka/collection.h>
#include <parka/memory.h>
#include <string.h>

#include "runtime/error.h"
#include "runtime/numbers.h"

enum { PAGE_BYTES = 4096 };

/* Columns a whole number of pages apart would all compete for the same few cache sets. */
static size_t room_for(const parka_impl_field *field, int64_t size) {
  const size_t count = field->is_column ? (size_t)size : 1;
  const size_t bytes = parka_round_up(count * field->element_bytes, PARKA_ALIGNMENT);
  return bytes % PAGE_BYTES == 0 ? bytes + PARKA_ALIGNMENT : bytes;
}

static parka_status measure(const parka_impl_field *fields, int64_t size, int64_t *bytes) {
  /* Half the range leaves room for scalars and padding. */
  const int64_t limit = INT64_MAX / 2;
  if (size < 0) return parka_fail(PARKA_ERROR_ARGUMENT, "the size %" PRId64 " is below 0", size);
  for (const parka_impl_field *field = fields; field->element_bytes > 0; field++) {
    if (field->is_column && size > (limit - *bytes) / (int64_t)field->element_bytes)
      return parka_fail(PARKA_ERROR_ARGUMENT, "%" PRId64 " items overflow %" PRId64 " bytes", size,
                        limit);
    *bytes += (int64_t)room_for(field, size);
  }
  return PARKA_SUCCESS;
}

static parka_impl_view bytes_of(const parka_impl_collection *head) {
  return (parka_impl_view){.data = head->memory,
                           .extent = {head->bytes},
                           .stride = {1},
                           .label = head->label,
                           .claim = head->claim,
                           .element_bytes = 1,
                           .rank = 1,
                           .layout = PARKA_ROW_MAJOR};
}

/* Points the collection at `bytes`, which is empty after a failure or a release. */
static void move_to(parka_impl_collection *head, parka_impl_view bytes) {
  head->memory = bytes.data;
  head->bytes = bytes.extent[0];
  head->label = bytes.label;
  head->claim = bytes.claim;
  if (bytes.data == nullptr) head->size = 0;
  char *next = bytes.data;
  for (const parka_impl_field *field = head->fields; field != nullptr && field->element_bytes > 0;
       field++) {
    memcpy((char *)head + field->pointer_offset, &next, sizeof next);
    if (next != nullptr) next += room_for(field, head->size);
  }
}

void parka_impl_collection_create(parka_impl_collection *head, parka_queue *queue,
                                  const char *label, int64_t size, parka_impl_contents contents) {
  int64_t bytes = 0;
  if (parka_report("parka_collection_create", label, measure(head->fields, size, &bytes)) !=
      PARKA_SUCCESS)
    return;
  head->size = size;
  move_to(head, parka_impl_view_create(bytes_of(head), queue, label, &bytes, contents, false));
}

void parka_impl_collection_mirror(parka_queue *queue, parka_impl_collection *head,
                                  parka_impl_contents contents, bool copies) {
  move_to(head, parka_impl_view_mirror(queue, bytes_of(head), contents, copies));
}

parka_status parka_impl_collection_release(parka_queue *queue, parka_impl_collection *head) {
  parka_impl_view bytes = bytes_of(head);
  const parka_status status = parka_impl_view_release(queue, &bytes);
  move_to(head, bytes);
  return status;
}

parka_status parka_impl_collection_copy(parka_queue *queue, parka_impl_collection to,
                                        parka_impl_collection from, bool waits) {
  if (to.size == from.size)
    return parka_impl_deep_copy(queue, bytes_of(&to), bytes_of(&from), waits);
  return parka_report(waits ? "parka_collection_copy" : "parka_collection_copy_async", to.label,
                      parka_fail(PARKA_ERROR_ARGUMENT,
                                 "it has %" PRId64 " items, and '%s' has %" PRId64, to.size,
                                 from.label != nullptr ? from.label : "unlabelled", from.size));
}
