#include "runtime/marker.h"

#include <stdlib.h>

parka_status parka_mark(parka_queue *queue, parka_marker **made) {
  parka_marker *marker = calloc(1, sizeof *marker);
  if (marker == nullptr) return PARKA_NO_HOST_MEMORY;
  marker->backend = queue->place.backend;
  marker->device = queue->place.device;
  marker->queue_id = queue->id;
  marker->references = 1;
  const parka_status status = marker->backend->mark(queue, marker);
  marker->stamp = ++queue->stamp;
  if (status == PARKA_SUCCESS)
    *made = marker;
  else
    parka_release_marker(marker);
  return status;
}

parka_marker *parka_retain_marker(parka_marker *marker) {
  if (marker != nullptr) marker->references++;
  return marker;
}

void parka_release_marker(parka_marker *marker) {
  if (marker == nullptr || --marker->references > 0) return;
  if (marker->native != nullptr) marker->backend->destroy_marker(marker);
  free(marker);
}
