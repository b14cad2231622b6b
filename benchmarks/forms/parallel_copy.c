#include <string.h>

#include "problem.h"

void bench_copy_in_parallel(void *to, const void *from, int64_t bytes, int threads) {
#pragma omp parallel for num_threads(threads)
  for (int t = 0; t < threads; t++) {
    const int64_t first = bytes * t / threads, last = bytes * (t + 1) / threads;
    memcpy((char *)to + first, (const char *)from + first, (size_t)(last - first));
  }
}
