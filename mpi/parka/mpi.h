/* Reductions and messages between MPI ranks, for memory of any space. Link parka::mpi.
 *
 * The program starts and ends MPI itself. Parka calls MPI only on the calling thread and within
 * these calls, so MPI_THREAD_FUNNELED is enough. Each call first waits for its own queue, and for
 * no other. */
#ifndef PARKA_MPI_H
#define PARKA_MPI_H

#include <mpi.h>
#include <parka/exact_accumulator.h>
#include <parka/parka.h>
#include <parka/reducers.h>

PARKA_BEGIN_C

/* This rank's part of [begin, end). Parts are in rank order, and differ in length by at most 1. */
PARKA_API parka_range_policy parka_mpi_range(MPI_Comm comm, int64_t begin, int64_t end);

/* Joins `values[k]` of all ranks for each k below `count`, in place. `values` is a `reducer *` to
 * host or device memory. The order of joins depends only on the number of ranks, so every rank and
 * every run gets the same bits. Collective, and returns a parka_status. */
#define parka_mpi_reduce(queue, comm, reducer, values, count)                                      \
  __extension__({                                                                                  \
    PARKA_PRAGMA(GCC diagnostic push)                                                              \
    PARKA_IMPL_STRICT_ARGUMENTS                                                                    \
    reducer *const parka_values = (values);                                                        \
    PARKA_PRAGMA(GCC diagnostic pop)                                                               \
    parka_impl_mpi_reduce(queue, comm, parka_values, count, sizeof(reducer),                       \
                          PARKA_IMPL_PASTE(parka_join_, reducer));                                 \
  })

/* Sets `sums[k]` to the correctly rounded sum of `parts[k]` of all ranks, which is the same however
 * the addends are dealt to ranks. A parka_exact_partial_f64 reduction gives a part. Both arrays may
 * be host or device memory. Collective. */
PARKA_API parka_status parka_mpi_exact_sum(parka_queue *queue, MPI_Comm comm,
                                           const parka_exact_accumulator *parts, double *sums,
                                           int64_t count);

/* One send or receive, of host or device memory. Both ends give the same tag and size. The peer may
 * be MPI_PROC_NULL, which moves nothing. */
typedef struct parka_mpi_message {
  bool is_receive;
  void *buffer;
  size_t bytes;
  int peer, tag;
} parka_mpi_message;

static inline PARKA_UNUSED parka_mpi_message parka_mpi_send(const void *buffer, size_t bytes,
                                                            int to, int tag) {
  const parka_mpi_message message = {false, (void *)buffer, bytes, to, tag};
  return message;
}

static inline PARKA_UNUSED parka_mpi_message parka_mpi_receive(void *buffer, size_t bytes, int from,
                                                               int tag) {
  const parka_mpi_message message = {true, buffer, bytes, from, tag};
  return message;
}

/* Moves all the messages at once, so their order cannot deadlock. Sends see the queue's earlier
 * work, and its later work sees what was received. Other queues, and the host, must wait for the
 * queue before they read that. */
PARKA_API parka_status parka_mpi_exchange(parka_queue *queue, MPI_Comm comm,
                                          const parka_mpi_message *messages, int count);

typedef struct parka_mpi_request parka_mpi_request;

/* The same in two halves, between which nothing may write the send buffers or use the receive
 * buffers. parka_mpi_start hands every message to MPI and waits for no other rank. It copies the
 * list, and returns NULL after an error. */
PARKA_API parka_mpi_request *parka_mpi_start(parka_queue *queue, MPI_Comm comm,
                                             const parka_mpi_message *messages, int count);

/* Waits for the messages, and destroys the request even if they failed. */
PARKA_API parka_status parka_mpi_finish(parka_mpi_request *request);

PARKA_API parka_status parka_impl_mpi_reduce(parka_queue *queue, MPI_Comm comm, void *values,
                                             int64_t count, size_t value_bytes,
                                             void (*join)(void *, const void *));

PARKA_END_C

#endif
