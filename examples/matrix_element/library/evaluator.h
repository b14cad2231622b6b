/* The state behind a parka_me. */
#ifndef ME_EVALUATOR_H
#define ME_EVALUATOR_H

#include "blas.h"
#include "colour.h"
#include "launch.h"

#include <parka/parka.h>

/* Returns a call's status unless it succeeded. */
#define ME_TRY(call)                                                                               \
  do {                                                                                             \
    const parka_status me_status = (call);                                                         \
    if (me_status != PARKA_SUCCESS) return me_status;                                              \
  } while (0)

enum { ME_MAX_GROUPS = 8, ME_MAX_TABLES = 16 };

/* A group of helicities on the split path. The first one's queue is the evaluator's own. */
typedef struct me_group {
  parka_queue *queue;
  parka_event *reached;
  me_blas blas;
} me_group;

typedef struct me_split {
  bool ready;
  me_group group[ME_MAX_GROUPS];
  me_recursion recursion;
  me_layout layout;
  me_states states;
  int64_t max_capacity;
  const void *square;          /* the colour matrix for BLAS */
  void *amplitudes, *products; /* work memory, like the sums in `states` */
} me_split;

struct parka_me {
  const me_process *process;
  const me_launchers *launch;
  parka_me_options options;
  parka_queue *queue;
  bool gpu;
  int lanes, wave;
  me_colour colour;
  me_batch batch; /* the members that all batches share */
  me_recursion fused;
  me_split split; /* set up on first use */
  void *tables[ME_MAX_TABLES];
  int table_count;
};

/* A copy on the device that lasts as long as the evaluator, or nullptr after an error. */
const void *me_upload(parka_me *me, const void *table, size_t bytes);

/* The same for the colour matrix in one of its forms, in the colour sum's precision. */
const void *me_upload_colour(parka_me *me, double *(*form)(const me_colour *, int, int64_t *));

/* The processes that have a kernel of their own get only a team size. */
parka_status me_prepare_recursion(parka_me *me, int groups, me_recursion *recursion);

/* A stopwatch for the stages of a request. */
typedef struct me_stages {
  parka_queue *queue;
  parka_me_timings seconds;
  bool timed;
  double last;
} me_stages;

/* If the request is timed, waits for the queue and adds the time since the last call. */
parka_status me_end_stage(me_stages *stages, double *seconds);

parka_status me_split_prepare(parka_me *me);
void me_split_destroy(parka_me *me);

/* For at most `max_capacity` events, whose arrays the kernels can reach. */
parka_status me_split_run(parka_me *me, me_batch batch, const me_choices *choices,
                          me_stages *stages);

#endif
