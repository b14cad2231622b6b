/* What the library knows of a process beyond its public description. */
#ifndef ME_PROCESS_H
#define ME_PROCESS_H

#include <parka_me.h>

enum { ME_GLUON = 21, ME_BOTTOM = 5, ME_TOP = 6, ME_STOP = 1000006 };

/* The kernel that computes the amplitudes. */
typedef enum me_kernel {
  ME_RECURSION,
  ME_GG_TT,
  ME_GG_TTG,
  ME_GG_BB,
  ME_GG_SQUARKS,
  ME_GG_TTTT,
  ME_GU_TTU,
  ME_GUX_TTUX,
  ME_EE_MUMU
} me_kernel;

typedef struct me_process {
  parka_me_process public;
  me_kernel kernel;
  int divisor;    /* initial helicities and colours, times the symmetry factor */
  int max_groups; /* that the kernel can cut its polarisations into */
  int spin_bits;  /* the low bits of a helicity index, which are never linear polarisations */
  int8_t helicity_bit[PARKA_ME_MAX_PARTICLES];
  int first_leading_flow;
  double top_mass, top_width; /* in the reference files */
} me_process;

/* The table's entry, also for a copy of its public part. */
const me_process *me_process_of(const parka_me_process *process);

#endif
