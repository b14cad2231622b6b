/* Faults that need a real NVIDIA card. */
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

#include "sm_75_kernels.h"
#include "test.h"

TEST_ON(1 << PARKA_CUDA, code_for_another_architecture_is_an_error_that_names_the_fix) {
  parka_device_info card;
  parka_describe_device(PARKA_CUDA, parka_queue_device(q), &card);
  int *cell = test_alloc(q, 1, sizeof *cell);
  const bool fits = strcmp(card.architecture, "sm_75") == 0;
  char option[128];
  (void)snprintf(option, sizeof option, "-DCMAKE_CUDA_ARCHITECTURES=%s",
                 card.architecture + strlen("sm_"));
  if (fits)
    parka_parallel_for(q, parka_range(0, 1), built_for_sm_75, cell);
  else
    EXPECT_ERROR(PARKA_ERROR_ARCHITECTURE,
                 parka_parallel_for(q, parka_range(0, 1), built_for_sm_75, cell), "built_for_sm_75",
                 card.architecture, option);
  EXPECT_INT(*(int *)test_download(q, cell, sizeof *cell), fits);
}

TEST_ON(1 << PARKA_CUDA, mpi_can_share_default_allocations) {
  EXPECT_INT(cudaSetDevice(parka_queue_device(q)), cudaSuccess);
  const int64_t sizes[] = {1, 1 << 20, 1 << 26};
  /* Each size comes first from CUDA, and then from the cache. */
  for (size_t k = 0; k < 2 * sizeof sizes / sizeof *sizes; k++) {
    void *memory = parka_alloc(q, "halo", sizes[k / 2], 1);
    cudaIpcMemHandle_t handle;
    EXPECT_INT(cudaIpcGetMemHandle(&handle, memory), cudaSuccess);
    parka_free(q, memory);
  }
}
