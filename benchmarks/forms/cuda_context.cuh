// What the hand-written CUDA ways share.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "problem.h"

namespace {

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "hand-written CUDA: %s\n", cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

// Mapped host memory, where a kernel leaves its result and then its ticket.
struct Mailbox {
  bench_result result;
  unsigned ticket;
};

constexpr int block_threads = 256;
constexpr int most_blocks_per_processor = 32;
constexpr size_t stage_bytes = 16 << 20;

cudaStream_t stream, extra_streams[BENCH_MAX_QUEUES];
int processors;
Mailbox *mailbox;
unsigned last_ticket;
bench_result *partials;
unsigned *arrivals;
char *stages[2];
cudaEvent_t staged[2];

void start(int device, int) {
  check(cudaSetDevice(device));
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (cudaStream_t &extra : extra_streams)
    check(cudaStreamCreateWithFlags(&extra, cudaStreamNonBlocking));
  check(cudaHostAlloc(&mailbox, sizeof *mailbox, cudaHostAllocMapped));
  mailbox->ticket = 0;
  check(cudaMalloc(&partials, sizeof *partials * processors * most_blocks_per_processor));
  check(cudaMalloc(&arrivals, sizeof *arrivals));
  check(cudaMemsetAsync(arrivals, 0, sizeof *arrivals, stream));
  for (int k = 0; k < 2; k++) {
    check(cudaMallocHost(&stages[k], stage_bytes));
    check(cudaEventCreateWithFlags(&staged[k], cudaEventDisableTiming));
  }
  cudaMemPool_t pool;
  uint64_t keep_all = UINT64_MAX;
  check(cudaDeviceGetDefaultMemPool(&pool, device));
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));
}

unsigned pieces(int64_t count, int64_t each) { return unsigned((count + each - 1) / each); }

void finish() {
  check(cudaGetLastError());
  check(cudaStreamSynchronize(stream));
}

__device__ void post(Mailbox *to, unsigned ticket) {
  __threadfence_system();
  *static_cast<volatile unsigned *>(&to->ticket) = ticket;
}

// Spins until the latest ticket is posted. A kernel that faults never posts.
void await_ticket() {
  check(cudaGetLastError());
  for (int64_t looks = 1; *static_cast<volatile unsigned *>(&mailbox->ticket) != last_ticket;
       looks++)
    if (looks % (1 << 26) == 0) finish();
  std::atomic_thread_fence(std::memory_order_acquire);
}

// Calls a CUB algorithm with enough temporary memory, which is kept for the next.
template <class Algorithm> void run_cub(const bench_problem *p, Algorithm algorithm) {
  static void *memory;
  static size_t bytes;
  static int64_t sized_for = -1;
  if (sized_for != p->count) {
    check(cudaFree(memory));
    check(algorithm(nullptr, bytes));
    check(cudaMalloc(&memory, bytes));
    sized_for = p->count;
  }
  check(algorithm(memory, bytes));
  finish();
}

} // namespace
