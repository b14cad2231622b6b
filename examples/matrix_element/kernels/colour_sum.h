/* The colour sum, for the fused and the split path alike. */
#ifndef ME_COLOUR_SUM_H
#define ME_COLOUR_SUM_H

#include "batch.h"
#include "numbers.h"

enum { PANEL = 4 };

/* x' C x for one block and one complex amplitude, whose parts are re[j * stride] and
 * im[j * stride]. Taking PANEL rows at a time keeps eight sums in registers. */
PARKA_INLINE colour_real block_form(int size, const colour_scalar *PARKA_RESTRICT block,
                                    const colour_real *re, const colour_real *im, int64_t stride) {
  const colour_real empty = to_colour(-zero());
  colour_real total_re = empty, total_im = empty;
  for (int top = 0; top < size; top += PANEL) {
    colour_real sum_re[PANEL] = {empty, empty, empty, empty};
    colour_real sum_im[PANEL] = {empty, empty, empty, empty};
    for (int j = top + PANEL; j < size; j++) {
      PARKA_UNROLL
      for (int i = 0; i < PANEL; i++) {
        sum_re[i] += block[j * size + top + i] * re[j * stride];
        sum_im[i] += block[j * size + top + i] * im[j * stride];
      }
    }
    PARKA_UNROLL
    for (int k = PANEL - 1; k >= 0; k--) {
      const int j = top + k;
      if (j >= size) continue;
      PARKA_UNROLL
      for (int i = 0; i < PANEL; i++) {
        if (i > k) continue;
        sum_re[i] += block[j * size + top + i] * re[j * stride];
        sum_im[i] += block[j * size + top + i] * im[j * stride];
      }
      total_re += sum_re[k] * re[j * stride];
      total_im += sum_im[k] * im[j * stride];
    }
  }
  return total_re + total_im;
}

/* The Walsh-Hadamard transform of one orbit in the column x[row * stride], in place. */
PARKA_INLINE void transform_orbit(me_colour_blocks colour, int orbit, colour_real *x,
                                  int64_t stride) {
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

/* One block's part of the sum, after that transform. Five gluons get straight-line code. */
PARKA_INLINE colour_real transformed_form(me_colour_blocks colour, int block, const colour_real *re,
                                          const colour_real *im, int64_t stride) {
  const int size = colour.orbits;
  const colour_scalar *matrix = (const colour_scalar *)colour.blocks + (int64_t)block * size * size;
  re += block * stride;
  im += block * stride;
  if (size == 16) return block_form(16, matrix, re, im, ME_ORBIT * stride);
  return block_form(size, matrix, re, im, ME_ORBIT * stride);
}

#endif
