#include <parka/collection.h>
#include <parka/crs.h>
#include <parka/kernel.h>
#include <parka/view.h>

PARKA_VIEW(vector, double, 1, PARKA_ROW_MAJOR);
PARKA_VIEW(matrix, int32_t, 2, PARKA_COLUMN_MAJOR);
PARKA_COLLECTION(hits, (float, energy), parka_scalar(int32_t, total));

PARKA_FOR(set_vector, i, (vector, x)) { parka_at(x, i) = 1; }
PARKA_FOR(set_matrix, (i, j), (matrix, a)) { parka_at(a, i, j) = 1; }
PARKA_FOR(set_energy, i, (hits, all)) { parka_item(all, energy, i) = 1; }
PARKA_FOR(set_count, i, (parka_crs, rows)) { parka_crs_count(rows, i) = 1; }
