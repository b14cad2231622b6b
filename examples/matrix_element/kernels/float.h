/* A kernel file: everything in single precision. */
#define ME_AMPLITUDE_BITS 32
#define ME_COLOUR_BITS 32
#define ME_KERNEL(name) name##_float
#include "all.h"
