/* A kernel file. parka_add_kernels compiles it for each vector level and each GPU. */
#include <parka/kernel.h>

/* The kernel's name, its index, and then (type, name) for each parameter. */
PARKA_FOR(count_up, i, (double *, x)) { x[i] = (double)i; }

PARKA_FOR(axpy, i, (double, a), (const double *, x), (double *, y)) { y[i] += a * x[i]; }
