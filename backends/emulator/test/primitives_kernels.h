#include <parka/kernel.h>

/* Threads 0 and 1 exchange a word with each other, and then ask thread 2, which is not there. */
PARKA_TEAM_FOR(shuffle_outside, team, (uint32_t *, got)) {
  const int rank = parka_team_rank(team);
  got[rank] = 100 + (uint32_t)rank;
  PARKA_IF_DEVICE(if (rank < 2) {
    got[4 + rank] = parka_vendor_shuffle(3, got[rank], 1 - rank);
    got[6 + rank] = parka_vendor_shuffle(3, got[rank], 2);
  })
}

/* Each team leaves zeros behind, which the next must not find. */
PARKA_TEAM_FOR(read_shared, team, (uint32_t *, found)) {
  uint32_t *dynamic = parka_scratch(team, uint32_t, 1);
  parka_single(team) {
    uint32_t *own = found + 2 * parka_league_rank(team);
    own[0] = *dynamic;
    *dynamic = 0;
    PARKA_IF_DEVICE(__shared__ volatile uint32_t fixed; own[1] = fixed; fixed = 0;)
  }
}

PARKA_TEAM_FOR(take_turns, team, (int *, next), (int *, turns)) {
  parka_single(team) {
    turns[parka_league_rank(team)] = parka_atomic_add(next, 1);
  }
}

PARKA_TEAM_FOR(read_without_barrier, team, (int *, stale)) {
  const int rank = parka_team_rank(team);
  int *cells = parka_scratch(team, int, parka_team_size(team));
  cells[rank] = rank;
  if (cells[rank ^ 1] != (rank ^ 1)) parka_atomic_add(stale, 1);
}

PARKA_TEAM_FOR(skip_barrier, team) {
  if (parka_team_rank(team) != 70) parka_team_barrier(team);
}

/* The first `callers` threads meet, and all but thread 0 name the lanes in `others`. */
PARKA_TEAM_FOR(meet, team, (int, callers), (uint64_t, first), (uint64_t, others)) {
  const int rank = parka_team_rank(team);
  const PARKA_UNUSED uint64_t mask = rank == 0 ? first : others;
  if (rank < callers) {
    PARKA_IF_DEVICE(parka_vendor_wave_barrier(mask);)
  }
}

PARKA_TEAM_FOR(write_scratch, team, (int64_t, index)) { parka_scratch(team, char, 64)[index] = 1; }

PARKA_FOR(write_bytes, i, (char *, bytes)) { bytes[i] = 1; }
