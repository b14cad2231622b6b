// Hand-written reductions: one kernel, whose last block writes to mapped memory.
#pragma once

#include <cmath>
#include <cstring>
#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>

#include "cuda_context.cuh"

namespace {

// A reduction has a Value, an identity, a join and a term for each index.
template <class T> struct Adds {
  using Value = T;
  __device__ static T identity() { return 0; }
  __device__ T operator()(T a, T b) const { return a + b; }
  static void report(T value, bench_result &result) { result.sum = double(value); }
};

template <class T> struct Sum : Adds<T> {
  const T *x;
  explicit Sum(const bench_problem *p) : x(static_cast<const T *>(p->x)) {}
  __device__ T term(int64_t i) const { return __ldg(x + i); }
};

struct Dot : Adds<double> {
  const double *x, *y;
  explicit Dot(const bench_problem *p)
      : x(static_cast<const double *>(p->x)), y(static_cast<const double *>(p->y)) {}
  __device__ double term(int64_t i) const { return __ldg(x + i) * __ldg(y + i); }
};

// y' A x as one flat sum over pairs of cells, in which each row is padded to a power of two.
struct Bilinear : Dot {
  const double2 *matrix;
  unsigned pairs, shift = 0;
  explicit Bilinear(const bench_problem *p)
      : Dot(p), matrix(reinterpret_cast<const double2 *>(p->matrix)),
        pairs(unsigned(p->extent[1] / 2)) {
    while (1U << shift < pairs) shift++;
  }
  __device__ double term(int64_t at) const {
    const unsigned i = unsigned(at) >> shift, j = unsigned(at) & ((1U << shift) - 1);
    const unsigned safe = min(j, pairs - 1);
    const double2 a = __ldcs(matrix + (i * pairs + safe));
    const double2 b = __ldg(reinterpret_cast<const double2 *>(x) + safe);
    return (j < pairs ? a.x * b.x + a.y * b.y : 0) * __ldg(y + i);
  }
};

struct MinLocation {
  struct Value {
    double min;
    int64_t index;
  };
  const double *x;
  explicit MinLocation(const bench_problem *p) : x(static_cast<const double *>(p->x)) {}
  __device__ static Value identity() { return {HUGE_VAL, INT64_MAX}; }
  __device__ Value operator()(Value a, Value b) const {
    return b.min < a.min || (b.min == a.min && b.index < a.index) ? b : a;
  }
  __device__ Value term(int64_t i) const { return {__ldg(x + i), i}; }
  static void report(Value value, bench_result &result) {
    result.min = value.min;
    result.index = value.index;
  }
};

struct Moments {
  struct Value {
    double sum, squares, min, max;
  };
  const double *x;
  explicit Moments(const bench_problem *p) : x(static_cast<const double *>(p->x)) {}
  __device__ static Value identity() { return {0, 0, HUGE_VAL, -HUGE_VAL}; }
  __device__ Value operator()(Value a, Value b) const {
    return {a.sum + b.sum, a.squares + b.squares, fmin(a.min, b.min), fmax(a.max, b.max)};
  }
  __device__ Value term(int64_t i) const {
    const double value = __ldg(x + i);
    return {value, value * value, value, value};
  }
  static void report(Value value, bench_result &result) {
    result = {value.sum, value.squares, value.min, value.max, 0, {}};
  }
};

// Joins every term that is `first` plus a multiple of `stride`, with several loads in flight.
template <int loads, class Reduction>
__device__ auto join_strided(const Reduction &reduction, int64_t first, int64_t stride,
                             int64_t count) {
  auto value = Reduction::identity();
  for (; first + (loads - 1) * stride < count; first += loads * stride) {
    typename Reduction::Value terms[loads];
#pragma unroll
    for (int k = 0; k < loads; k++) terms[k] = reduction.term(first + k * stride);
#pragma unroll
    for (int k = 0; k < loads; k++) value = reduction(value, terms[k]);
  }
  for (; first < count; first += stride) value = reduction(value, reduction.term(first));
  return value;
}

template <int threads, int loads, class Reduction, class Value>
__global__ void __launch_bounds__(threads)
    reduce_kernel(Reduction reduction, int64_t count, Value *block_values, unsigned *arrived,
                  Mailbox *to, unsigned ticket) {
  using Block = cub::BlockReduce<Value, threads>;
  __shared__ typename Block::TempStorage storage;
  Value value = join_strided<loads>(reduction, int64_t(blockIdx.x) * threads + threadIdx.x,
                                    int64_t(gridDim.x) * threads, count);
  value = Block(storage).Reduce(value, reduction);
  if (gridDim.x > 1) {
    bool is_last = false;
    if (threadIdx.x == 0) {
      block_values[blockIdx.x] = value;
      __threadfence();
      is_last = atomicInc(arrived, gridDim.x - 1) == gridDim.x - 1;
      __threadfence();
    }
    if (!__syncthreads_or(is_last)) return;
    value = Reduction::identity();
    for (unsigned b = threadIdx.x; b < gridDim.x; b += threads)
      value = reduction(value, block_values[b]);
    value = Block(storage).Reduce(value, reduction);
  }
  if (threadIdx.x > 0) return;
  *reinterpret_cast<Value *>(&to->result) = value;
  post(to, ticket);
}

template <class Reduction> int64_t term_count(const bench_problem *p, const Reduction &) {
  return p->count;
}

int64_t term_count(const bench_problem *p, const Bilinear &form) {
  return p->extent[0] << form.shift;
}

template <class Reduction, int threads, int loads>
void reduce(bench_problem *p, int blocks_per_processor) {
  using Value = typename Reduction::Value;
  const Reduction reduction(p);
  const int64_t count = term_count(p, reduction);
  const unsigned blocks =
      std::min(pieces(count, threads * loads), unsigned(processors * blocks_per_processor));
  reduce_kernel<threads, loads><<<blocks, threads, 0, stream>>>(
      reduction, count, reinterpret_cast<Value *>(partials), arrivals, mailbox, ++last_ticket);
  await_ticket();
  Value value;
  std::memcpy(&value, &mailbox->result, sizeof value);
  Reduction::report(value, p->result);
}

template <class T> void cub_sum(bench_problem *p, int) {
  T *total = reinterpret_cast<T *>(&mailbox->result);
  run_cub(p, [=](void *memory, size_t &bytes) {
    return cub::DeviceReduce::Sum(memory, bytes, static_cast<const T *>(p->x), total, int(p->count),
                                  stream);
  });
  p->result.sum = double(*total);
}

// The stride is a multiple of the row, so a thread stays in one column.
__global__ void column_sums_kernel(Sum<double> cells, int64_t count, double *sums) {
  __shared__ double values[block_threads];
  values[threadIdx.x] = join_strided<8>(cells, int64_t(blockIdx.x) * block_threads + threadIdx.x,
                                        int64_t(gridDim.x) * block_threads, count);
  __syncthreads();
  if (threadIdx.x >= BENCH_COLUMNS) return;
  double sum = 0;
  for (unsigned k = threadIdx.x; k < block_threads; k += BENCH_COLUMNS) sum += values[k];
  atomicAdd(sums + threadIdx.x, sum);
}

void column_sums(bench_problem *p, int) {
  const size_t bytes = sizeof p->result.columns;
  double *sums = reinterpret_cast<double *>(partials);
  const unsigned blocks = std::min(pieces(p->count, block_threads * 8), processors * 4U);
  check(cudaMemsetAsync(sums, 0, bytes, stream));
  column_sums_kernel<<<blocks, block_threads, 0, stream>>>(Sum<double>(p), p->count, sums);
  check(cudaMemcpyAsync(mailbox->result.columns, sums, bytes, cudaMemcpyDeviceToHost, stream));
  finish();
  std::memcpy(p->result.columns, mailbox->result.columns, bytes);
}

} // namespace
