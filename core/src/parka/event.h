/* Events: points in a queue's work, which the host or any other queue can wait for. */
#ifndef PARKA_EVENT_H
#define PARKA_EVENT_H

#include <parka/queue.h>

PARKA_BEGIN_C

typedef struct parka_event parka_event;

/* An event belongs to no queue or space. Until it is recorded, it counts as reached. */
PARKA_API parka_event *parka_event_create(void);

/* Safe while waits on it are pending. NULL is allowed. */
PARKA_API void parka_event_destroy(parka_event *event);

/* Moves the event to the end of the queue's work so far. Earlier waits keep the earlier point. */
PARKA_API parka_status parka_event_record(parka_queue *queue, parka_event *event);

/* Holds the queue's later work back until the event is reached. Only a host queue that is not
 * async blocks the caller. */
PARKA_API parka_status parka_queue_wait_event(parka_queue *queue, parka_event *event);

/* The same for the work that `other` has so far, with no event to keep. */
PARKA_API parka_status parka_queue_wait_for(parka_queue *queue, parka_queue *other);

/* Blocks until the event is reached, and reports a failure in its queue's work. */
PARKA_API parka_status parka_event_wait(parka_event *event);

/* Sets `*reached`. Never blocks. */
PARKA_API parka_status parka_event_query(parka_event *event, bool *reached);

/* Waits for both events, which were recorded on one device, and gives the time between them. */
PARKA_API parka_status parka_event_elapsed(parka_event *start, parka_event *stop, double *seconds);

PARKA_END_C

#endif
