/* Which buffers go to MPI through pinned host memory. */
#ifndef PARKA_MPI_STAGING_H
#define PARKA_MPI_STAGING_H

#include <parka/memory.h>

typedef enum parka_staging {
  PARKA_STAGE_DEVICE_MEMORY,
  PARKA_STAGE_EVERYTHING,
  PARKA_STAGE_NOTHING
} parka_staging;

/* From $PARKA_MPI_STAGING, or else from what MPI says that it can read. */
parka_status parka_choose_staging(const char *call, const parka_queue *queue,
                                  parka_staging *staging);

#endif
