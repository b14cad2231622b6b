/* What one thread knows of its team. */
#ifndef PARKA_IMPL_TEAM_STATE_H
#define PARKA_IMPL_TEAM_STATE_H

#include <parka/function.h>

enum { PARKA_IMPL_SCRATCH_ALIGNMENT = 64 };

PARKA_INLINE size_t parka_impl_padded(size_t bytes) {
  return (bytes + PARKA_IMPL_SCRATCH_ALIGNMENT - 1) & ~(size_t)(PARKA_IMPL_SCRATCH_ALIGNMENT - 1);
}

typedef struct parka_impl_arena {
  char *base;
  size_t bytes, used;
} parka_impl_arena;

typedef struct parka_impl_team {
  int64_t league_rank, league_size;
  int rank, size, lane, lanes;
  parka_impl_arena scratch, large_scratch;
  struct parka_impl_lane_parts *lane_parts; /* of a reduction on a GPU */
  struct parka_impl_crew *crew;             /* the host threads of a team larger than one */
} parka_impl_team;

/* The handle that a team kernel gets, and passes to its helpers. */
typedef parka_impl_team *parka_team;

/* Who shares an inner loop. */
typedef enum parka_impl_level {
  PARKA_IMPL_THREADS,
  PARKA_IMPL_LANES,
  PARKA_IMPL_ALL
} parka_impl_level;

/* The same threads may serve another team next, which must not see this one's scratch in use. */
PARKA_INLINE bool parka_impl_has_scratch(parka_team team) {
  return (team->scratch.bytes | team->large_scratch.bytes) != 0;
}

#endif
