/* What every call of parka::mpi shares. `call` is the public name that errors carry. */
#ifndef PARKA_MPI_CALLS_H
#define PARKA_MPI_CALLS_H

#include <parka/mpi.h>

#include "runtime/error.h"

/* A communicator, and this process's place in it. */
typedef struct parka_mpi_group {
  const char *call;
  MPI_Comm comm;
  int rank, size;
} parka_mpi_group;

/* Fails unless MPI is running, and its thread level lets this thread call it. */
parka_status parka_mpi_check_thread(const char *call);

/* The same, and describes the communicator. */
parka_status parka_mpi_enter(const char *call, MPI_Comm comm, parka_mpi_group *group);

/* Raises an MPI error code, unless it is MPI_SUCCESS. */
parka_status parka_mpi_status(const char *call, int code);

/* Fails if the range is null, freed, or runs past its allocation. */
parka_status parka_mpi_check_range(const char *call, parka_queue *queue, const void *memory,
                                   size_t bytes);

/* Hands a message of any size to MPI, which must be able to reach its buffer. */
int parka_mpi_post(const parka_mpi_message *message, MPI_Comm comm, MPI_Request *request);

/* Waits for a posted message. Returns an MPI error code, and sets the bytes that moved. */
int parka_mpi_complete(const parka_mpi_message *message, MPI_Request *request, size_t *bytes);

#endif
