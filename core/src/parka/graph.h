/* Graphs: a queue's work, recorded once and replayed cheaply. */
#ifndef PARKA_GRAPH_H
#define PARKA_GRAPH_H

#include <parka/queue.h>

PARKA_BEGIN_C

typedef struct parka_graph parka_graph;

/* From here to parka_graph_end, the queue's launches, copies and callbacks are recorded and not
 * run. Allocating, freeing, waiting, events and replays are errors on it meanwhile. */
PARKA_API parka_status parka_graph_begin(parka_queue *queue);

/* Ends the recording, and gives its graph. The queue runs work again even if this fails. */
PARKA_API parka_graph *parka_graph_end(parka_queue *queue);

/* Gives the recorded work, with the argument values it was recorded with, to the queue it was
 * recorded on. */
PARKA_API parka_status parka_graph_replay(parka_graph *graph);

/* Waits for the queue first. Destroy a queue's graphs before the queue. NULL is allowed. */
PARKA_API parka_status parka_graph_destroy(parka_graph *graph);

PARKA_END_C

#endif
