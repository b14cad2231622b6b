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
HELPER colour_real sum_colours(parka_team team, worker me, me_colour_blocks colour,
                               const me_program *program, colour_real *amplitudes) {
  const int shift = program->inner + 3, half = 1 << (shift - 1);
  for (int i = me.rank; i < colour.orbits << shift; i += me.size)
    transform_orbit(colour, i >> shift, amplitudes + (i & (2 * half - 1)), program->row_stride);
  parka_team_barrier(team);
  colour_real sum = to_colour(zero());
  /* The blocks of six gluons are large and their steps narrow, so threads share the panels. */
  const int items = ME_ORBIT * half,
            parts = colour.orbits > 16 && me.size > items ? me.size / items : 1;
  for (int i = me.rank; i < items * parts; i += me.size) {
    const int b = i >> (shift - 1) & (ME_ORBIT - 1);
    const column x = {amplitudes + (b * program->row_stride + 2 * (i & (half - 1))),
                      (int64_t)(ME_ORBIT * program->row_stride), 1, true};
    if (colour.orbits == 4)
      sum += unrolled_form(4, block_at(colour, b), x);
    else if (colour.orbits == 16)
      sum += unrolled_form(16, block_at(colour, b), x);
    else
      sum += partial_form(colour.orbits, block_at(colour, b), i >> (shift + 2), parts, x);
  }
  return sum;
}

HELPER void store_step(worker me, const me_batch *batch, const me_program *program, int64_t first,
                       int first_polarisation, const colour_real *amplitudes) {
  const int shift = program->inner + 3;
  colour_real *to = amplitude_at(batch, first, 8 * first_polarisation);
  for (int i = me.rank; i < batch->colour.rows << shift; i += me.size) {
    const int row = i >> shift, at = i & ((1 << shift) - 1);
    if (row >= ME_ORBIT * batch->colour.full_orbits && row % ME_ORBIT >= ME_ORBIT / 2) continue;
    to[row * row_step(batch) + (int64_t)at * (batch->layout.tile / LANES)] =
        amplitudes[row * program->row_stride + ((at & 6) << program->inner) + (at >> 3) * 2 +
                   (at & 1)];
  }
}

/* A task on its way from memory, in a form that the compiler moves with the widest loads. */
typedef struct __attribute__((aligned(16))) packed_task {
  uint64_t word[sizeof(me_task) / sizeof(uint64_t)];
} packed_task;

HELPER packed_task fetch_task(const me_program *program, int index) {
  packed_task packed;
  __builtin_memcpy(&packed, __builtin_assume_aligned(program->tasks + index, 16), sizeof packed);
  return packed;
}

/* Runs a step's levels, but for the last barrier. A GPU thread fetches its next task into registers
 * before it runs the present one; a CPU reads each where it lies. */
HELPER void run_levels(parka_team team, worker me, const me_batch *batch, const me_program *program,
                       me_step step, real *cell) {
  int i = program->levels[step.first_level] + me.rank;
  packed_task next = fetch_task(program, i);
  for (int level = step.first_level; level < step.last_level; level++) {
    const int end = program->levels[level + 1];
    if (level > step.first_level) parka_team_barrier(team);
    for (bool more = true; more;) {
      me_task task;
      __builtin_memcpy(&task, &next, sizeof task);
      const bool due = i < end;
      const me_task *present = PARKA_DEVICE_PASS ? &task : &program->tasks[i];
      more = i + me.size < end;
      i = more ? i + me.size : end + me.rank;
      next = fetch_task(program, i);
      if (due) run_task(cell, present, &batch->model);
    }
  }
}

/* The first barrier ends the levels, and the previous step's use of the amplitudes. */
HELPER void run_amplitudes(parka_team team, worker me, const me_program *program, int64_t step,
                           real *cell, colour_real *amplitudes) {
  const int count = program->amplitude_count;
  const me_amplitude_task *tasks = program->amplitudes + step * count;
  parka_team_barrier(team);
  for (int i = me.rank; i < count; i += me.size) {
    const me_amplitude_task task = tasks[i];
    run_amplitude_task(cell, PARKA_DEVICE_PASS ? &task : &tasks[i], program, amplitudes);
  }
  parka_team_barrier(team);
}

HELPER void run_program(parka_team team, const me_batch *batch, const me_program *program,
                        real *cell, colour_real *amplitudes) {
  const worker me = {parka_team_rank(team), parka_team_size(team)};
  const int64_t first = parka_league_rank(team) * LANES;
  const int particles = program->gluons + 2;
  for (int i = me.rank; i < 4 * particles; i += me.size) {
    const real x = load_component(batch, particles, first, i);
    cell[i] = i < 8 ? -x : x;
  }
  parka_team_barrier(team);

  real sum = zero();
  for (int n = 0; n < program->group_steps; n++) {
    const int64_t index = (int64_t)batch->group * program->group_steps + n;
    const me_step step = program->steps[index];
    run_levels(team, me, batch, program, step, cell);
    run_amplitudes(team, me, program, index, cell, amplitudes);
    if (batch->amplitudes)
      store_step(me, batch, program, first, step.first_polarisation, amplitudes);
    else
      sum += from_colour(sum_colours(team, me, batch->colour, program, amplitudes));
  }
  if (!batch->amplitudes) store_team_squares(team, batch, first, sum);
}

PARKA_TEAM_FOR(parka_bounded(ME_KERNEL(recursion), ME_MAX_TEAM, 1), team, (me_batch, batch),
               (me_program, program)) {
  real *cell = parka_scratch(team, real, program.cells);
  run_program(team, &batch, &program, cell,
              parka_scratch(team, colour_real, batch.colour.rows * program.row_stride));
}

/* For programs whose currents outgrow the fast scratch. */
PARKA_TEAM_FOR(parka_bounded(ME_KERNEL(large_recursion), ME_MAX_TEAM, 1), team, (me_batch, batch),
               (me_program, program)) {
  run_program(team, &batch, &program, parka_large_scratch(team, real, program.cells),
              parka_scratch(team, colour_real, batch.colour.rows * program.row_stride));
}

#endif
