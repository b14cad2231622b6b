#include "staging.h"

#include <stdlib.h>
#include <strings.h>

/* Extensions of Open MPI and MPICH. Each is null where the library lacks it. */
__attribute__((weak)) int MPIX_Query_cuda_support(void);
__attribute__((weak)) int MPIX_Query_rocm_support(void);
__attribute__((weak)) int MPIX_Query_hip_support(void);

static bool says_yes(int (*query)(void)) { return query != nullptr && query() != 0; }

static bool mpi_reads(parka_space space) {
  /* A GPU-aware MPI works on the thread's current device, which is sure to be the queue's only
   * when the process sees no other. */
  if (!parka_space_is_gpu(space) || parka_device_count(space) != 1) return false;
  if (space == PARKA_CUDA) return says_yes(MPIX_Query_cuda_support);
  return says_yes(MPIX_Query_rocm_support) || says_yes(MPIX_Query_hip_support);
}

parka_status parka_choose_staging(const char *call, const parka_queue *queue,
                                  parka_staging *staging) {
  const char *text = getenv("PARKA_MPI_STAGING");
  if (text == nullptr || text[0] == '\0' || strcasecmp(text, "auto") == 0)
    *staging =
        mpi_reads(parka_queue_space(queue)) ? PARKA_STAGE_NOTHING : PARKA_STAGE_DEVICE_MEMORY;
  else if (strcasecmp(text, "always") == 0)
    *staging = PARKA_STAGE_EVERYTHING;
  else if (strcasecmp(text, "never") == 0)
    *staging = PARKA_STAGE_NOTHING;
  else
    return parka_raise(
        call, PARKA_ERROR_ARGUMENT,
        "PARKA_MPI_STAGING is '%.100s', and the valid values are auto, always, never", text);
  return PARKA_SUCCESS;
}
