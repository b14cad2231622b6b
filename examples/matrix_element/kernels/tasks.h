/* What each task of a program does to a team's scratch. */
#ifndef ME_TASKS_H
#define ME_TASKS_H

#include "batch.h"
#include "fermions.h"
#include "program.h"

/* Every type here is a struct of reals, so a cell's address may be taken as any of them. */
#define AT(type, address) (*PAIRED(type, cell + (address)))

typedef struct internal_line {
  vector k;
  cplx factor;
} internal_line;

HELPER void store_current(real *cell, const me_task *task, gluon g, bool with_field) {
  if (with_field) AT(tensor, task->out + ME_VECTOR_CELLS) = g.f;
  AT(vector, task->out) = g.a;
  if (task->flags & ME_EVEN)
    AT(vector, task->out + (with_field ? ME_GLUON_CELLS : ME_VECTOR_CELLS)) = negative(g.a);
}

/* Loops over terms are unrolled, with a test in each turn, to keep the task in registers. */
HELPER void gluon_current(real *cell, const me_task *task, bool with_field) {
  const vector k = AT(vector, task->momentum);
  gluon sum = empty_gluon();
  PARKA_UNROLL
  for (int64_t t = 0; t < ME_MAX_GLUONS - 1; t++)
    if (t == 0 || t < task->terms)
      sum = add_split(sum, k, AT(gluon, task->in[2 * t]), AT(gluon, task->in[2 * t + 1]));
  store_current(cell, task, close_current(sum, k, AT(internal_line, task->momentum).factor.re),
                with_field);
}

HELPER void shuffle(real *cell, const me_task *task, bool with_field) {
  const real sign = REAL(splat)(task->flags & ME_NEGATIVE ? -1 : 1);
  gluon sum = empty_gluon();
  PARKA_UNROLL
  for (int t = 0; t < ME_TASK_INPUTS; t++) {
    if (t >= 2 && t >= task->terms) break;
    sum.a = plus(sum.a, times(sign, AT(vector, task->in[t])));
    if (!with_field) continue;
    const tensor f = AT(gluon, task->in[t]).f;
    const tensor next = {sum.f.tx + sign * f.tx, sum.f.ty + sign * f.ty, sum.f.tz + sign * f.tz,
                         sum.f.xy + sign * f.xy, sum.f.xz + sign * f.xz, sum.f.yz + sign * f.yz};
    sum.f = next;
  }
  store_current(cell, task, sum, with_field);
}

HELPER void quark_current(real *cell, const me_task *task, scalar mass) {
  const spinor direct = slash(AT(vector, task->in[0]), AT(spinor, task->in[1]));
  const spinor emitted = slash(AT(vector, task->in[2]), AT(spinor, task->in[3]));
  const cplx factor = AT(internal_line, task->in[ME_TASK_INPUTS - 1]).factor;
  spinor sum[2] = {add_scaled(direct, factor, emitted),
                   add_scaled(partner(direct), factor, partner(emitted))};
  PARKA_UNROLL
  for (int64_t t = 2; t < 4; t++) {
    if (t >= task->terms) break;
    PARKA_UNROLL
    for (int s = 0; s < 2; s++)
      sum[s] = add_slash(sum[s], AT(vector, task->in[2 * t]),
                         AT(spinor_pair, task->in[2 * t + 1]).spin[s]);
  }
  if (!(task->flags & ME_AMPUTATED)) {
    const internal_line p = AT(internal_line, task->momentum);
    PARKA_UNROLL
    for (int s = 0; s < 2; s++) sum[s] = propagate(p.k, mass, p.factor, sum[s]);
  }
  AT(spinor_pair, task->out).spin[0] = sum[0];
  AT(spinor_pair, task->out).spin[1] = sum[1];
}

HELPER void set_propagator(real *cell, const me_task *task, const me_model *model) {
  vector k = AT(vector, task->in[0]);
  PARKA_UNROLL
  for (int t = 1; t < ME_MAX_GLUONS; t++)
    if (t < task->terms) k = plus(k, AT(vector, task->in[t]));
  internal_line *out = &AT(internal_line, task->out);
  if (task->kind == ME_GLUON_PROPAGATOR) {
    out->k = k;
    out->factor.re = gluon_propagator(k);
  } else {
    const bool quark = task->flags & ME_QUARK_END;
    out->k = quark ? negative(k) : k;
    out->factor =
        massive_propagator(k, (scalar)model->mass, (scalar)(quark ? -model->width : model->width));
  }
}

