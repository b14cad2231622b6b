#include <parka/kernel.h>

PARKA_FOR(fill, i, (int64_t *, x), (int64_t, value)) { x[i] = value; }

PARKA_REDUCE(add, i, (parka_sum_i64, sum), (const int64_t *, x)) { *sum += x[i]; }

PARKA_SCAN(add_up, i, (parka_sum_i64, sum), final, (const int64_t *, x)) { *sum += x[i]; }
