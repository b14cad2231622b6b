/* Graphs: the tasks that a stream captured, copied for each launch. */
#include <stdlib.h>

#include "internal.h"

static hipGraph_t new_graph(int device) {
  hipGraph_t graph = allocate_zeros(sizeof *graph);
  graph->device = device;
  live_objects++;
  return graph;
}

static void delete_graph(hipGraph_t graph) {
  while (graph->tasks.first != nullptr) {
    task *item = graph->tasks.first;
    graph->tasks.first = item->next;
    free(item);
  }
  free(graph);
  live_objects--;
}

static task *copy_of(const task *item) { return new_task(item->run, item->data, item->bytes); }

hipError_t hipStreamBeginCapture(hipStream_t stream, [[maybe_unused]] hipStreamCaptureMode mode) {
  RETURN_ON_ERROR(enter(__func__));
  REQUIRE(stream != nullptr, hipErrorStreamCaptureUnsupported);
  REQUIRE(stream->capture == nullptr, hipErrorIllegalState);
  stream->capture = new_graph(stream->device);
  return hipSuccess;
}

/* The capture ends even if the call fails. */
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph) {
  const hipError_t error = enter(__func__);
  REQUIRE(stream != nullptr && stream->capture != nullptr, hipErrorIllegalState);
  if (error != hipSuccess) delete_graph(stream->capture);
  *graph = error == hipSuccess ? stream->capture : nullptr;
  stream->capture = nullptr;
  return remember(error);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        [[maybe_unused]] unsigned long long flags) {
  RETURN_ON_ERROR(enter(__func__));
  REQUIRE(graph != nullptr, hipErrorInvalidValue);
  *executable = new_graph(graph->device);
  for (const task *item = graph->tasks.first; item != nullptr; item = item->next)
    append(&(*executable)->tasks, copy_of(item));
  return hipSuccess;
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  REQUIRE(executable != nullptr && executable->device == stream->device, hipErrorInvalidValue);
  for (const task *item = executable->tasks.first; item != nullptr; item = item->next)
    submit(stream, copy_of(item));
  return hipSuccess;
}

static hipError_t destroy(const char *call, hipGraph_t graph) {
  const hipError_t error = enter(call);
  REQUIRE(graph != nullptr, hipErrorInvalidValue);
  delete_graph(graph);
  return remember(error);
}

hipError_t hipGraphDestroy(hipGraph_t graph) { return destroy(__func__, graph); }

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) { return destroy(__func__, executable); }
