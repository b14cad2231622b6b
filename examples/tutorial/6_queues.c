/* Queues: one queue copies the next piece of data while another works on the last. */
#include <parka/parka.h>
#include <stdio.h>

#include "6_queues.h"

enum { PIECES = 10, LENGTH = 10000 };

int main(void) {
  /* A GPU queue always runs beside its caller. `async` makes a host queue do so too. */
  const parka_queue_options options = {.async = true};
  parka_queue *loader = parka_queue_create_beside(parka_default_queue(), &options);
  parka_queue *worker = parka_queue_create_beside(parka_default_queue(), &options);

  /* A copy can overlap other work only if its host side is pinned. */
  const int64_t n = (int64_t)PIECES * LENGTH;
  double *data = parka_alloc_pinned(loader, "data", n, sizeof *data);
  for (int64_t i = 0; i < n; i++) data[i] = (double)(i + 1);

  double *copy = parka_alloc(loader, "copy", n, sizeof *copy);
  double *total = parka_alloc(worker, "total", LENGTH, sizeof *total);

  /* The worker waits for the copies so far, and neither the loader nor the host waits with it. */
  for (int64_t first = 0; first < n; first += LENGTH) {
    parka_copy_async(loader, &copy[first], &data[first], LENGTH * sizeof *data);
    parka_queue_wait_for(worker, loader);
    parka_parallel_for(worker, parka_range(0, LENGTH), add_up, &copy[first], total);
  }

  /* This is the host's first wait. */
  double sum = 0;
  parka_parallel_reduce(worker, parka_range(0, LENGTH), sum_all, &sum, total);
  printf("the sum is %.0f\n", sum);

  parka_free(loader, data);
  parka_free(worker, copy);
  parka_free(worker, total);
  parka_queue_destroy(loader);
  parka_queue_destroy(worker);
}
