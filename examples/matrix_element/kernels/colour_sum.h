/* The colour sum, for the fused and the split path alike. */
#ifndef ME_COLOUR_SUM_H
#define ME_COLOUR_SUM_H

#include "batch.h"
#include "numbers.h"

enum { PANEL = 4 };

/* One complex amplitude for each row of a block, at re[j * stride] and `imaginary` further on. */
typedef struct column {
  const colour_real *re;
  int64_t stride, imaginary;
  bool adjacent; /* whether `imaginary` is known to be 1, and the real parts to be PAIRED */
} column;

typedef struct colour_complex {
  colour_real re, im;
} colour_complex;

HELPER colour_complex element(column x, int j) {
  const colour_real *at = x.re + j * x.stride;
  if (x.adjacent) at = PAIRED(const colour_real, at);
  const colour_complex z = {at[0], at[x.imaginary]};
  return z;
}

/* Adds a column of the block, times z, to the sums of its first `rows` rows. */
HELPER void add_column(colour_complex *sum, int rows, const colour_scalar *c, colour_complex z) {
  PARKA_UNROLL
  for (int i = 0; i < PANEL; i++) {
    if (i >= rows) break;
    sum[i].re += c[i] * z.re;
    sum[i].im += c[i] * z.im;
  }
}

/* The part of x' C x that comes from the PANEL rows at `top`, whose sums stay in registers. */
HELPER colour_real panel_form(int size, const colour_scalar *block, int top, column x) {
  const colour_complex empty = {to_colour(-zero()), to_colour(-zero())};
  colour_complex sum[PANEL] = {empty, empty, empty, empty}, total = empty;
  const ptrdiff_t pitch = me_block_pitch(size);
  for (int j = top + PANEL; j < size; j++)
    add_column(sum, PANEL, PAIRED(const colour_scalar, block + j * pitch + top), element(x, j));
  PARKA_UNROLL
  for (int k = PANEL - 1; k >= 0; k--) {
    if (top + k >= size) continue;
    const colour_complex z = element(x, top + k);
    add_column(sum, k + 1, PAIRED(const colour_scalar, block + (top + k) * pitch + top), z);
    total.re += sum[k].re * z.re;
    total.im += sum[k].im * z.im;
  }
  return total.re + total.im;
}

/* All of it, for a size that the compiler knows. */
HELPER colour_real unrolled_form(int size, const colour_scalar *block, column x) {
  colour_real sum = to_colour(-zero());
  PARKA_UNROLL
  for (int top = 0; top < size; top += PANEL) sum += panel_form(size, block, top, x);
  return sum;
}

/* Every `parts`th panel of it, for any size. */
HELPER colour_real partial_form(int size, const colour_scalar *block, int part, int parts,
                                column x) {
  colour_real sum = to_colour(zero());
  for (int top = part * PANEL; top < size; top += parts * PANEL)
    sum += panel_form(size, block, top, x);
  return sum;
}

HELPER const colour_scalar *block_at(me_colour_blocks colour, int block) {
  return (const colour_scalar *)colour.blocks +
         (ptrdiff_t)block * colour.orbits * me_block_pitch(colour.orbits);
}

/* The Walsh-Hadamard transform of one orbit in the column x[row * stride], in place. */
HELPER void transform_orbit(me_colour_blocks colour, int orbit, colour_real *x, int64_t stride) {
  x += (int64_t)orbit * ME_ORBIT * stride;
  colour_real v[ME_ORBIT];
  PARKA_UNROLL
  for (int k = 0; k < ME_ORBIT; k++)
    v[k] = k < ME_ORBIT / 2 || orbit < colour.full_orbits ? x[k * stride] : v[ME_ORBIT - 1 - k];
  PARKA_UNROLL
  for (int bit = 0; bit < 3; bit++) {
    PARKA_UNROLL
    for (int k = 0; k < ME_ORBIT; k++) {
      if (k >> bit & 1) continue;
      const colour_real low = v[k], high = v[k | 1 << bit];
      v[k] = low + high;
      v[k | 1 << bit] = low - high;
    }
  }
  PARKA_UNROLL
  for (int k = 0; k < ME_ORBIT; k++) x[k * stride] = v[k];
}

#endif
