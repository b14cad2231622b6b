/* The host's calls on views. The library takes a view of any type as one struct. */
#ifndef PARKA_IMPL_VIEW_HOST_H
#define PARKA_IMPL_VIEW_HOST_H

#include <parka/impl/subview.h>
#include <parka/queue.h>

PARKA_BEGIN_C

typedef struct parka_impl_view {
  char *data;
  int64_t extent[PARKA_MAX_RANK], stride[PARKA_MAX_RANK];
  const char *label;
  parka_impl_claim claim;
  size_t element_bytes;
  int rank;
  parka_layout layout;
} parka_impl_view;

/* What a new allocation holds. The caller's PARKA_CHECKED chooses, not the library's. */
typedef enum parka_impl_contents {
  PARKA_IMPL_ZEROED,
  PARKA_IMPL_UNSET,
  PARKA_IMPL_POISONED
} parka_impl_contents;
#define PARKA_IMPL_FRESH (PARKA_CHECKED ? PARKA_IMPL_POISONED : PARKA_IMPL_UNSET)

/* `type` is an empty view, of which these use the rank, layout and element size. */
PARKA_API parka_impl_view parka_impl_view_create(parka_impl_view type, parka_queue *queue,
                                                 const char *label, const int64_t *extents,
                                                 parka_impl_contents contents, bool is_pinned);
/* With `has_strides`, each extent in `shape` is followed by its stride. */
PARKA_API parka_impl_view parka_impl_view_wrap(parka_impl_view type, const char *label,
                                               const void *data, const int64_t *shape,
                                               bool has_strides);
PARKA_API parka_impl_view parka_impl_view_mirror(parka_queue *queue, parka_impl_view view,
                                                 parka_impl_contents contents, bool copies);
PARKA_API parka_status parka_impl_view_resize(parka_queue *queue, parka_impl_view *view,
                                              const int64_t *extents);
PARKA_API parka_status parka_impl_view_release(parka_queue *queue, parka_impl_view *view);
PARKA_API void parka_impl_retain(parka_impl_claim *claim);
PARKA_API int64_t parka_impl_owners(parka_impl_claim claim);
PARKA_API bool parka_impl_view_is_contiguous(parka_impl_view view);
PARKA_API parka_status parka_impl_deep_copy(parka_queue *queue, parka_impl_view to,
                                            parka_impl_view from, bool waits);
PARKA_API parka_status parka_impl_view_fill(parka_queue *queue, parka_impl_view view,
                                            const void *value);

PARKA_END_C

/* These two take the name of a variable. */
#define PARKA_IMPL_UNTYPED(view)                                                                   \
  __extension__({                                                                                  \
    parka_impl_view parka_untyped = PARKA_IMPL_ZEROS;                                              \
    parka_untyped.data = (char *)(view).data;                                                      \
    parka_untyped.label = (view).label;                                                            \
    parka_untyped.claim = (view).parka_claim;                                                      \
    parka_untyped.element_bytes = sizeof *(view).data;                                             \
    parka_untyped.rank = PARKA_IMPL_RANK(view);                                                    \
    parka_untyped.layout = PARKA_IMPL_LAYOUT(view);                                                \
    __builtin_memcpy(parka_untyped.extent, (view).extent, sizeof(view).extent);                    \
    __builtin_memcpy(parka_untyped.stride, (view).stride, sizeof(view).stride);                    \
    parka_untyped;                                                                                 \
  })
#define PARKA_IMPL_RETYPE(view, untyped)                                                           \
  (view).data = (PARKA_IMPL_POINTER((view).data))(void *)(untyped).data;                           \
  (view).label = (untyped).label;                                                                  \
  (view).parka_claim = (untyped).claim;                                                            \
  PARKA_IMPL_COPY_SHAPE(view, untyped)

/* Sets `view` to what `call` returns, and yields it. */
#define PARKA_IMPL_YIELD(view, call)                                                               \
  const parka_impl_view PARKA_IMPL_PASTE(view, _made) = call;                                      \
  PARKA_IMPL_RETYPE(view, PARKA_IMPL_PASTE(view, _made));                                          \
  view

#define PARKA_IMPL_VIEW_CREATE(view, contents, is_pinned, type, queue, label, ...)                 \
  __extension__({                                                                                  \
    type view = PARKA_IMPL_ZEROS;                                                                  \
    PARKA_IMPL_EXPECT_AXES(view, __VA_ARGS__);                                                     \
    const int64_t parka_extents[] = PARKA_IMPL_EXTENTS(__VA_ARGS__);                               \
    PARKA_IMPL_YIELD(view, parka_impl_view_create(PARKA_IMPL_UNTYPED(view), queue, label,          \
                                                  parka_extents, contents, is_pinned));            \
  })

