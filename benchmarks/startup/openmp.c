#include "startup.h"

int main(void) {
  const double start = bench_now();
  static int cells[STARTUP_CELLS];
#pragma omp parallel for
  for (int i = 0; i < STARTUP_CELLS; i++) cells[i] = i;
  return report_startup(start, bench_now(), cells[STARTUP_CELLS - 1]);
}
