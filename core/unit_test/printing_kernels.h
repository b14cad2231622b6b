#include <parka/kernel.h>

PARKA_FOR(speak, i, (double, x)) {
  if (i == 7) parka_printf("index %lld has %.2f\n", (long long)i, x);
}
