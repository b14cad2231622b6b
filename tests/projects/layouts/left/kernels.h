#include <parka/kernel.h>

PARKA_REDUCE(identify, i, (parka_sum_i32, id)) { *id += 100 + PARKA_VECTOR_BYTES; }
