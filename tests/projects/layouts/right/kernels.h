#include <parka/kernel.h>

#ifndef RIGHT
#define RIGHT 2
#endif

PARKA_REDUCE(identify, i, (parka_sum_i32, id)) { *id += RIGHT * 100 + PARKA_VECTOR_BYTES; }
