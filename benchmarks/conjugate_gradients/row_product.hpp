// One row of A p, for the peers that give each thread a row.
#ifndef ROW_PRODUCT_HPP
#define ROW_PRODUCT_HPP

#include "peer.h"

#ifdef __CUDACC__
#define BOTH_SIDES __host__ __device__
#else
#define BOTH_SIDES
#endif

// Loads `ahead` entries at a time. The example takes 7 on a GPU, and 1 is the plain loop.
template <int ahead>
BOTH_SIDES inline double row_product(const linear_system &a, int row, const double *p) {
  const int64_t end = a.start[row + 1];
  double sum = 0;
  // Compilers unroll this form, and not the one below.
  if constexpr (ahead == 1) {
    for (int64_t k = a.start[row]; k < end; k++) sum += a.values[k] * p[a.columns[k]];
  } else {
    for (int64_t first = a.start[row]; first < end; first += ahead) {
      const int left = static_cast<int>(end - first);
      double value[ahead];
      int32_t column[ahead];
      for (int k = 0; k < ahead; k++) {
        value[k] = k < left ? a.values[first + k] : 0;
        column[k] = k < left ? a.columns[first + k] : row;
      }
      for (int k = 0; k < ahead; k++) sum += value[k] * p[column[k]];
    }
  }
  return sum;
}

#endif
