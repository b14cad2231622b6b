// Hand-written CUDA: a graph for each batch, and dot products that end in one atomic addition for
// each block. That is the quickest way, though its bits do not repeat.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cub/block/block_reduce.cuh>

#include "peer.h"
#include "row_product.hpp"

namespace {

constexpr int block = 256;

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

__device__ int first_row() { return blockIdx.x * block + threadIdx.x; }

__device__ void add_to(double *total, double part) {
  using Reduce = cub::BlockReduce<double, block>;
  __shared__ Reduce::TempStorage storage;
  const double sum = Reduce(storage).Sum(part);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

__global__ void start(int n, const double *b, double *r, double *p, double *rr) {
  double part = 0;
  for (int i = first_row(); i < n; i += gridDim.x * block) {
    r[i] = p[i] = b[i];
    part += b[i] * b[i];
  }
  add_to(rr, part);
}

template <int ahead>
__global__ void __launch_bounds__(block, ahead > 1 ? 5 : 8)
    multiply_by_row(linear_system a, const double *__restrict__ p, double *__restrict__ ap,
                    double *pap, double *rr) {
  if (first_row() == 0) *rr = 0;
  double part = 0;
  for (int i = first_row(); i < a.rows; i += gridDim.x * block) {
    const double sum = row_product<ahead>(a, i, p);
    ap[i] = sum;
    part += p[i] * sum;
  }
  add_to(pap, part);
}

// A block reads the entries of its rows in order, and passes the products through shared memory.
__global__ void multiply_staged(linear_system a, const double *__restrict__ p,
                                double *__restrict__ ap, double *pap, double *rr) {
  constexpr int longest_row = 7;
  __shared__ double products[block * longest_row];
  if (first_row() == 0) *rr = 0;
  const int n = static_cast<int>(a.rows);
  double part = 0;
  for (int first = blockIdx.x * block; first < n; first += gridDim.x * block) {
    const int i = first + threadIdx.x;
    const int64_t base = a.start[first];
    const int count = static_cast<int>(a.start[min(first + block, n)] - base);
    const int begin = static_cast<int>(a.start[min(i, n)] - base);
    const int end = static_cast<int>(a.start[min(i + 1, n)] - base);
#pragma unroll
    for (int step = 0; step < longest_row; step++) {
      const int k = step * block + threadIdx.x;
      if (k < count) products[k] = __ldcs(&a.values[base + k]) * p[__ldcs(&a.columns[base + k])];
    }
    __syncthreads();
    if (i < n) {
      double sum = 0;
      for (int k = begin; k < end; k++) sum += products[k];
      ap[i] = sum;
      part += p[i] * sum;
    }
    __syncthreads();
  }
  add_to(pap, part);
}

__global__ void update_residual(int n, const double *old_rr, const double *pap,
                                const double *__restrict__ ap, double *__restrict__ r, double *rr) {
  const double alpha = *old_rr / *pap;
  double part = 0;
#pragma unroll 4
  for (int i = first_row(); i < n; i += gridDim.x * block) {
    r[i] -= alpha * ap[i];
    part += r[i] * r[i];
  }
  add_to(rr, part);
}

__global__ void advance(int n, const double *old_rr, const double *rr, const double *pap,
                        double *next_pap, const double *__restrict__ r, double *__restrict__ x,
                        double *__restrict__ p) {
  const int i = first_row();
  if (i >= n) return;
  const double solution = x[i], direction = p[i], residual = r[i];
  x[i] = solution + *old_rr / *pap * direction;
  p[i] = residual + *rr / *old_rr * direction;
  if (i == 0) *next_pap = 0;
}

template <class Kernel> int resident_blocks(Kernel kernel) {
  int device, processors, each;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, block, 0));
  return processors * each;
}

template <class Multiply> void solve(const linear_system &a, Multiply multiply) {
  const int n = static_cast<int>(a.rows), blocks = (n + block - 1) / block;
  const int multiply_blocks = std::min(blocks, resident_blocks(multiply));
  const int update_blocks = std::min(blocks, resident_blocks(update_residual));
  double *r, *p, *ap, *rr, *history;
  for (double **vector : {&r, &p, &ap}) check(cudaMalloc(vector, n * sizeof(double)));
  check(cudaMalloc(&rr, 2 * PEER_BATCH * sizeof(double)));
  check(cudaMallocHost(&history, PEER_BATCH * sizeof(double)));
  double *pap = rr + PEER_BATCH;

  cudaStream_t stream;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  check(cudaMemsetAsync(rr, 0, 2 * PEER_BATCH * sizeof(double), stream));
  start<<<update_blocks, block, 0, stream>>>(n, a.b, r, p, &rr[PEER_BATCH - 1]);

  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
  for (int k = 0; k < PEER_BATCH; k++) {
    const double *old_rr = &rr[(k + PEER_BATCH - 1) % PEER_BATCH];
    multiply<<<multiply_blocks, block, 0, stream>>>(a, p, ap, &pap[k], &rr[k]);
    update_residual<<<update_blocks, block, 0, stream>>>(n, old_rr, &pap[k], ap, r, &rr[k]);
    advance<<<blocks, block, 0, stream>>>(n, old_rr, &rr[k], &pap[k], &pap[(k + 1) % PEER_BATCH], r,
                                          a.x, p);
  }
  check(cudaMemcpyAsync(history, rr, PEER_BATCH * sizeof(double), cudaMemcpyDeviceToHost, stream));
  cudaGraph_t graph;
  cudaGraphExec_t batch;
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiateWithFlags(&batch, graph, 0));

  do {
    check(cudaGraphLaunch(batch, stream));
    check(cudaStreamSynchronize(stream));
  } while (peer_continues(history));

  check(cudaGraphExecDestroy(batch));
  check(cudaGraphDestroy(graph));
  check(cudaStreamDestroy(stream));
  check(cudaFreeHost(history));
  for (double *array : {r, p, ap, rr}) check(cudaFree(array));
}

} // namespace

void cuda_thread_per_row(const linear_system *system) { solve(*system, multiply_by_row<1>); }

void cuda_loads_ahead(const linear_system *system) { solve(*system, multiply_by_row<7>); }

void cuda_staged_rows(const linear_system *system) { solve(*system, multiply_staged); }
