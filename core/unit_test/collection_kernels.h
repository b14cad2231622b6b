#include <parka/collection.h>
#include <parka/kernel.h>

PARKA_COLLECTION(particles, (double, x), (char, label), parka_scalar(double, step), (float, v),
                 parka_scalar(int32_t, moved));

PARKA_FOR(drift, i, (particles, p)) {
  parka_item(p, x, i) += *p.step * (double)parka_item(p, v, i);
  parka_item(p, label, i) = (char)(parka_collection_size(p) % 100);
  parka_atomic_add(p.moved, 1);
}
