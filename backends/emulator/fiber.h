/* Stack switching for x86-64. swapcontext would make a system call for every switch. */
#ifndef EMULATOR_FIBER_H
#define EMULATOR_FIBER_H

/* Leaves the caller's stack pointer in `*from`, and carries on wherever `to` was left. */
void switch_fiber(void **from, void *to);

/* A stack pointer at which `start`, which must not return, begins. `top` is a multiple of 16. */
void *prepare_fiber(char *top, void (*start)(void));

#endif
