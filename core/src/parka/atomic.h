/* Atomic operations and memory fences for kernels.
 *
 * `address` points to a naturally aligned 32- or 64-bit integer, float or double, in global or
 * scratch memory; its type picks the operation. Operations are atomic among the threads of one
 * device, or of the host, and order no other access: use a fence for that. Integers wrap. */
#ifndef PARKA_ATOMIC_H
#define PARKA_ATOMIC_H

#include <parka/math.h>

/* Each updates *address and returns the value it held before. NaN makes min and max NaN. */
#define parka_atomic_add(address, value)                                                           \
  PARKA_IMPL_CALL_AT(parka_scalar, parka_impl_atomic_add, address, value)
#define parka_atomic_min(address, value)                                                           \
  PARKA_IMPL_CALL_AT(parka_scalar, parka_impl_atomic_min, address, value)
#define parka_atomic_max(address, value)                                                           \
  PARKA_IMPL_CALL_AT(parka_scalar, parka_impl_atomic_max, address, value)
#define parka_atomic_exchange(address, value)                                                      \
  PARKA_IMPL_CALL_AT(parka_scalar, parka_impl_atomic_exchange, address, value)

/* The same, for integers only. */
#define parka_atomic_and(address, value)                                                           \
  PARKA_IMPL_CALL_AT(parka_integer, parka_impl_atomic_and, address, value)
#define parka_atomic_or(address, value)                                                            \
  PARKA_IMPL_CALL_AT(parka_integer, parka_impl_atomic_or, address, value)
#define parka_atomic_xor(address, value)                                                           \
  PARKA_IMPL_CALL_AT(parka_integer, parka_impl_atomic_xor, address, value)

/* If *address has the bits of *expected, stores `desired` and returns true. Otherwise copies
 * *address to *expected and returns false. Never fails spuriously. */
#define parka_atomic_compare_exchange(address, expected, desired)                                  \
  PARKA_IMPL_CALL_AT(parka_scalar, parka_impl_atomic_compare_exchange, address, expected, desired)

/* Read and write a value that other threads may be updating. The memory must be writable. */
#define parka_atomic_load(address) PARKA_IMPL_READ_AT(parka_scalar, parka_impl_atomic_load, address)
#define parka_atomic_store(address, value)                                                         \
  PARKA_IMPL_CALL_AT(parka_scalar, parka_impl_atomic_store, address, value)

/* ThreadSanitizer does not model fences, so under it the operations carry the order instead. */
#if defined(__SANITIZE_THREAD__)
#define PARKA_IMPL_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define PARKA_IMPL_THREAD_SANITIZER
#endif
#endif

#if PARKA_DEVICE_PASS
#include <parka/gpu/atomic.h>
#elif defined(PARKA_IMPL_THREAD_SANITIZER)
#define PARKA_IMPL_ORDER __ATOMIC_SEQ_CST
#define PARKA_IMPL_HOST_FENCE() __atomic_signal_fence(__ATOMIC_SEQ_CST)
#else
#define PARKA_IMPL_ORDER __ATOMIC_RELAXED
#define PARKA_IMPL_HOST_FENCE() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#endif

/* The caller's earlier accesses happen before its later ones, as seen by the threads of its team,
 * of its device, or of the host and every device. A fence waits for no other thread. */
PARKA_INLINE void parka_memory_fence_team(void) {
  PARKA_IF_HOST(PARKA_IMPL_HOST_FENCE();)
  PARKA_IF_DEVICE(parka_impl_device_fence_team();)
}

PARKA_INLINE void parka_memory_fence_device(void) {
  PARKA_IF_HOST(PARKA_IMPL_HOST_FENCE();)
  PARKA_IF_DEVICE(parka_impl_device_fence_device();)
}

PARKA_INLINE void parka_memory_fence_system(void) {
  PARKA_IF_HOST(PARKA_IMPL_HOST_FENCE();)
  PARKA_IF_DEVICE(parka_impl_device_fence_system();)
}

#define PARKA_IMPL_A int
#define PARKA_IMPL_A_SUFFIX i
#include <parka/impl/atomic_template.h>

#define PARKA_IMPL_A unsigned
#define PARKA_IMPL_A_SUFFIX u
#include <parka/impl/atomic_template.h>

#define PARKA_IMPL_A long
#define PARKA_IMPL_A_SUFFIX l
#include <parka/impl/atomic_template.h>

#define PARKA_IMPL_A unsigned long
#define PARKA_IMPL_A_SUFFIX ul
#include <parka/impl/atomic_template.h>

#define PARKA_IMPL_A long long
#define PARKA_IMPL_A_SUFFIX ll
#include <parka/impl/atomic_template.h>

#define PARKA_IMPL_A unsigned long long
#define PARKA_IMPL_A_SUFFIX ull
#include <parka/impl/atomic_template.h>

#define PARKA_IMPL_A float
#define PARKA_IMPL_A_SUFFIX f32
#define PARKA_IMPL_A_FLOATING
#include <parka/impl/atomic_template.h>

#define PARKA_IMPL_A double
#define PARKA_IMPL_A_SUFFIX f64
#define PARKA_IMPL_A_FLOATING
#include <parka/impl/atomic_template.h>

#endif
