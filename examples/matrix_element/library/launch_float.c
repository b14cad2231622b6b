#include "../kernels/float.h"

#include "launch_template.h"
