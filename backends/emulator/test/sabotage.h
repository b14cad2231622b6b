/* Makes one of Parka's allocations or vendor calls fail. The linker sends the C library's here. */
#ifndef SABOTAGE_H
#define SABOTAGE_H

#include <stdint.h>

typedef enum sabotage {
  ONE_CALL,           /* of either kind */
  ALLOCATIONS_FROM_ON /* that allocation and all later ones, so that trying again does not help */
} sabotage;

/* Lets `spared` calls pass first. */
void start_sabotage(sabotage kind, int64_t spared);

/* The name of the first call that was made to fail, or nullptr. */
const char *stop_sabotage(void);

/* Host allocations that have been made and not freed. */
int64_t live_host_blocks(void);

#endif
