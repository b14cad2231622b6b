#include "runtime/tools.h"

atomic_bool parka_tools_active;

parka_status parka_tools_start(void) { return PARKA_SUCCESS; }

parka_span *parka_tools_begin(parka_queue *queue, const parka_activity *activity) {
  (void)queue, (void)activity;
  return NULL;
}

void parka_tools_end(parka_queue *queue, parka_span *span) { (void)queue, (void)span; }

void parka_tools_allocated(parka_queue *queue, const char *label, const void *memory, size_t bytes,
                           parka_memory_kind kind) {
  (void)queue, (void)label, (void)memory, (void)bytes, (void)kind;
}

void parka_tools_freed(parka_queue *queue, const void *memory) { (void)queue, (void)memory; }

void parka_tools_retire(parka_queue *queue) { (void)queue; }

void parka_tools_finish(void) {}
