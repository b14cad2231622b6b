/* Copies and fills of views that are not empty, by the queue's kernels. Launches report their own
 * errors. */
#ifndef PARKA_DATA_STRIDED_H
#define PARKA_DATA_STRIDED_H

#include "data/shape.h"

/* The views have equal extents, and do not overlap. */
parka_status parka_strided_copy(parka_queue *queue, const parka_impl_view *to,
                                const parka_impl_view *from);

parka_status parka_strided_fill(parka_queue *queue, const parka_impl_view *view, const void *value);

#endif
