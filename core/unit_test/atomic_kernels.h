#include <parka/kernel.h>

#include "kernel_facts.h"

enum { SUM, LOWEST, HIGHEST, SWAPPED, SWAPPED_OUT, COUNTED, TICKETS, CELLS };

/* Iteration i offers base + i to each operation. What an update returns is checked by summing. */
#define CONTENDED_KERNEL(name, T)                                                                  \
  PARKA_FOR(name, i, (T, base), (T *, cells)) {                                                    \
    parka_atomic_add(&cells[TICKETS], parka_atomic_add(&cells[SUM], 1));                           \
    parka_atomic_min(&cells[LOWEST], base + (T)i);                                                 \
    parka_atomic_max(&cells[HIGHEST], base + (T)i);                                                \
    parka_atomic_add(&cells[SWAPPED_OUT], parka_atomic_exchange(&cells[SWAPPED], (T)i));           \
    T seen = parka_atomic_load(&cells[COUNTED]);                                                   \
    while (!parka_atomic_compare_exchange(&cells[COUNTED], &seen, seen + 1)) continue;             \
  }

CONTENDED_KERNEL(contend_i32, int32_t)
CONTENDED_KERNEL(contend_u32, uint32_t)
CONTENDED_KERNEL(contend_i64, int64_t)
CONTENDED_KERNEL(contend_u64, uint64_t)
CONTENDED_KERNEL(contend_long_long, long long)
CONTENDED_KERNEL(contend_f32, float)
CONTENDED_KERNEL(contend_f64, double)

/* Each bit is set, cleared and flipped by an odd number of iterations. */
PARKA_FOR(twiddle_bits, i, (uint64_t *, wide), (int32_t *, narrow)) {
  const uint64_t bit = UINT64_C(1) << (i % 32 * 2 + 1);
  parka_atomic_or(&wide[0], bit);
  parka_atomic_and(&wide[1], ~bit);
  parka_atomic_xor(&wide[2], bit);
  parka_atomic_or(&narrow[0], 1 << i % 16);
  parka_atomic_and(&narrow[1], ~(1 << i % 16));
}

PARKA_REDUCE(special_values, i, (parka_sum_i32, false_line), (double *, cell),
             (double, not_a_number)) {
  parka_atomic_store(cell, 2);
  FACT(parka_atomic_min(cell, 3) == 2 && parka_atomic_max(cell, 3) == 2);
  FACT(parka_atomic_max(cell, not_a_number) == 3);
  FACT(isnan(parka_atomic_max(cell, 9)) && isnan(parka_atomic_min(cell, -9)));
  FACT(isnan(parka_atomic_add(cell, 1)));
  parka_atomic_store(cell, 2);
  FACT(parka_atomic_min(cell, not_a_number) == 2 && isnan(parka_atomic_load(cell)));

  /* Bits are compared: NaN matches itself, and 0 does not match -0. */
  double expected = not_a_number;
  FACT(parka_atomic_compare_exchange(cell, &expected, -0.0));
  expected = 0;
  FACT(!parka_atomic_compare_exchange(cell, &expected, 5) && signbit(expected));

  double *next = cell;
  parka_atomic_add(next++, 1);
  FACT(next == cell + 1 && parka_atomic_load(cell) == 1);
}

PARKA_FOR(add_f64, i, (double *, sum), (double, x)) { parka_atomic_add(sum, x); }
PARKA_FOR(add_f32, i, (float *, sum), (float, x)) { parka_atomic_add(sum, x); }

PARKA_TEAM_FOR(in_scratch, team, (int64_t, n), (double *, out)) {
  double *sum = parka_scratch(team, double, 1);
  int64_t *lowest = parka_scratch(team, int64_t, 1);
  float *highest = parka_scratch(team, float, 1);
  parka_single(team) {
    *sum = 0;
    *lowest = 0;
    *highest = 0;
  }
  parka_team_barrier(team);
  parka_thread_for(team, j, 0, n) {
    parka_atomic_add(sum, (double)j);
    parka_atomic_min(lowest, -j);
    parka_atomic_max(highest, (float)j);
    parka_memory_fence_team();
  }
  parka_team_barrier(team);
  parka_single(team) {
    double *row = out + 3 * parka_league_rank(team);
    row[0] = *sum;
    row[1] = (double)*lowest;
    row[2] = (double)*highest;
  }
}

/* Even teams use scratch and odd teams their row, through one pointer. */
PARKA_TEAM_FOR(in_either_memory, team, (double *, rows)) {
  const int64_t rank = parka_league_rank(team);
  double *shared = parka_scratch(team, double, 1);
  double *highest = rank % 2 == 0 ? shared : &rows[rank];
  parka_single(team) *highest = 0;
  parka_team_barrier(team);
  parka_thread_for(team, j, 0, 100) parka_atomic_max(highest, (double)(j + rank));
  parka_team_barrier(team);
  parka_single(team) rows[rank] = parka_atomic_load(highest);
}

/* The iteration that arrives last reads what all the others wrote. */
PARKA_FOR(hand_over, i, (int64_t, n), (int64_t *, values), (int64_t *, arrived), (int64_t *, sum)) {
  values[i] = i + 1;
  parka_memory_fence_device();
  if (parka_atomic_add(arrived, 1) != n - 1) return;
  parka_memory_fence_system();
  for (int64_t k = 0; k < n; k++) *sum += values[k];
}

PARKA_REDUCE(cycles_pass, i, (parka_sum_i32, false_line), (double *, cell)) {
  const uint64_t before = parka_cycles();
  for (int k = 0; k < 10000; k++) parka_atomic_add(cell, 1);
  FACT(parka_cycles() > before);
}
