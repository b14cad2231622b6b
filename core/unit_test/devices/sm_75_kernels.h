#include <parka/kernel.h>

PARKA_FOR(built_for_sm_75, i, (int *, cells)) { cells[i] = 1; }
