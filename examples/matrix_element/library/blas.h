/* The one place that calls a vendor: the matrix product of OpenBLAS, cuBLAS or hipBLAS. */
#ifndef ME_BLAS_H
#define ME_BLAS_H

#include <parka/queue.h>

typedef struct me_blas {
  parka_queue *queue;
  void *library, *handle;
} me_blas;

/* product = amplitudes x square, in column-major order. The first two are `length` by `size`, with
 * columns `stride` apart. */
typedef struct me_product {
  bool single; /* floats, not doubles */
  int length, size, stride;
  const void *amplitudes, *square;
  void *product;
} me_product;

parka_status me_blas_open(me_blas *blas, parka_queue *queue);

/* A zeroed me_blas is allowed. */
void me_blas_close(me_blas *blas);

/* Runs in the order of the queue. */
parka_status me_blas_multiply(const me_blas *blas, me_product p);

#endif
