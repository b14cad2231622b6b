#include <parka/exact.h>
#include <parka/kernel.h>

PARKA_REDUCE(sum_successors, i, (parka_sum_i64, sum)) { *sum += i + 1; }

PARKA_REDUCE(find_least, i, (parka_minloc_f64, least)) {
  parka_min_at(least, i == 17 || i == 4099 || i == 99999 ? 1.0 : 5.0, i);
}

PARKA_REDUCE(add_drifting, i, (parka_exact_partial_f64, sum)) {
  parka_exact_add(sum, i % 2 == 1 ? 1.0 : (i % 4 == 0 ? 1e16 : -1e16));
}

PARKA_FOR(count_from, i, (int64_t, first), (int64_t *, cells)) { cells[i] = first + i; }

PARKA_REDUCE(count_wrong, i, (parka_sum_i64, wrong), (int64_t, first), (const int64_t *, cells)) {
  *wrong += cells[i] != first + i;
}

PARKA_FUNCTION uint32_t mix(uint32_t left, uint32_t middle, uint32_t right) {
  return 3 * left + 5 * middle + 7 * right;
}

PARKA_FOR(step, i, (const uint32_t *, from), (uint32_t *, to)) {
  to[i] = mix(from[i - 1], from[i], from[i + 1]);
}