HELPER void run_task(real *cell, const me_task *task, const me_model *model) {
  const scalar mass = (scalar)model->mass;
  switch (task->kind) {
  case ME_EXTERNAL_GLUON: {
    const vector k = AT(vector, task->momentum);
    const polarisations e = polarisations_of(k);
    AT(gluon, task->out) = plane_wave(k, e.along[0]);
    AT(gluon, task->in[0]) = plane_wave(k, e.along[1]);
    break;
  }
  case ME_EXTERNAL_QUARK:
    AT(spinor, task->out) =
        massive_spinor(AT(vector, task->momentum), task->flags & ME_QUARK_END ? mass : -mass);
    break;
  case ME_GLUON_PROPAGATOR:
  case ME_QUARK_PROPAGATOR: set_propagator(cell, task, model); break;
  case ME_GLUON_CURRENT:
    if (task->flags & ME_NO_FIELD)
      gluon_current(cell, task, false);
    else
      gluon_current(cell, task, true);
    break;
  case ME_SHUFFLE:
    if (task->flags & ME_NO_FIELD)
      shuffle(cell, task, false);
    else
      shuffle(cell, task, true);
    break;
  case ME_FIRST_EMISSION:
    AT(spinor, task->out) = numerator(AT(vector, task->momentum), mass,
                                      slash(AT(vector, task->in[0]), AT(spinor, task->in[1])));
    break;
  case ME_BILINEAR:
    AT(bilinear, task->out) = open_vertex(AT(spinor, task->in[0]), AT(spinor, task->in[1]));
    break;
  case ME_QUARK_CURRENT: quark_current(cell, task, mass); break;
  default: break;
  }
}

/* Adds the terms between spinor pairs, and stores the result. */
HELPER void finish_amplitude(real *cell, const me_address product[][2], const me_program *program,
                             spin_matrix m, colour_real *amplitude) {
  PARKA_UNROLL
  for (int p = 0; p < ME_MAX_PRODUCTS; p++) {
    if (p >= program->gluons - 3) break;
    m = add_products(m, &AT(spinor_pair, product[p][0]), &AT(spinor_pair, product[p][1]));
  }
  PARKA_UNROLL
  for (int s = 0; s < 4; s++) {
    colour_real *out = PAIRED(colour_real, amplitude + (2 * s << program->inner));
    out[0] = to_colour(m.spin[s].re);
    out[1] = to_colour(m.spin[s].im);
  }
}

/* A GPU takes a task's two orderings together, to load each bilinear once. A CPU has too few
 * registers for that. */
enum { TOGETHER = PARKA_DEVICE_PASS ? 2 : 1 };

/* Meets in the middle. Each term has the same middle gluon at a vertex, between a current from
 * the quark's end and one from the antiquark's. */
HELPER void run_amplitude_task(real *cell, const me_amplitude_task *task, const me_program *program,
                               colour_real *amplitudes) {
  const cplx factor[2] = {CPLX(conj)(AT(internal_line, task->propagator[0]).factor),
                          AT(internal_line, task->propagator[1]).factor};
  const cplx both = CPLX(mul)(factor[0], factor[1]);
  const quaternion middle = attach(AT(bilinear, task->bilinear[3]), AT(vector, task->middle));
  for (int first = 0; first < 2; first += TOGETHER) {
    line_sum sum[TOGETHER];
    PARKA_UNROLL
    for (int i = 0; i < 3 * TOGETHER; i++) {
      const int t = i / TOGETHER, o = i % TOGETHER;
      const quaternion term =
          attach(AT(bilinear, task->bilinear[t]), AT(vector, task->ordering[first + o].current[t]));
      const bool odd = first + o == 1 && program->gluons % 2 == 0;
      sum[o] = t == 0 ? add_line(start_lines(term), odd ? CPLX(neg)(both) : both, middle)
                      : add_line(sum[o], factor[t - 1], term);
    }
    PARKA_UNROLL
    for (int o = 0; o < TOGETHER; o++)
      finish_amplitude(cell, task->ordering[first + o].product, program, spins_of(sum[o]),
                       amplitudes + task->out[first + o]);
  }
}

#endif
