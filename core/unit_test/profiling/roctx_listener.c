#include "listener.h"

EXPORTED(int roctxRangePushA(const char *name)) { return hear_push(name); }
EXPORTED(int roctxRangePop(void)) { return hear_pop(); }
