/* What the runtime and a kernel's GPU code pass to each other. Both C and C++ read this. */
#ifndef PARKA_GPU_PLAN_H
#define PARKA_GPU_PLAN_H

#include <parka/impl/failure.h>
#include <parka/policy.h>
#include <parka/vendor_host.h>

enum {
  PARKA_IMPL_BLOCK = 256,           /* the threads in a usual block of a range kernel */
  PARKA_IMPL_SCAN_RADIX = 32,       /* the children of a node in a scan's tree of tiles */
  PARKA_IMPL_MAX_POSTED_BYTES = 32, /* of a block's value in a reduction */
  PARKA_IMPL_MAX_PLAN_BYTES = 512
};

/* The iterations per thread of a scan. It is odd, so that a thread's run of values in shared memory
 * starts in another bank than its neighbour's. */
#define PARKA_IMPL_SCAN_ITEMS(value_bytes)                                                         \
  ((value_bytes) <= 8 ? 23 : (value_bytes) <= 16 ? 9 : (value_bytes) <= 32 ? 3 : 1)

/* A posted value is a word for every four of its bytes: those, and this mark. */
#define PARKA_IMPL_NOTICE_MARK ((uint64_t)1 << 32)
#define PARKA_IMPL_NOTICE_BYTES(value_bytes) (((value_bytes) + 3) / 4 * sizeof(uint64_t))

/* Division of a number below 2^63 by a fixed divisor, as a multiplication and a shift. */
typedef struct parka_impl_divisor {
  uint64_t divisor, multiplier;
  uint32_t shift;
} parka_impl_divisor;

typedef struct parka_impl_gpu_axis {
  int64_t begin, extent;
  int lead;                 /* cells before the first, from which a for loop starts its tiles */
  parka_impl_divisor steps; /* the tiles along the axis in a for loop; otherwise its cells */
  uint32_t threads;         /* of a block along the axis, in a for loop */
  uint32_t reciprocal;      /* 2^20 / threads, rounded up */
} parka_impl_gpu_axis;

/* Where the blocks of a queue's reductions meet. It is all zeros between launches. */
typedef struct parka_impl_board {
  unsigned ticket;
  uint64_t notices[(1 << 14) - 1];
} parka_impl_board;

typedef struct parka_impl_gpu_plan {
  parka_impl_failure *failure;
  const char *kernel;
  int64_t cells;      /* or teams */
  int64_t first_tile; /* of this launch, when a for loop needs several */
  int depth;          /* a for loop's iterations per thread, along the first axis */
  int copies;         /* of the array or bins, in a block */
  bool is_in_shared;
  int64_t length, stride; /* of the array or bins, and between their copies */
  void *work;
  parka_impl_board *board;
  void *result;
  bool announces;    /* a reduction posts its result as a notice, on which the host spins */
  bool follows_work; /* that the host has not waited for */
  int team_size, lanes, teams_per_block;
  int team_shift, lane_shift; /* from a thread of a block to its team, and past its lanes */
  size_t scratch, large_scratch;
  size_t large_scratch_offset; /* in work memory */
} parka_impl_gpu_plan;

/* A kernel's first parameter is this, cut off after the axes that it has. */
typedef struct parka_impl_gpu_launch {
  parka_impl_gpu_plan plan;
  parka_impl_gpu_axis axis[PARKA_MAX_RANK];
} parka_impl_gpu_launch;

PARKA_STATIC_ASSERT(sizeof(parka_impl_gpu_launch) <= PARKA_IMPL_MAX_PLAN_BYTES - 16,
                    "a plan and the largest arguments must fit 4 KiB");

typedef PARKA_GPU(Error_t)
    parka_impl_gpu_starter(const void *, dim3, dim3, void **, size_t, PARKA_GPU(Stream_t));

/* A kernel's address means something only to the copy of the vendor's runtime that its file was
 * linked with, and a shared Parka has a copy of its own. So the file brings these along. */
typedef struct parka_impl_gpu_runtime {
  parka_impl_gpu_starter *(*pick_starter)(const struct PARKA_GPU(FuncAttributes) *);
  PARKA_GPU(Error_t) (*get_attributes)(struct PARKA_GPU(FuncAttributes) *, const void *);
  PARKA_GPU(Error_t) (*set_attribute)(const void *, enum PARKA_GPU(FuncAttribute), int);
  PARKA_GPU(Error_t) (*occupancy)(int *, const void *, int, size_t);
  PARKA_GPU(Error_t) (*clear_error)(void);
} parka_impl_gpu_runtime;

typedef struct parka_impl_gpu_code {
  const void *entry;
  const parka_impl_gpu_runtime *runtime;
  size_t iteration_bytes; /* of memory that the body touches, as far as its parameters tell */
  struct parka_impl_gpu_facts *facts; /* what the runtime has learnt of it, for each device */
} parka_impl_gpu_code;

#endif
