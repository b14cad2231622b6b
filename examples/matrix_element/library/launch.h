/* The kernels of one precision, behind functions that do not depend on it. */
#ifndef ME_LAUNCH_H
#define ME_LAUNCH_H

#include "../kernels/batch.h"
#include "../kernels/program.h"
#include "process.h"

/* A program on the device, and the team that runs it. */
typedef struct me_recursion {
  me_program program;
  int team_size;
  size_t current_bytes, amplitude_bytes;
  bool large; /* whether the currents go to the large scratch */
} me_recursion;

typedef struct me_launchers {
  size_t amplitude_bytes, colour_bytes; /* of one number */
  int (*lanes)(parka_queue *queue);
  size_t (*max_scratch)(parka_queue *queue);
  parka_status (*amplitudes)(parka_queue *queue, me_kernel kernel, const me_batch *batch,
                             const me_recursion *recursion);
  /* For one group. `products` is null unless BLAS has applied the colour matrix. */
  parka_status (*colour_sum)(parka_queue *queue, const me_batch *batch, const me_states *states,
                             const void *products);
  parka_status (*to_helicities)(parka_queue *queue, const me_batch *batch, const me_states *states);
  parka_status (*finish)(parka_queue *queue, const me_batch *batch, const me_states *states,
                         const me_choices *choices);
} me_launchers;

extern const me_launchers me_launchers_double, me_launchers_mixed, me_launchers_float;

static inline int64_t me_round_up(int64_t count, int64_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

#endif
