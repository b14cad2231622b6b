/* What the host hands to the kernels. Nothing here depends on the precision. */
#ifndef ME_BATCH_H
#define ME_BATCH_H

#include <parka/function.h>

/* Kernels measure energies in this many GeV, which keeps float amplitudes inside their range. */
constexpr double ME_UNIT_GEV = 256;

/* Masses and widths in kernel units, and couplings without g_s. */
typedef struct me_model {
  double mass, width;             /* of the coloured particle */
  double boson_mass, boson_width; /* of the Z or the Higgs */
  double photon;                  /* e^2 */
  double z[2];                    /* the couplings of right- and left-handed leptons */
  double higgs;                   /* the ggH coupling times the Yukawa coupling */
  double mixing;                  /* the factor on each squark vertex */
} me_model;

/* The split path's amplitudes: a matrix with one row per colour flow. Each helicity has two
 * columns, for its real and imaginary part. A row holds groups of columns, a group holds tiles of
 * events, and a tile holds each column for all its events. */
typedef struct me_layout {
  int64_t row_stride, group_stride;
  int groups, group_columns; /* powers of two */
  int tile;                  /* a power of two, and at least the SIMD width */
} me_layout;

PARKA_INLINE int64_t me_position(me_layout layout, int64_t event, int column) {
  const int64_t lane = event & (layout.tile - 1);
  const int within = column & (layout.group_columns - 1);
  return (int)((unsigned)column / (unsigned)layout.group_columns) * layout.group_stride +
         (event - lane) * layout.group_columns + (int64_t)within * layout.tile + lane;
}

/* The colour matrix. With `orbits` 0 it is one block. Otherwise rows come in orbits of 8, and their
 * Walsh-Hadamard transform splits it into 8 blocks of that size. A block is stored so that
 * x' C x is the sum over i <= j of x[i] x[j] block[j * pitch + i]. */
typedef struct me_colour_blocks {
  const void *blocks;
  int rows;
  int orbits;
  int full_orbits; /* the others have four flows: row 7 - k stands for row k */
} me_colour_blocks;

enum { ME_ORBIT = 8 };

#define me_block_pitch(size) (((size) + 1) & ~1)

typedef struct me_batch {
  int64_t events;
  const double *momenta; /* [event][particle][4] in GeV */
  const double *g_s;     /* per event, or nullptr for `fixed_g_s` */
  double *squares;
  double fixed_g_s;
  double units; /* from kernel units to GeV */
  int order;    /* the power of g_s in the amplitude */
  me_model model;
  me_colour_blocks colour;

  void *amplitudes; /* nullptr on the fused path */
  me_layout layout;
  int group; /* the share of the polarisations that this launch computes */
} me_batch;

/* The per-event choices, and the weights behind them. Every pointer may be null. */
typedef struct me_choices {
  const double *helicity_random, *flow_random;
  int32_t *helicity, *flow;
  double *helicity_weights, *flow_weights;
} me_choices;

/* A process's helicities and flows, as the split path's kernels see them. */
typedef struct me_states {
  int helicities;
  int spin_bits; /* the low bits of a helicity's index; the others start as linear polarisations */
  int flows, first_leading_flow;
  const int32_t *flow_rows;
  const double *flow_norms; /* the diagonal of the colour matrix */
  void *helicity_sums;      /* one more row of the layout, used at the real parts */
  double *flow_sums;        /* [flow][capacity] */
  int64_t capacity;         /* in events */
} me_states;

#endif
