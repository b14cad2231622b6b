#include "runtime/gate.h"

#include <stdlib.h>

#include "runtime/gate_kernels.h"
#include "runtime/launch.h"
#include "runtime/pool.h"
#include "runtime/variants.h"

typedef struct parka_gate {
  parka_queue *keeper; /* a host queue that waits for each event in turn, then opens the gate */
  uint64_t *openings;  /* pinned */
  uint64_t turns;
} parka_gate;

static void open_gate(void *openings) {
  __atomic_fetch_add((uint64_t *)openings, 1, __ATOMIC_SEQ_CST);
}

static parka_status build_gate(parka_queue *queue) {
  if (queue->gate == nullptr) queue->gate = calloc(1, sizeof *queue->gate);
  parka_gate *gate = queue->gate;
  if (gate == nullptr) return PARKA_NO_HOST_MEMORY;
  if (gate->openings == nullptr) {
    void *memory = nullptr;
    PARKA_TRY(parka_pool_take(queue, queue->place.backend->pinned_memory, "gate",
                              sizeof *gate->openings, &memory));
    gate->openings = memory;
    *gate->openings = 0;
  }
  if (gate->keeper != nullptr) return PARKA_SUCCESS;
  parka_place host;
  PARKA_TRY(parka_find_place(PARKA_SERIAL, 0, &host));
  return parka_open_queue(&host, &(parka_queue_options){.async = true}, nullptr, &gate->keeper);
}

parka_status parka_await_at_gate(parka_queue *queue, parka_marker *marker) {
  bool reached = false;
  PARKA_TRY(marker->backend->query_marker(marker, &reached));
  if (reached) return PARKA_SUCCESS;
  PARKA_TRY(build_gate(queue));
  parka_gate *gate = queue->gate;
  const parka_backend *host = gate->keeper->place.backend;
  PARKA_TRY(host->await(gate->keeper, marker));
  PARKA_TRY(host->call(gate->keeper, open_gate, gate->openings));
  return PARKA_ADD_STEP(queue, 1, stand_at_gate, nullptr, gate->openings, ++gate->turns);
}

void parka_close_gate(parka_gate *gate) {
  if (gate == nullptr) return;
  if (gate->keeper != nullptr) parka_close_queue(gate->keeper);
  parka_pool_give(nullptr, gate->openings);
  free(gate);
}

parka_status parka_gate_code(const parka_place *place, const parka_impl_code **code) {
  return parka_find_code(&parka_kernel_stand_at_gate, place, code);
}
