/* Failed checks on a GPU. */
#ifndef PARKA_GPU_CHECK_H
#define PARKA_GPU_CHECK_H

#include <parka/gpu/plan.h>

struct parka_impl_check_context {
  parka_impl_failure *failure;
  const char *kernel;
};

/* Shared memory carries the context to helpers of any depth, which then need no parameter. */
PARKA_INLINE parka_impl_check_context &parka_impl_context() {
  __shared__ parka_impl_check_context context;
  return context;
}

/* Always true, but the compiler cannot know that. So it cannot move a load of read-only data to
 * before the wait for the previous kernel, which may still be writing it. */
PARKA_INLINE bool parka_impl_start_block(const parka_impl_gpu_plan &plan) {
  if (threadIdx.x == 0) parka_impl_context() = {plan.failure, plan.kernel};
#ifdef PARKA_VENDOR_STARTS_EARLY
  parka_vendor_await_previous();
#endif
  __syncthreads();
  return parka_impl_context().failure != nullptr;
}

PARKA_NOINLINE void parka_impl_record(parka_impl_check_context context,
                                      const parka_impl_facts *facts, const char *text) {
  parka_impl_failure *record = context.failure;
  volatile unsigned *state = &record->state;
  if (*state != PARKA_IMPL_RECORD_FREE) return;
  if (atomicCAS(&record->state, unsigned{PARKA_IMPL_RECORD_FREE},
                unsigned{PARKA_IMPL_RECORD_CLAIMED}) != PARKA_IMPL_RECORD_FREE)
    return;
  record->kernel = context.kernel;
  record->facts = *facts;
  int length = 0;
  for (; length < PARKA_IMPL_CHECK_TEXT - 1 && text[length] != '\0'; length++)
    record->text[length] = text[length];
  record->text[length] = '\0';
  __threadfence_system();
  *state = PARKA_IMPL_RECORD_WRITTEN;
  __threadfence_system();
}

PARKA_INLINE void parka_impl_fail(const parka_impl_facts *facts, const char *text) {
  parka_impl_record(parka_impl_context(), facts, text);
}

/* A template, so that only files with checks carry the bytes. */
template <int bytes = PARKA_IMPL_DUMMY_BYTES> PARKA_INLINE void *parka_impl_dummy() {
  alignas(64) static char cells[bytes];
  return cells;
}

#endif
