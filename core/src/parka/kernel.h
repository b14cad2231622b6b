/* Parka's API for kernel files. Host code includes <parka/parka.h>. */
#ifndef PARKA_KERNEL_H
#define PARKA_KERNEL_H

#include <parka/atomic.h>
#include <parka/check.h>
#include <parka/collection.h>
#include <parka/complex.h>
#include <parka/crs.h>
#include <parka/debug.h>
#include <parka/function.h>
#include <parka/math.h>
#include <parka/patterns.h>
#include <parka/reducers.h>
#include <parka/simd.h>
#include <parka/team.h>
#include <parka/view.h>

#if PARKA_DEVICE_PASS
#include <parka/gpu/c_math.h>
#endif

#endif
