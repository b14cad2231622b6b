/* Places a plan's currents so that the threads of a wave seldom meet in a bank of the scratch. */
#ifndef ME_BANKS_H
#define ME_BANKS_H

#include "plan.h"

/* `banks` is how many pairs of cells the scratch can serve at once, at most 16. Changes the plan's
 * addresses and its size. False if memory ran out. */
bool me_spread_over_banks(me_plan *plan, int banks);

#endif
