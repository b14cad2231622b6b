#include "left/kernels.h"
