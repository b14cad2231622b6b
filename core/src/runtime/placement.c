#include "runtime/placement.h"

#include <limits.h>

parka_status parka_place_device(int count, int *device) {
  (void)count;
  *device = 0;
  return PARKA_SUCCESS;
}

parka_status parka_place_threads(int *threads) {
  *threads = INT_MAX;
  return PARKA_SUCCESS;
}
