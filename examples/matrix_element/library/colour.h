/* Colour flows, and the matrix of their products summed over colours. */
#ifndef ME_COLOUR_H
#define ME_COLOUR_H

#include "process.h"

typedef struct me_colour {
  int flows;
  int64_t *numerators; /* the upper triangle, by columns */
  int64_t denominator;
  /* Amplitudes are stored in rows. See me_colour_blocks. */
  int rows, orbits, full_orbits;
  int32_t *flow_rows;
} me_colour;

/* False if memory ran out. */
bool me_colour_create(const me_process *process, me_colour *colour);
void me_colour_destroy(me_colour *colour);

int64_t me_colour_numerator(const me_colour *colour, int one, int other);

/* The matrix over `divisor`, as me_colour_blocks describes it or as a symmetric square of rows.
 * The caller frees the result, which has `*count` elements and is null if memory ran out. */
double *me_colour_as_blocks(const me_colour *colour, int divisor, int64_t *count);
double *me_colour_as_square(const me_colour *colour, int divisor, int64_t *count);

#endif
