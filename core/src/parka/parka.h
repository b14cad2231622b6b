/* Parka's host API. Kernel files include <parka/kernel.h>. */
#ifndef PARKA_PARKA_H
#define PARKA_PARKA_H

#include <parka/collection.h>
#include <parka/crs.h>
#include <parka/error.h>
#include <parka/event.h>
#include <parka/graph.h>
#include <parka/launch.h>
#include <parka/memory.h>
#include <parka/policy.h>
#include <parka/queue.h>
#include <parka/sort.h>
#include <parka/space.h>
#include <parka/tools.h>
#include <parka/version.h>
#include <parka/view.h>

#endif
