/* How a GPU queue waits for an event of another space: a small kernel stands at a gate, which a
 * host thread opens. A blocking callback would not do, as all streams may share one callback
 * thread. */
#ifndef PARKA_RUNTIME_GATE_H
#define PARKA_RUNTIME_GATE_H

#include "runtime/queue.h"

/* The caller holds the queue's lock. */
parka_status parka_await_at_gate(parka_queue *queue, parka_marker *marker);

/* nullptr is allowed. */
void parka_close_gate(struct parka_gate *gate);

/* The gate's kernel at a place. A device that cannot run it has no code in this build. */
parka_status parka_gate_code(const parka_place *place, const parka_impl_code **code);

#endif
