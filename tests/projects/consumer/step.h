/* The tests edit this file and kernels.h, and expect every variant to follow. */
#define STEP 3
