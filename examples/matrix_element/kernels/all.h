/* Every kernel, in the precision that double.h, mixed.h or float.h has set. */
#include "recursion.h"
#include "small_processes.h"
#include "split.h"
#include "two_lines.h"
