/* Launching kernels. patterns.h shows the serial loop that each launch stands for.
 *
 * Every launch copies its arguments and returns a parka_status. Arguments of the wrong number or
 * type do not compile. */
#ifndef PARKA_LAUNCH_H
#define PARKA_LAUNCH_H

#include <parka/impl/descriptor.h>

/* parka_parallel_for(queue, policy, kernel, arguments...) may return before the work is done. */
#define parka_parallel_for(queue, policy, ...)                                                     \
  PARKA_IMPL_LAUNCH(_FOR, parka_launch_, queue, policy, __VA_ARGS__)

/* parka_parallel_reduce(queue, policy, kernel, result, arguments...) waits for the queue.
 * The _async form does not: it writes the result in queue order. Either may be given host or
 * device memory; on a GPU queue the _async form may block if the result is pageable. */
#define parka_parallel_reduce(queue, policy, ...)                                                  \
  PARKA_IMPL_LAUNCH(_REDUCE, parka_run_, queue, policy, __VA_ARGS__)
#define parka_parallel_reduce_async(queue, policy, ...)                                            \
  PARKA_IMPL_LAUNCH(_REDUCE, parka_launch_, queue, policy, __VA_ARGS__)

/* parka_parallel_reduce_array(queue, policy, kernel, results, length, arguments...), likewise. */
#define parka_parallel_reduce_array(queue, policy, ...)                                            \
  PARKA_IMPL_LAUNCH(_REDUCE_ARRAY, parka_run_, queue, policy, __VA_ARGS__)
#define parka_parallel_reduce_array_async(queue, policy, ...)                                      \
  PARKA_IMPL_LAUNCH(_REDUCE_ARRAY, parka_launch_, queue, policy, __VA_ARGS__)

/* parka_parallel_scan(queue, range, kernel, total, arguments...), likewise. `total` may be NULL. */
#define parka_parallel_scan(queue, policy, ...)                                                    \
  PARKA_IMPL_LAUNCH(_SCAN, parka_run_, queue, policy, __VA_ARGS__)
#define parka_parallel_scan_async(queue, policy, ...)                                              \
  PARKA_IMPL_LAUNCH(_SCAN, parka_launch_, queue, policy, __VA_ARGS__)

/* parka_parallel_scatter(queue, policy, kernel, bins, length, arguments...) adds to `bins`, which
 * the queue's kernels can reach. It may return before the work is done. */
#define parka_parallel_scatter(queue, policy, ...)                                                 \
  PARKA_IMPL_LAUNCH(_SCATTER, parka_launch_, queue, policy, __VA_ARGS__)

/* How many values of `type` fill a SIMD vector in the variant of `kernel` that runs on `queue`:
 * 1 on a GPU, and 0 after an error. */
#define parka_simd_width(queue, kernel, type)                                                      \
  parka_impl_simd_width(queue, &PARKA_IMPL_PASTE(parka_kernel_, kernel), sizeof(type))

typedef struct parka_team_limits {
  int size;     /* the policy's size or, if that is automatic, the one it stands for */
  int max_size; /* with the policy's lanes */
  int max_lanes;
  size_t max_scratch, max_large_scratch;
} parka_team_limits;

/* What `kernel` may ask of `queue`, and the recommended size for `policy`. Zeros after an error. */
#define parka_team_limits_of(queue, policy, kernel)                                                \
  parka_impl_team_limits(queue, &PARKA_IMPL_PASTE(parka_kernel_, kernel), policy)

PARKA_BEGIN_C
PARKA_API int parka_impl_simd_width(parka_queue *queue, const parka_impl_kernel *kernel,
                                    size_t element_bytes);
PARKA_API parka_team_limits parka_impl_team_limits(parka_queue *queue,
                                                   const parka_impl_kernel *kernel,
                                                   parka_team_policy policy);
PARKA_END_C

/* C merely warns of these, and the kernel would then read garbage. */
#if defined(__cplusplus)
#define PARKA_IMPL_STRICT_ARGUMENTS
#else
#define PARKA_IMPL_AS_ERROR(warning) PARKA_PRAGMA(GCC diagnostic error warning)
#ifdef __clang__
#define PARKA_IMPL_DROPPED_CONST "-Wincompatible-pointer-types-discards-qualifiers"
#else
#define PARKA_IMPL_DROPPED_CONST "-Wdiscarded-qualifiers"
#endif
#define PARKA_IMPL_STRICT_ARGUMENTS                                                                \
  PARKA_IMPL_AS_ERROR("-Wincompatible-pointer-types")                                              \
  PARKA_IMPL_AS_ERROR("-Wint-conversion")                                                          \
  PARKA_IMPL_AS_ERROR("-Wpointer-sign") PARKA_IMPL_AS_ERROR(PARKA_IMPL_DROPPED_CONST)
#endif

/* The first of `...` is the kernel's name, and pasting turns it into a constant. Naming the
 * descriptor instead would not compile under OpenMP's `default(none)`. */
#define PARKA_IMPL_LAUNCH(pattern, prefix, queue, policy, ...)                                     \
  __extension__({                                                                                  \
    PARKA_STATIC_ASSERT(                                                                           \
        (int)PARKA_IMPL_PASTE(parka_kind_of_kernel_, PARKA_IMPL_FIRST(__VA_ARGS__)) ==             \
            (int)PARKA_IMPL##pattern,                                                              \
        "this launch needs a PARKA" #pattern                                                       \
        " kernel, and " PARKA_IMPL_STRING(PARKA_IMPL_FIRST(__VA_ARGS__)) " is another kind");      \
    PARKA_PRAGMA(GCC diagnostic push)                                                              \
    PARKA_IMPL_STRICT_ARGUMENTS                                                                    \
    const parka_status parka_launched = PARKA_IMPL_PASTE(prefix, PARKA_IMPL_FIRST(__VA_ARGS__))(   \
        queue, policy, parka_kind_of_kernel_##__VA_ARGS__);                                        \
    PARKA_PRAGMA(GCC diagnostic pop)                                                               \
    parka_impl_identity(parka_launched);                                                           \
  })

#endif
