/* Strided copies and fills. Each team takes one tile of the first two axes. */
#include <parka/kernel.h>

#include "data/words.h"

enum {
  /* An element of several words adds an axis. */
  COPY_MAX_AXES = PARKA_MAX_RANK + 1,
  /* A GPU's team loads its whole tile, eight words a thread, before it stores any. */
  COPY_GPU_THREADS = 128,
  COPY_GPU_SIDE = 32,
  COPY_GPU_BATCH = COPY_GPU_SIDE * COPY_GPU_SIDE / COPY_GPU_THREADS,
  COPY_HOST_SIDE = 32,
  COPY_LINE_BYTES = 64
};

/* Strides count words. */
typedef struct copy_axis {
  int64_t extent, to, from;
} copy_axis;

/* Axis 0, along which columns are counted, is the destination's finest. Axis 1 counts rows. */
typedef struct copy_plan {
  void *to;
  const void *from; /* nullptr for a fill */
  word16 filler;
  copy_axis axis[COPY_MAX_AXES];
  int64_t column_tiles, row_tiles;
  int axes;
  int column_shift, row_shift; /* a tile's sides, as powers of two */
} copy_plan;

typedef struct copy_tile {
  int64_t to, from; /* the offsets of its corner */
  int columns, rows;
} copy_tile;

/* Unless this loop is unrolled, nvcc copies the plan to each thread's stack. If it is, clang holds
 * every axis in scalar registers, and gfx90a runs out of them. */
#ifdef __NVCC__
#define EACH_OUTER_AXIS(a, axes)                                                                   \
  PARKA_UNROLL                                                                                     \
  for (int a = 2; a < COPY_MAX_AXES; a++)                                                          \
    if (a < (axes))
#else
#define EACH_OUTER_AXIS(a, axes)                                                                   \
  PARKA_IF_DEVICE(PARKA_PRAGMA(unroll 1)) for (int a = 2; a < (axes); a++)
#endif

/* Consecutive tiles go across, so that host threads do not write to the same cache lines. */
PARKA_INLINE copy_tile find_tile(const copy_plan *plan, int64_t number) {
  const int64_t column = number % plan->column_tiles << plan->column_shift;
  number /= plan->column_tiles;
  const int64_t row = number % plan->row_tiles << plan->row_shift;
  number /= plan->row_tiles;
  copy_tile tile = {column * plan->axis[0].to + row * plan->axis[1].to,
                    column * plan->axis[0].from + row * plan->axis[1].from,
                    (int)parka_min(plan->axis[0].extent - column, (int64_t)1 << plan->column_shift),
                    (int)parka_min(plan->axis[1].extent - row, (int64_t)1 << plan->row_shift)};
  EACH_OUTER_AXIS(a, plan->axes) {
    const int64_t index = number % plan->axis[a].extent;
    number /= plan->axis[a].extent;
    tile.to += index * plan->axis[a].to;
    tile.from += index * plan->axis[a].from;
  }
  return tile;
}

#define COPY_WORD 1
#include "data/copy_template.h"
#define COPY_WORD 2
#include "data/copy_template.h"
#define COPY_WORD 4
#include "data/copy_template.h"
#define COPY_WORD 8
#include "data/copy_template.h"
#define COPY_WORD 16
#include "data/copy_template.h"
