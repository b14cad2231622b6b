#include <parka/kernel.h>

PARKA_FOR(number, i, (int *, cells)) { cells[i] = (int)i; }
