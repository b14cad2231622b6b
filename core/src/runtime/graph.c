#include <stdlib.h>

#include "runtime/pool.h"
#include "runtime/tools.h"

/* Recorded launches hold the addresses of their work memory, so none of it can be given back. */
typedef struct kept_buffer {
  parka_work_buffer work;
  struct kept_buffer *smaller;
} kept_buffer;

struct parka_graph {
  parka_queue *queue;
  void *native;
  kept_buffer *largest;
  parka_kept *kept;
};

void parka_graph_keep(parka_graph *graph, parka_kept *block) {
  block->next = graph->kept;
  graph->kept = block;
}

parka_status parka_graph_work_memory(parka_graph *graph, size_t bytes, void **memory) {
  if (graph->largest == nullptr || graph->largest->work.bytes < bytes) {
    kept_buffer *buffer = calloc(1, sizeof *buffer);
    if (buffer == nullptr) return PARKA_NO_HOST_MEMORY;
    buffer->smaller = graph->largest;
    graph->largest = buffer;
    PARKA_TRY(parka_pool_take_work(graph->queue, bytes, &buffer->work));
  }
  *memory = graph->largest->work.memory;
  return PARKA_SUCCESS;
}

static void discard(parka_graph *graph) {
  if (graph->native != nullptr) graph->queue->place.backend->destroy_graph(graph->native);
  while (graph->largest != nullptr) {
    kept_buffer *buffer = graph->largest;
    graph->largest = buffer->smaller;
    parka_pool_give(graph->queue, buffer->work.memory);
    free(buffer);
  }
  while (graph->kept != nullptr) {
    parka_kept *block = graph->kept;
    graph->kept = block->next;
    free(block);
  }
  graph->queue->graphs--;
  free(graph);
}

static parka_status begin(parka_queue *queue) {
  PARKA_TRY(parka_check_not_recording(queue, "begin another graph"));
  parka_graph *graph = calloc(1, sizeof *graph);
  if (graph == nullptr) return PARKA_NO_HOST_MEMORY;
  graph->queue = queue;
  queue->graphs++;
  const parka_status status = queue->place.backend->begin_graph(queue);
  if (status == PARKA_SUCCESS)
    queue->recording = graph;
  else
    discard(graph);
  return status;
}

parka_status parka_graph_begin(parka_queue *queue) {
  parka_status status = parka_check_queue(queue);
  if (status == PARKA_SUCCESS) {
    pthread_mutex_lock(&queue->lock);
    status = begin(queue);
    pthread_mutex_unlock(&queue->lock);
  }
  return parka_report(__func__, nullptr, status);
}

static parka_status end(parka_queue *queue, parka_graph **ended) {
  parka_graph *graph = atomic_exchange(&queue->recording, nullptr);
  if (graph == nullptr)
    return parka_fail(PARKA_ERROR_STATE, "queue '%s' is not recording a graph", queue->name);
  const parka_status status = queue->place.backend->end_graph(queue, &graph->native);
  if (status == PARKA_SUCCESS)
    *ended = graph;
  else
    discard(graph);
  return status;
}

parka_graph *parka_graph_end(parka_queue *queue) {
  parka_graph *graph = nullptr;
  parka_status status = parka_check_queue(queue);
  if (status == PARKA_SUCCESS) {
    pthread_mutex_lock(&queue->lock);
    status = end(queue, &graph);
    pthread_mutex_unlock(&queue->lock);
  }
  parka_report(__func__, nullptr, status);
  return graph;
}

static parka_status replay(parka_graph *graph) {
  if (graph == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "the graph is NULL");
  parka_queue *queue = graph->queue;
  PARKA_TRY(parka_check_not_recording(queue, "replay"));
  PARKA_SUBMIT(status, queue,
               parka_added_host_work(queue, queue->place.backend->replay(queue, graph->native)),
               .kind = PARKA_ACTIVITY_GRAPH, .name = "graph");
  return status;
}

parka_status parka_graph_replay(parka_graph *graph) {
  return parka_report(__func__, nullptr, replay(graph));
}

parka_status parka_graph_destroy(parka_graph *graph) {
  if (graph == nullptr) return PARKA_SUCCESS;
  parka_status status = parka_check_queue(graph->queue);
  if (status == PARKA_SUCCESS) {
    status = parka_wait_to_destroy(graph->queue);
    discard(graph);
  }
  return parka_report(__func__, nullptr, status);
}
