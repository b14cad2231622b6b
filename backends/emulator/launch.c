/* Kernel launches: their limits, and the order of their blocks. */
#include <string.h>

#include "internal.h"

enum { PARAMETER_ALIGNMENT = 64 };

typedef struct launch {
  const emulator_kernel *kernel;
  unsigned blocks, threads;
  size_t shared_bytes;
  alignas(PARAMETER_ALIGNMENT) char parameters[MAX_PARAMETER_BYTES + PARAMETER_ALIGNMENT];
} launch;

static size_t second_offset(const emulator_kernel *kernel) {
  return round_up(kernel->parameter_bytes[0], PARAMETER_ALIGNMENT);
}

static bool are_coprime(uint64_t a, uint64_t b) {
  while (b != 0) {
    const uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a == 1;
}

static void *help(void *work) {
  run_blocks(work);
  return nullptr;
}

/* Two blocks run at a time, so blocks do race and do have to wait for each other. */
static void run_launch(void *data, int device) {
  static atomic_ullong launches;
  char *parameters = (char *)data + offsetof(launch, parameters);
  launch job;
  memcpy(&job, data, offsetof(launch, parameters));
  uint64_t random = (seed << 32) + launches++;
  grid work = {.kernel = job.kernel,
               .parameters = {parameters, parameters + second_offset(job.kernel)},
               .device = device,
               .blocks = job.blocks,
               .threads = job.threads,
               .shared_bytes = job.shared_bytes,
               .offset = next_random(&random) >> 32};
  do work.stride = next_random(&random) % job.blocks;
  while (!are_coprime(work.stride, job.blocks));

  pthread_t helper;
  const bool is_helped = job.blocks > 1 && pthread_create(&helper, nullptr, help, &work) == 0;
  run_blocks(&work);
  if (is_helped) pthread_join(helper, nullptr);
}

hipError_t hipLaunchKernel(const void *entry, dim3 grid_size, dim3 block_size, void **parameters,
                           size_t shared_bytes, hipStream_t stream) {
  const emulator_kernel *kernel = entry;
  const size_t *bytes = kernel->parameter_bytes;
  RETURN_ON_ERROR(enter(__func__));
  RETURN_ON_ERROR(resolve(&stream));
  REQUIRE(stream->device == current_device, hipErrorInvalidHandle);
  /* Parka's grids have one dimension, and so have the emulator's. */
  REQUIRE(grid_size.y == 1 && grid_size.z == 1 && block_size.y == 1 && block_size.z == 1,
          hipErrorInvalidConfiguration);
  const uint64_t threads = (uint64_t)grid_size.x * block_size.x;
  REQUIRE(threads > 0 && threads <= UINT32_MAX && block_size.x <= (unsigned)kernel->max_threads,
          hipErrorInvalidConfiguration);
  REQUIRE(shared_bytes <= SHARED_BYTES - STATIC_SHARED_BYTES, hipErrorInvalidValue);
  REQUIRE(bytes[0] + bytes[1] <= MAX_PARAMETER_BYTES, hipErrorInvalidValue);

  launch job = {kernel, grid_size.x, block_size.x, shared_bytes, {0}};
  memcpy(job.parameters, parameters[0], bytes[0]);
  memcpy(job.parameters + second_offset(kernel), parameters[1], bytes[1]);
  submit(stream, new_task(run_launch, &job,
                          offsetof(launch, parameters) + second_offset(kernel) + bytes[1]));
  return hipSuccess;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *entry) {
  const emulator_kernel *kernel = entry;
  RETURN_ON_ERROR(enter(__func__));
  *attributes = (hipFuncAttributes){STATIC_SHARED_BYTES, kernel->max_threads};
  return hipSuccess;
}

/* On AMD's cards a kernel need not opt in to more shared memory. */
hipError_t hipFuncSetAttribute(const void *, [[maybe_unused]] hipFuncAttribute attribute,
                               int value) {
  RETURN_ON_ERROR(enter(__func__));
  REQUIRE(value <= SHARED_BYTES - STATIC_SHARED_BYTES, hipErrorInvalidValue);
  return hipSuccess;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *, int threads,
                                                        size_t shared_bytes) {
  RETURN_ON_ERROR(enter(__func__));
  REQUIRE(threads > 0, hipErrorInvalidValue);
  const size_t by_threads =
      THREADS_PER_PROCESSOR / round_up((size_t)threads, (size_t)emulator_wave);
  const size_t by_memory = SHARED_BYTES / (STATIC_SHARED_BYTES + shared_bytes);
  *blocks = (int)(by_threads < by_memory ? by_threads : by_memory);
  return hipSuccess;
}
