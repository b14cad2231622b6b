/* Writes the program of g g -> t tbar + gluons: see kernels/program.h. */
#ifndef ME_PLAN_H
#define ME_PLAN_H

#include "../kernels/program.h"
#include "colour.h"

/* None of these changes the result beyond rounding. They trade scratch for repeated work. */
typedef struct me_plan_options {
  int inner;        /* gluons whose two polarisations are in every step */
  int kept_gluons;  /* gluon currents up to this length stay for all their polarisations */
  int kept_quarks;  /* the same for quark currents and bilinears */
  int shuffle_from; /* from this length, most gluon currents are sums of others */
  int groups;       /* runs of steps that start afresh */
  int wave;         /* threads that run in lock step; 1 on the host */
} me_plan_options;

/* A growing array. */
typedef struct me_list {
  void *items;
  size_t count, capacity;
} me_list;

/* False if memory ran out. */
bool me_append(me_list *list, const void *item, size_t size);

/* The cells of one current. */
typedef struct me_extent {
  me_address address;
  int cells;
} me_extent;

/* The program's pointers are left nullptr; these lists hold their contents. */
typedef struct me_plan {
  me_program program;
  me_list steps, levels, tasks, amplitudes;
  me_list extents;
} me_plan;

/* False if memory ran out. The plan needs destroying either way. */
bool me_plan_create(int gluons, const me_colour *colour, me_plan_options options, me_plan *plan);
void me_plan_destroy(me_plan *plan);

#endif
