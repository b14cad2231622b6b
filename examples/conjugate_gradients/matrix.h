#ifndef MATRIX_H
#define MATRIX_H

#include <parka/crs.h>

/* A sparse matrix in compressed rows, with one value for each entry of the pattern. */
typedef struct matrix {
  parka_crs pattern;
  double *values;
} matrix;

#endif
