/* This process's part of a node that it may share with other ranks. */
#ifndef PARKA_RUNTIME_PLACEMENT_H
#define PARKA_RUNTIME_PLACEMENT_H

#include <parka/error.h>

/* The default among `count` GPUs. The caller checks that it exists. */
parka_status parka_place_device(int count, int *device);

/* The most threads that an OpenMP queue takes unless the user asks for a number. */
parka_status parka_place_threads(int *threads);

#endif
