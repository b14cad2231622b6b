/* The choices that only measurements settle. */
#ifndef ME_TUNING_H
#define ME_TUNING_H

#include "plan.h"

typedef struct me_tuning {
  me_plan_options plan; /* without `groups` and `wave` */
  int team_size;
} me_tuning;

/* The GPU threads that share an event of gg_ttg on the fused path. It is the same for all batches,
 * because it sets the order of the additions. */
enum { ME_GG_TTG_TEAM = 4 };

me_tuning me_tuning_for(int gluons, bool gpu);

/* Whether the split path with Parka's own colour sum beats the fused one. */
bool me_split_is_faster(const me_process *process, bool gpu, int64_t events);

#endif
