/* A kernel file: everything in double precision. */
#define ME_AMPLITUDE_BITS 64
#define ME_COLOUR_BITS 64
#define ME_KERNEL(name) name##_double
#include "all.h"
