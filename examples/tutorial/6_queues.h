#include <parka/kernel.h>

PARKA_FOR(add_up, i, (const double *, piece), (double *, total)) { total[i] += piece[i]; }

PARKA_REDUCE(sum_all, i, (parka_sum_f64, sum), (const double *, x)) { *sum += x[i]; }