#define PARKA_IMPL_EXTENT_AND_STRIDE(head, pair)                                                   \
  (int64_t)(PARKA_IMPL_TYPE_OF pair), (int64_t)(PARKA_IMPL_NAME_OF pair),
#define PARKA_IMPL_VIEW_WRAP(view, each, has_strides, type, label, pointer, ...)                   \
  __extension__({                                                                                  \
    type view = PARKA_IMPL_ZEROS;                                                                  \
    PARKA_IMPL_EXPECT_AXES(view, __VA_ARGS__);                                                     \
    PARKA_IMPL_EXPECT_ASSIGNABLE(view.data, pointer);                                              \
    const int64_t parka_shape[] = {PARKA_IMPL_EACH(each, ~, __VA_ARGS__)};                         \
    PARKA_IMPL_YIELD(view, parka_impl_view_wrap(PARKA_IMPL_UNTYPED(view), label, pointer,          \
                                                parka_shape, has_strides));                        \
  })

#define PARKA_IMPL_VIEW_MIRROR(view, queue, original, copies)                                      \
  __extension__({                                                                                  \
    PARKA_IMPL_VARIABLE view = (original);                                                         \
    PARKA_IMPL_YIELD(                                                                              \
        view, parka_impl_view_mirror(queue, PARKA_IMPL_UNTYPED(view), PARKA_IMPL_FRESH, copies));  \
  })

/* Yields the status of `call`, which may change `parka_changed`, and stores that in `*address`. */
#define PARKA_IMPL_VIEW_CHANGE(view, address, call)                                                \
  __extension__({                                                                                  \
    const PARKA_IMPL_VARIABLE view = (address);                                                    \
    parka_impl_view parka_changed = PARKA_IMPL_UNTYPED(*view);                                     \
    const parka_status parka_outcome = call;                                                       \
    PARKA_IMPL_RETYPE(*view, parka_changed);                                                       \
    parka_impl_identity(parka_outcome);                                                            \
  })

#define PARKA_IMPL_VIEW_RESIZE(view, queue, address, ...)                                          \
  __extension__({                                                                                  \
    PARKA_IMPL_EXPECT_AXES(*(address), __VA_ARGS__);                                               \
    const int64_t parka_extents[] = PARKA_IMPL_EXTENTS(__VA_ARGS__);                               \
    PARKA_IMPL_VIEW_CHANGE(view, address,                                                          \
                           parka_impl_view_resize(queue, &parka_changed, parka_extents));          \
  })

#define PARKA_IMPL_DEEP_COPY(source, queue, to, from, waits)                                       \
  __extension__({                                                                                  \
    const PARKA_IMPL_VARIABLE source = (from);                                                     \
    const PARKA_IMPL_VARIABLE parka_destination = (to);                                            \
    PARKA_IMPL_EXPECT_WRITABLE(parka_destination.data);                                            \
    PARKA_IMPL_EXPECT_ELEMENT(parka_destination.data, source.data);                                \
    PARKA_STATIC_ASSERT(PARKA_IMPL_RANK(parka_destination) == PARKA_IMPL_RANK(source),             \
                        "the ranks differ");                                                       \
    parka_impl_deep_copy(queue, PARKA_IMPL_UNTYPED(parka_destination), PARKA_IMPL_UNTYPED(source), \
                         waits);                                                                   \
  })

#define PARKA_IMPL_VIEW_FILL(view, queue, filled, ...)                                             \
  __extension__({                                                                                  \
    const PARKA_IMPL_VARIABLE view = (filled);                                                     \
    PARKA_IMPL_EXPECT_WRITABLE(view.data);                                                         \
    const __typeof__(*view.data) parka_filler = (__VA_ARGS__);                                     \
    parka_impl_view_fill(queue, PARKA_IMPL_UNTYPED(view), &parka_filler);                          \
  })

#define PARKA_IMPL_VIEW_IS_CONTIGUOUS(view, asked)                                                 \
  __extension__({                                                                                  \
    const PARKA_IMPL_VARIABLE view = (asked);                                                      \
    parka_impl_view_is_contiguous(PARKA_IMPL_UNTYPED(view));                                       \
  })

#endif
