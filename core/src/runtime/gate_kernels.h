#include <parka/kernel.h>

PARKA_FOR(stand_at_gate, i, (uint64_t *, openings), (uint64_t, turn)) {
  while (parka_atomic_load(openings) < turn) PARKA_IF_DEVICE(parka_vendor_pause());
}
