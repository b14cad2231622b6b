/* Marks for code that kernels call, and ways to tell the host from the device. */
#ifndef PARKA_FUNCTION_H
#define PARKA_FUNCTION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 1 while a kernel file is compiled for a GPU, otherwise 0. Works in `#if` and in `if`. */
#ifndef PARKA_DEVICE_PASS
#define PARKA_DEVICE_PASS 0
#endif

/* 1 in a checked build, where views, collections and scratch test every access. */
#ifndef PARKA_CHECKED
#define PARKA_CHECKED 0
#endif

/* A pragma inside a macro, and a mark for what may go unused. */
#define PARKA_PRAGMA(text) _Pragma(#text)
#define PARKA_UNUSED __attribute__((unused))

/* C's `restrict`, which C++ lacks. */
#define PARKA_RESTRICT __restrict__

#if PARKA_DEVICE_PASS
#include <parka/vendor_device.h>

#define PARKA_IMPL_SIDE __device__
#define PARKA_IMPL_TABLE_SIDE __constant__
#define PARKA_IMPL_HOST_NAME(name) parka_other_side_##name
#define PARKA_IMPL_DEVICE_NAME(name) name
#define PARKA_IF_HOST(...)
#define PARKA_IF_DEVICE(...) __VA_ARGS__
#else
#define PARKA_IMPL_SIDE
#define PARKA_IMPL_TABLE_SIDE
#define PARKA_IMPL_HOST_NAME(name) name
#define PARKA_IMPL_DEVICE_NAME(name) parka_other_side_##name
/* Keep their argument on one side only, so it may use what the other side cannot compile. */
#define PARKA_IF_HOST(...) __VA_ARGS__
#define PARKA_IF_DEVICE(...)
#endif

/* A helper that kernels and host code may call. */
#define PARKA_FUNCTION static inline PARKA_UNUSED PARKA_IMPL_SIDE

/* The same, always inlined: for helpers that must see their caller's constants. */
#define PARKA_INLINE PARKA_FUNCTION __attribute__((always_inline))

/* The same, never inlined: for large or rarely called helpers. */
#define PARKA_NOINLINE static PARKA_UNUSED PARKA_IMPL_SIDE __attribute__((noinline))

/* One name with a body per side:
 *
 *   PARKA_HOST_FUNCTION(int, block_size, (void)) { return 512; }
 *   PARKA_DEVICE_FUNCTION(int, block_size, (void)) { return 32; }
 *
 * Each compiler still reads both: what only one side has goes in PARKA_IF_HOST or PARKA_IF_DEVICE.
 */
#define PARKA_HOST_FUNCTION(type, name, parameters)                                                \
  PARKA_FUNCTION type PARKA_IMPL_HOST_NAME(name) parameters
#define PARKA_DEVICE_FUNCTION(type, name, parameters)                                              \
  PARKA_FUNCTION type PARKA_IMPL_DEVICE_NAME(name) parameters

/* A read-only table, in constant memory on a GPU: `PARKA_CONSTANT double weights[] = {...};` */
#define PARKA_CONSTANT static PARKA_UNUSED PARKA_IMPL_TABLE_SIDE const

/* Unrolls the next loop, whose trip count is a constant of at most 64. */
#if defined(__clang__) || defined(__NVCC__)
#define PARKA_UNROLL PARKA_PRAGMA(unroll)
#else
#define PARKA_UNROLL PARKA_PRAGMA(GCC unroll 64)
#endif

/* The bytes in one vector register of the variant being compiled; 0 on a GPU. */
#if PARKA_DEVICE_PASS
#define PARKA_VECTOR_BYTES 0
#elif defined(__AVX512F__)
#define PARKA_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define PARKA_VECTOR_BYTES 32
#else
#define PARKA_VECTOR_BYTES 16
#endif

/* Spellings that C11 and C++ do not share. */
#ifdef __cplusplus
#define PARKA_STATIC_ASSERT(condition, message) static_assert(condition, message)
#define PARKA_ALIGNOF(type) alignof(type)
#define PARKA_BEGIN_C extern "C" {
#define PARKA_END_C }
#else
#define PARKA_STATIC_ASSERT(condition, message) _Static_assert(condition, message)
#define PARKA_ALIGNOF(type) _Alignof(type)
#define PARKA_BEGIN_C
#define PARKA_END_C
#endif

/* Marks what the library exports. */
#define PARKA_API __attribute__((visibility("default")))

#endif
