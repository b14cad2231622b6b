/* A kernel file: amplitudes in double precision, and their colour sum in single. */
#define ME_AMPLITUDE_BITS 64
#define ME_COLOUR_BITS 32
#define ME_KERNEL(name) name##_mixed
#include "all.h"
