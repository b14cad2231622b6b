/* Queues and events: one queue copies the next piece of data while another works on the last. */
#include <parka/parka.h>
#include <stdio.h>

#include "6_queues.h"

enum { PIECES = 10, LENGTH = 10000 };

int main(void) {
  /* A GPU queue always runs beside its caller. `async` makes a host queue do so too. */
  const parka_queue_options options = {.async = true};
  parka_queue *loader = parka_queue_create(PARKA_DEFAULT_SPACE, PARKA_DEFAULT_DEVICE, &options);
  parka_queue *worker = parka_queue_create(PARKA_DEFAULT_SPACE, PARKA_DEFAULT_DEVICE, &options);

  /* A copy can overlap other work only if its host side is pinned. */
  const int64_t n = (int64_t)PIECES * LENGTH;
  double *data = parka_alloc_pinned(loader, "data", n, sizeof *data);
  for (int64_t i = 0; i < n; i++) data[i] = (double)(i + 1);

  double *copy = parka_alloc(loader, "copy", n, sizeof *copy);
  double *total = parka_alloc(worker, "total", LENGTH, sizeof *total);

  /* A wait keeps the point that the event had then, so one event serves for all pieces. */
  parka_event *loaded = parka_event_create();
  for (int64_t first = 0; first < n; first += LENGTH) {
    parka_copy_async(loader, &copy[first], &data[first], LENGTH * sizeof *data);
    parka_event_record(loader, loaded);
    parka_queue_wait_event(worker, loaded);
    parka_parallel_for(worker, parka_range(0, LENGTH), add_up, &copy[first], total);
  }

  /* This is the host's first wait. */
  double sum = 0;
  parka_parallel_reduce(worker, parka_range(0, LENGTH), sum_all, &sum, total);
  printf("the sum is %.0f\n", sum);

  parka_event_destroy(loaded);
  parka_free(loader, data);
  parka_free(worker, copy);
  parka_free(worker, total);
  parka_queue_destroy(loader);
  parka_queue_destroy(worker);
}
