/* What generated code tells the runtime about a kernel. */
#ifndef PARKA_IMPL_DESCRIPTOR_H
#define PARKA_IMPL_DESCRIPTOR_H

#include <parka/policy.h>
#include <parka/queue.h>

PARKA_BEGIN_C

/* GPUs are assumed to take 4 KiB of arguments, and a launch's plan needs the rest. */
#define PARKA_MAX_ARGUMENT_BYTES 3584

typedef enum parka_impl_pattern {
  PARKA_IMPL_FOR,
  PARKA_IMPL_REDUCE,
  PARKA_IMPL_REDUCE_ARRAY,
  PARKA_IMPL_SCAN,
  PARKA_IMPL_SCATTER
} parka_impl_pattern;

/* The ways in which parka_add_kernels compiles a kernel file. */
typedef enum parka_impl_variant {
  PARKA_IMPL_VARIANT_baseline,
  PARKA_IMPL_VARIANT_avx2,
  PARKA_IMPL_VARIANT_avx512,
  PARKA_IMPL_VARIANT_cuda,
  PARKA_IMPL_VARIANT_hip,
  PARKA_IMPL_VARIANT_COUNT
} parka_impl_variant;

/* What a kernel takes and gives. Each variant records it, so that a disagreement is caught. */
typedef struct parka_impl_signature {
  const char *name, *file;
  parka_impl_pattern pattern;
  int rank; /* 0 for teams */
  size_t argument_bytes, value_bytes, result_bytes;
} parka_impl_signature;

/* One variant of one kernel. */
typedef struct parka_impl_code {
  parka_impl_signature signature;
  const struct parka_impl_host_code *host;
  struct parka_impl_gpu_code *gpu;
  /* The rest is set for the variants that parka_add_kernels generates. */
  parka_impl_variant variant;
  const char *unit; /* the same for all variants of one file in one target */
  struct parka_impl_code *next;
} parka_impl_code;

/* What the runtime has learnt about a kernel. It starts as zeros. */
typedef struct parka_impl_kernel_state {
  const parka_impl_code *code[PARKA_IMPL_VARIANT_COUNT];
  unsigned resolved;
  /* For the host's choice between one thread and a fork. An async queue's thread writes these while
   * its caller reads the above, so they have a cache line of their own. */
  int64_t alone_cells __attribute__((aligned(64))); /* up to this many are not worth a fork */

  int64_t last_start;   /* of such a launch, in ticks */
  uint64_t last_digest; /* of its size and arguments */
  bool was_slow;        /* the last one was worth a fork after all */
  unsigned forks;       /* since one proved that they did not pay */
} parka_impl_kernel_state;

/* A kernel, as one of the user's .c files sees it. */
typedef struct parka_impl_kernel {
  const parka_impl_code *own_code;  /* as that .c file compiled it */
  parka_impl_code *const *variants; /* the list of its target's variants, or NULL */
  /* In a checked build, the parameters. The list ends with a null name. */
  const struct parka_impl_parameter *parameters;
  parka_impl_kernel_state *state;
} parka_impl_kernel;

typedef struct parka_impl_parameter {
  const char *name;
  size_t offset;
  bool is_pointer;
} parka_impl_parameter;

/* Where a pattern's output goes. */
typedef struct parka_impl_output {
  void *result;
  int64_t length;
  bool wait;
} parka_impl_output;

/* `policy` has the type that the kernel's rank implies. */
PARKA_API parka_status parka_impl_launch(parka_queue *queue, const parka_impl_kernel *kernel,
                                         const void *policy, const void *arguments,
                                         const parka_impl_output *output);

PARKA_END_C

#endif
