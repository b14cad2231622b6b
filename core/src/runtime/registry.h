/* The list of the user's queues, and the end of the program. */
#ifndef PARKA_RUNTIME_REGISTRY_H
#define PARKA_RUNTIME_REGISTRY_H

#include <parka/queue.h>

void parka_register_queue(parka_queue *queue);
void parka_unregister_queue(parka_queue *queue);

/* Calls `visit` on each queue, which cannot be destroyed meanwhile, until a call fails. */
parka_status parka_visit_queues(parka_status (*visit)(parka_queue *queue, void *context),
                                void *context);

#endif
