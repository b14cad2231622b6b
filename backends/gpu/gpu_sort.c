/* Sorting and compaction on a GPU queue. */
#include "gpu_sort.h"

#include "gpu_backend.h"

parka_status gpu_sort(parka_queue *queue, parka_sort_job *job) {
  GPU_ON_DEVICE(status, queue->place.device,
                gpu_status("the sort", gpu_library_sort(job, queue->native)));
  return status;
}

parka_status gpu_compact(parka_queue *queue, parka_compact_job *job) {
  GPU_ON_DEVICE(status, queue->place.device,
                gpu_status("the compaction", gpu_library_compact(job, queue->native)));
  return status;
}
