/* g g -> t tbar and two or more gluons: one team runs a program for one pack of events. */
#ifndef ME_RECURSION_H
#define ME_RECURSION_H

#include "events.h"
#include "tasks.h"

/* A thread's place in its team. Loops count in int, which is cheaper on a GPU. */
typedef struct worker {
  int rank, size;
} worker;

/* This thread's part of the colour sum of one step's amplitudes. */
PARKA_INLINE colour_real sum_colours(parka_team team, worker me, me_colour_blocks colour,
                                     const me_program *program, colour_real *amplitudes) {
  const int shift = program->inner + 3, half = 1 << (shift - 1);
  for (int i = me.rank; i < colour.orbits << shift; i += me.size)
    transform_orbit(colour, i >> shift, amplitudes + (i & (2 * half - 1)), program->row_stride);
  parka_team_barrier(team);
  colour_real sum = to_colour(zero());
  for (int i = me.rank; i < ME_ORBIT * half; i += me.size) {
    const colour_real *x = amplitudes + (i & (half - 1));
    sum += transformed_form(colour, i >> (shift - 1), x, x + half, program->row_stride);
  }
  return sum;
}

PARKA_INLINE void store_step(worker me, const me_batch *batch, const me_program *program,
                             int64_t first, int first_polarisation, const colour_real *amplitudes) {
  const int shift = program->inner + 3;
  colour_real *to = amplitude_at(batch, first, 8 * first_polarisation);
  for (int i = me.rank; i < batch->colour.rows << shift; i += me.size) {
    const int row = i >> shift, column = i & ((1 << shift) - 1);
    if (row >= ME_ORBIT * batch->colour.full_orbits && row % ME_ORBIT >= ME_ORBIT / 2) continue;
    to[row * row_step(batch) + column * (batch->layout.tile / LANES)] =
        amplitudes[row * program->row_stride + ((column & 7) << program->inner) + (column >> 3)];
  }
}

PARKA_INLINE void run_program(parka_team team, const me_batch *batch, const me_program *program,
                              real *cell) {
  const worker me = {parka_team_rank(team), parka_team_size(team)};
  const int64_t first = parka_league_rank(team) * LANES;
  const int particles = program->gluons + 2;
  colour_real *amplitudes = (colour_real *)(cell + program->cells);
  for (int i = me.rank; i < 4 * particles; i += me.size) {
    const real x = load_component(batch, particles, first, i);
    cell[i] = i < 8 ? -x : x;
  }
  parka_team_barrier(team);

  real sum = zero();
  for (int n = 0; n < program->group_steps; n++) {
    const int64_t index = (int64_t)batch->group * program->group_steps + n;
    const me_step step = program->steps[index];
    /* A step has at least one level, whose barrier also ends the last step's use of amplitudes. */
    for (int level = step.first_level; level < step.last_level; level++) {
      const int end = program->levels[level + 1];
      for (int i = program->levels[level] + me.rank; i < end; i += me.size) {
        const me_task task = program->tasks[i];
        run_task(cell, &task, &batch->model);
      }
      parka_team_barrier(team);
    }
    for (int i = me.rank; i < program->amplitude_count; i += me.size) {
      const me_amplitude_task task = program->amplitudes[index * program->amplitude_count + i];
      run_amplitude_task(cell, &task, program, amplitudes);
    }
    parka_team_barrier(team);
    if (batch->amplitudes)
      store_step(me, batch, program, first, step.first_polarisation, amplitudes);
    else
      sum += from_colour(sum_colours(team, me, batch->colour, program, amplitudes));
  }
  if (batch->amplitudes) return;
  for (int lane = 0; lane < LANES; lane++) {
    double total = (double)REAL(lane)(sum, lane);
    parka_team_allreduce(team, (parka_sum_f64, total));
    parka_single(team) {
      store_square(batch, first + lane, total);
    }
  }
}

PARKA_TEAM_FOR(parka_bounded(ME_KERNEL(recursion), ME_MAX_TEAM, 1), team, (me_batch, batch),
               (me_program, program), (int64_t, cells)) {
  run_program(team, &batch, &program, parka_scratch(team, real, cells));
}

/* For programs that outgrow the fast scratch. */
PARKA_TEAM_FOR(parka_bounded(ME_KERNEL(large_recursion), ME_MAX_TEAM, 1), team, (me_batch, batch),
               (me_program, program), (int64_t, cells)) {
  run_program(team, &batch, &program, parka_large_scratch(team, real, cells));
}

#endif
