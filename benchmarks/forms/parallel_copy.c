#include <string.h>

#include "problem.h"

enum { THREADS = 8 };

void bench_copy_in_parallel(void *to, const void *from, int64_t bytes) {
#pragma omp parallel for num_threads(THREADS)
  for (int t = 0; t < THREADS; t++) {
    const int64_t first = bytes * t / THREADS, last = bytes * (t + 1) / THREADS;
    memcpy((char *)to + first, (const char *)from + first, (size_t)(last - first));
  }
}
