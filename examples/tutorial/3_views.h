#include <parka/kernel.h>
#include <parka/view.h>

/* A view type: its name, element, rank and layout. A checked build tests every index. */
PARKA_VIEW(plate, double, 2, PARKA_ROW_MAJOR);

PARKA_FOR(heat_top_edge, j, (double, degrees), (plate, u)) { parka_at(u, 0, j) = degrees; }

/* A kernel over a box has an index for each axis. The last should be the contiguous one. */
PARKA_FOR(relax, (i, j), (plate, from), (plate, to)) {
  parka_at(to, i, j) = 0.25 * (parka_at(from, i - 1, j) + parka_at(from, i + 1, j) +
                               parka_at(from, i, j - 1) + parka_at(from, i, j + 1));
}
