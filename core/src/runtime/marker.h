/* Markers: counted references to points in a queue's work. */
#ifndef PARKA_RUNTIME_MARKER_H
#define PARKA_RUNTIME_MARKER_H

#include "runtime/queue.h"

/* Marks the end of the queue's work so far. The caller holds the queue's lock, and gets one
 * reference. */
parka_status parka_mark(parka_queue *queue, parka_marker **made);

/* Both allow nullptr. */
parka_marker *parka_retain_marker(parka_marker *marker);
void parka_release_marker(parka_marker *marker);

#endif
