#include "startup.h"

__global__ void number(int *cells) { cells[threadIdx.x] = threadIdx.x; }

int main() {
  const double start = bench_now();
  int *cells = nullptr;
  cudaMalloc(&cells, STARTUP_CELLS * sizeof *cells);
  number<<<1, STARTUP_CELLS>>>(cells);
  cudaDeviceSynchronize();
  const double finish = bench_now();
  int last = 0;
  cudaMemcpy(&last, cells + STARTUP_CELLS - 1, sizeof last, cudaMemcpyDeviceToHost);
  return report_startup(start, finish, last);
}
