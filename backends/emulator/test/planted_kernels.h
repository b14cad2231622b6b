/* Parka's own GPU code, with a fault planted in it: it takes every wave for 32 lanes. */
#include <parka/function.h>
#define parka_vendor_wave 32

#include <parka/kernel.h>

PARKA_REDUCE(count, i, (parka_sum_i64, sum)) { *sum += 1; }

/* The same fault in a form that breaks no rule: its masks are right, and its tree is too short. */
PARKA_TEAM_FOR(count_lanes, team, (uint32_t *, counts)) {
  uint32_t count = 1;
  PARKA_IF_DEVICE(const int lanes = parka_lane_count(team);
                  for (int distance = 32 / 2; distance > 0; distance /= 2) count +=
                  parka_vendor_shuffle(~0ULL >> (64 - lanes), count, team->lane ^ distance);)
  counts[parka_lane_rank(team)] = count;
}
