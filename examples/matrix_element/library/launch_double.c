#include "../kernels/double.h"

#include "launch_template.h"
