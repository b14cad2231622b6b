#include "../kernels/mixed.h"

#include "launch_template.h"
