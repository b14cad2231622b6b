// The hand-written form for NVIDIA GPUs: raw CUDA and CUB.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <curand_philox4x32_x.h>

#include "cuda_reduce.cuh"

namespace {

cudaGraphExec_t graph;

void reset() {
  if (graph != nullptr) check(cudaGraphExecDestroy(graph));
  graph = nullptr;
}

// A grid of one block posts its ticket, if it is given a mailbox.
template <class T, int cells>
__global__ void triad_kernel(int64_t count, const T *__restrict__ x, const T *__restrict__ y,
                             T *__restrict__ out, Mailbox *to, unsigned ticket) {
  const int64_t first = int64_t(blockIdx.x) * cells * block_threads + threadIdx.x;
  if (first + (cells - 1) * block_threads < count) {
    T values[cells];
#pragma unroll
    for (int k = 0; k < cells; k++)
      values[k] = x[first + k * block_threads] + 3 * y[first + k * block_threads];
#pragma unroll
    for (int k = 0; k < cells; k++) out[first + k * block_threads] = values[k];
  } else {
    for (int64_t i = first; i < count; i += block_threads) out[i] = x[i] + 3 * y[i];
  }
  if (to == nullptr) return;
  __syncthreads();
  if (threadIdx.x == 0) post(to, ticket);
}

template <class T, int cells>
void launch_triad(const bench_problem *p, int64_t first, int64_t count, Mailbox *to) {
  triad_kernel<T, cells><<<pieces(count, cells * block_threads), block_threads, 0, stream>>>(
      count, static_cast<const T *>(p->x) + first, static_cast<const T *>(p->y) + first,
      static_cast<T *>(p->out) + first, to, ++last_ticket);
}

template <class T, int cells> void triad(bench_problem *p, int) {
  const bool is_one_block = p->count <= cells * block_threads;
  launch_triad<T, cells>(p, 0, p->count, is_one_block ? mailbox : nullptr);
  is_one_block ? await_ticket() : finish();
}

void launch_rows(const bench_problem *p) {
  for (int64_t first = 0; first < p->count; first += p->extent[1])
    launch_triad<double, 1>(p, first, p->extent[1], nullptr);
}

void launches(bench_problem *p, int) {
  launch_rows(p);
  finish();
}

void replay(bench_problem *p, int) {
  if (graph == nullptr) {
    cudaGraph_t recorded;
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    launch_rows(p);
    check(cudaStreamEndCapture(stream, &recorded));
    check(cudaGraphInstantiateWithFlags(&graph, recorded, 0));
    check(cudaGraphDestroy(recorded));
  }
  check(cudaGraphLaunch(graph, stream));
  finish();
}

// Each thread marches through `depth` planes. Warps start on aligned cells.
template <int depth>
__global__ void stencil_kernel(int planes, int rows, int row, const double *__restrict__ x,
                               double *__restrict__ out) {
  const int k = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  const int first = 1 + blockIdx.z * depth;
  if (k < 1 || k >= row - 1 || j < 1 || j >= rows - 1) return;
  const int64_t plane = int64_t(rows) * row, at = first * plane + j * row + k;
  if (first + depth < planes) {
#pragma unroll
    for (int d = 0; d < depth; d++)
      out[at + d * plane] = bench_stencil_at(x + at + d * plane, plane, row);
  } else {
    for (int d = 0; first + d < planes - 1; d++)
      out[at + d * plane] = bench_stencil_at(x + at + d * plane, plane, row);
  }
}

template <int depth> void stencil(bench_problem *p, int width) {
  const int64_t *n = p->extent;
  const dim3 block(width, block_threads / width);
  const dim3 grid(pieces(n[2], block.x), pieces(n[1], block.y), pieces(n[0] - 2, depth));
  stencil_kernel<depth><<<grid, block, 0, stream>>>(int(n[0]), int(n[1]), int(n[2]),
                                                    static_cast<const double *>(p->x),
                                                    static_cast<double *>(p->out));
  finish();
}

template <int side>
__global__ void transpose_kernel(int64_t rows, int64_t columns, const double *__restrict__ x,
                                 double *__restrict__ out) {
  constexpr int step = block_threads / side;
  __shared__ double tile[side][side + 1];
  const int64_t top = int64_t(blockIdx.y) * side, left = int64_t(blockIdx.x) * side;
  const int lane = threadIdx.x % side, line = threadIdx.x / side;
#pragma unroll
  for (int k = 0; k < side; k += step)
    if (top + line + k < rows && left + lane < columns)
      tile[line + k][lane] = x[(top + line + k) * columns + left + lane];
  __syncthreads();
#pragma unroll
  for (int k = 0; k < side; k += step)
    if (left + line + k < columns && top + lane < rows)
      out[(left + line + k) * rows + top + lane] = tile[lane][line + k];
}

template <int side> void transpose(bench_problem *p, int) {
  const dim3 grid(pieces(p->extent[1], side), pieces(p->extent[0], side));
  transpose_kernel<side><<<grid, block_threads, 0, stream>>>(
      p->extent[0], p->extent[1], static_cast<const double *>(p->x), static_cast<double *>(p->out));
  finish();
}

__device__ double unit_interval(unsigned low, unsigned high) {
  return __hiloint2double(0x3FF00000 | high >> 12, low) - 1;
}

__global__ void random_kernel(unsigned pairs, unsigned seed, double2 *out) {
  for (unsigned i = blockIdx.x * block_threads + threadIdx.x; i < pairs;
       i += gridDim.x * block_threads) {
    const uint4 bits = curand_Philox4x32_10(make_uint4(i, 0, 0, 0), make_uint2(seed, 0));
    out[i] = make_double2(unit_interval(bits.x, bits.y), unit_interval(bits.z, bits.w));
  }
}

void randoms(bench_problem *p, int pairs_per_thread) {
  random_kernel<<<pieces(p->count / 2, block_threads * pairs_per_thread), block_threads, 0,
                  stream>>>(unsigned(p->count / 2), 1, static_cast<double2 *>(p->out));
  finish();
}

template <class T> void scan(bench_problem *p, int) {
  run_cub(p, [=](void *memory, size_t &bytes) {
    return cub::DeviceScan::ExclusiveSum(memory, bytes, static_cast<const T *>(p->x),
                                         static_cast<T *>(p->out), int(p->count), stream);
  });
}

void cub_histogram(bench_problem *p, int) {
  run_cub(p, [=](void *memory, size_t &bytes) {
    return cub::DeviceHistogram::HistogramEven(memory, bytes, static_cast<const double *>(p->x),
                                               static_cast<unsigned *>(p->out), BENCH_BINS + 1, 0.0,
                                               1.0, int(p->count), stream);
  });
}

__global__ void histogram_kernel(int64_t count, const double *__restrict__ x, unsigned *bins) {
  static_assert(block_threads == BENCH_BINS);
  __shared__ unsigned own[BENCH_BINS];
  own[threadIdx.x] = 0;
  __syncthreads();
  constexpr int loads = 4;
  const int64_t stride = gridDim.x * block_threads;
  for (int64_t i = blockIdx.x * block_threads + threadIdx.x; i < count; i += loads * stride) {
    double values[loads];
#pragma unroll
    for (int k = 0; k < loads; k++) values[k] = i + k * stride < count ? x[i + k * stride] : -1;
#pragma unroll
    for (int k = 0; k < loads; k++)
      if (values[k] >= 0) atomicAdd(&own[int(values[k] * int(BENCH_BINS))], 1);
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void histogram(bench_problem *p, int) {
  const unsigned blocks = std::min(pieces(p->count, block_threads * 4), processors * 8U);
  check(cudaMemsetAsync(p->out, 0, BENCH_BINS * sizeof(unsigned), stream));
  histogram_kernel<<<blocks, block_threads, 0, stream>>>(
      p->count, static_cast<const double *>(p->x), static_cast<unsigned *>(p->out));
  finish();
}

// Parka and Kokkos sort in place, so every form starts with a copy.
void sort(bench_problem *p, int) {
  check(cudaMemcpyAsync(p->work, p->x, p->count * sizeof(uint32_t), cudaMemcpyDefault, stream));
  run_cub(p, [=](void *memory, size_t &bytes) {
    return cub::DeviceRadixSort::SortKeys(memory, bytes, static_cast<const uint32_t *>(p->work),
                                          static_cast<uint32_t *>(p->out), int(p->count), 0, 32,
                                          stream);
  });
}

template <int lanes>
__global__ void spmv_kernel(int rows, const int32_t *__restrict__ row_start,
                            const int32_t *__restrict__ column, const double *__restrict__ matrix,
                            const double *__restrict__ x, double *__restrict__ out) {
  const int row = (blockIdx.x * block_threads + threadIdx.x) / lanes, lane = threadIdx.x % lanes;
  double product = 0;
  if (row < rows)
    for (int k = row_start[row] + lane, end = row_start[row + 1]; k < end; k += lanes)
      product += matrix[k] * x[column[k]];
  for (int distance = lanes / 2; distance > 0; distance /= 2)
    product += __shfl_xor_sync(~0U, product, distance);
  if (row < rows && lane == 0) out[row] = product;
}

template <int lanes> void spmv(bench_problem *p, int) {
  spmv_kernel<lanes><<<pieces(p->count * lanes, block_threads), block_threads, 0, stream>>>(
      int(p->count), p->row_start, p->column, p->matrix, static_cast<const double *>(p->x),
      static_cast<double *>(p->out));
  finish();
}

void allocate(bench_problem *p, int) {
  void *memory = nullptr;
  check(cudaMallocAsync(&memory, p->count, stream));
  p->result.index = memory != nullptr;
  check(cudaFreeAsync(memory, stream));
}

void download(bench_problem *p, int) {
  check(cudaMemcpyAsync(p->out, p->x, p->count * sizeof(double), cudaMemcpyDeviceToHost, stream));
  finish();
}

// Host threads empty one pinned stage while the device fills the other.
void staged_download(bench_problem *p, int threads) {
  const int64_t bytes = p->count * sizeof(double), piece = stage_bytes;
  for (int64_t at = 0, k = 0; at - piece < bytes; at += piece, k ^= 1) {
    if (at < bytes) {
      check(cudaMemcpyAsync(stages[k], static_cast<const char *>(p->x) + at,
                            std::min(piece, bytes - at), cudaMemcpyDeviceToHost, stream));
      check(cudaEventRecord(staged[k], stream));
    }
    if (at == 0) continue;
    check(cudaEventSynchronize(staged[k ^ 1]));
    bench_copy_in_parallel(static_cast<char *>(p->out) + at - piece, stages[k ^ 1],
                           std::min(piece, bytes - (at - piece)), threads);
  }
}

__global__ void churn_kernel(int64_t count, int steps, uint64_t *values) {
  const int64_t i = int64_t(blockIdx.x) * block_threads + threadIdx.x;
  if (i < count) values[i] = bench_churn(values[i], steps);
}

void pipeline(bench_problem *p, int) {
  const int64_t n = p->extent[1];
  for (int row = 0; row < p->extent[0]; row++) {
    const cudaStream_t own = extra_streams[row % p->parameter];
    uint64_t *work = static_cast<uint64_t *>(p->work) + row * n;
    check(cudaMemcpyAsync(work, static_cast<const uint64_t *>(p->x) + row * n, n * sizeof *work,
                          cudaMemcpyHostToDevice, own));
    churn_kernel<<<pieces(n, block_threads), block_threads, 0, own>>>(n, BENCH_PIPELINE_STEPS,
                                                                      work);
    check(cudaMemcpyAsync(static_cast<uint64_t *>(p->out) + row * n, work, n * sizeof *work,
                          cudaMemcpyDeviceToHost, own));
  }
  for (int k = 0; k < p->parameter; k++) check(cudaStreamSynchronize(extra_streams[k]));
}

// A name gives the blocks per processor, the threads per block and the loads in flight.
#define GRID(Reduction, operation, blocks, threads, loads)                                         \
  {operation, #blocks " x " #threads " x " #loads, reduce<Reduction, threads, loads>, blocks}
#define GRIDS(Reduction, operation)                                                                \
  GRID(Reduction, operation, 8, 256, 4), GRID(Reduction, operation, 4, 256, 8),                    \
      GRID(Reduction, operation, 32, 256, 8), GRID(Reduction, operation, 2, 1024, 4),              \
      GRID(Reduction, operation, 1, 1024, 8)

const bench_way ways[] = {
    {BENCH_TRIAD, "1 per thread", triad<double, 1>, 0},
    {BENCH_TRIAD, "4 per thread", triad<double, 4>, 0},
    {BENCH_TRIAD_F32, "2 per thread", triad<float, 2>, 0},
    {BENCH_TRIAD_F32, "4 per thread", triad<float, 4>, 0},
    {BENCH_LAUNCHES, "stream", launches, 0},
    {BENCH_GRAPH, "captured", replay, 0},
    {BENCH_STENCIL, "128 x 2 x 1", stencil<1>, 128},
    {BENCH_STENCIL, "64 x 4 x 4", stencil<4>, 64},
    {BENCH_STENCIL, "128 x 2 x 4", stencil<4>, 128},
    {BENCH_STENCIL, "256 x 1 x 4", stencil<4>, 256},
    {BENCH_STENCIL, "64 x 4 x 8", stencil<8>, 64},
    {BENCH_STENCIL, "128 x 2 x 8", stencil<8>, 128},
    {BENCH_STENCIL, "64 x 4 x 16", stencil<16>, 64},
    {BENCH_TRANSPOSE, "tiles of 32", transpose<32>, 0},
    {BENCH_TRANSPOSE, "tiles of 64", transpose<64>, 0},
    {BENCH_RANDOM, "1 pair per thread", randoms, 1},
    {BENCH_RANDOM, "4 pairs per thread", randoms, 4},
    {BENCH_RANDOM, "16 pairs per thread", randoms, 16},
    GRIDS(Sum<double>, BENCH_SUM),
    {BENCH_SUM, "CUB", cub_sum<double>, 0},
    GRIDS(Sum<float>, BENCH_SUM_F32),
    {BENCH_SUM_F32, "CUB", cub_sum<float>, 0},
    GRIDS(Sum<int32_t>, BENCH_SUM_I32),
    {BENCH_SUM_I32, "CUB", cub_sum<int32_t>, 0},
    GRIDS(Dot, BENCH_DOT),
    GRIDS(MinLocation, BENCH_MINLOC),
    GRIDS(Moments, BENCH_MOMENTS),
    GRIDS(Bilinear, BENCH_YAX),
    {BENCH_COLUMN_SUMS, "flat", column_sums, 0},
    {BENCH_SCAN_I64, "CUB", scan<int64_t>, 0},
    {BENCH_SCAN_I32, "CUB", scan<int32_t>, 0},
    {BENCH_SCAN, "CUB", scan<double>, 0},
    {BENCH_HISTOGRAM, "CUB", cub_histogram, 0},
    {BENCH_HISTOGRAM, "bins per block", histogram, 0},
    {BENCH_SORT_U32, "CUB", sort, 0},
    {BENCH_SPMV, "1 lane", spmv<1>, 0},
    {BENCH_SPMV, "2 lanes", spmv<2>, 0},
    {BENCH_SPMV, "4 lanes", spmv<4>, 0},
    {BENCH_SPMV, "8 lanes", spmv<8>, 0},
    {BENCH_ALLOCATE, "stream-ordered pool", allocate, 0},
    {BENCH_DOWNLOAD, "cudaMemcpy", download, 0},
    {BENCH_DOWNLOAD, "staged, 8 threads", staged_download, 8},
    {BENCH_DOWNLOAD, "staged, 16 threads", staged_download, 16},
    {BENCH_PIPELINE, "streams", pipeline, 0},
};

} // namespace

const bench_form bench_cuda = {"cuda", ways, BENCH_LENGTH(ways), start, reset};
