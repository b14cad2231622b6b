/* The recursion as data. The host works out which currents each amplitude needs, in what order and
 * where they lie in a team's scratch; the kernel only runs the resulting tasks. */
#ifndef ME_PROGRAM_H
#define ME_PROGRAM_H

#include <parka/function.h>

enum { ME_MAX_GLUONS = 6, ME_MAX_TEAM = 512 };

/* An index into the scratch, whose cells are one number for each event of a SIMD pack. The
 * external momenta come first, all outgoing. Addresses are even. */
typedef uint16_t me_address;

/* Sizes in cells. */
enum {
  ME_VECTOR_CELLS = 4,
  ME_PROPAGATOR_CELLS = 6, /* a momentum and 1 / (p^2 - m^2 + i m width) */
  ME_GLUON_CELLS = 10,     /* a current and its field strength */
  ME_SPINOR_CELLS = 8,
  ME_PAIR_CELLS = 16,
  ME_BILINEAR_CELLS = 16
};

typedef enum me_task_kind {
  ME_IDLE,             /* fills a wave, so that none mixes two kinds */
  ME_EXTERNAL_GLUON,   /* `out` and in[0] get the two polarisations */
  ME_EXTERNAL_QUARK,   /* a spinor */
  ME_GLUON_PROPAGATOR, /* of the sum of `terms` momenta */
  ME_QUARK_PROPAGATOR, /* likewise */
  ME_GLUON_CURRENT,    /* from `terms` splits (in[2t], in[2t + 1]) */
  ME_SHUFFLE,          /* the sum of `terms` gluon currents */
  ME_FIRST_EMISSION,   /* the gluon in[0] on the spinor in[1], without the denominator */
  ME_BILINEAR,         /* of the spinors in[0] and in[1] */
  /* Currents in[2t] on the external spinor, on its first emission, and on `terms` - 2 spinor pairs,
   * all at in[2t + 1]. The first emission's propagator is the last of `in`. */
  ME_QUARK_CURRENT
} me_task_kind;

enum {
  ME_QUARK_END = 1, /* not the antiquark's end of the line */
  ME_AMPUTATED = 2, /* a quark current without its propagator */
  ME_NO_FIELD = 4,  /* a gluon current that joins no other gluon */
  ME_EVEN = 8,      /* a gluon current of even length, followed by its negative */
  ME_NEGATIVE = 16  /* a shuffle with a minus sign */
};

enum { ME_TASK_INPUTS = 12 };

/* Aligned, like the next type, so that a GPU thread fetches it with wide loads. */
typedef struct __attribute__((aligned(16))) me_task {
  uint8_t kind, terms;
  uint16_t flags;
  me_address out, momentum;
  me_address in[ME_TASK_INPUTS];
} me_task;

enum { ME_MAX_PRODUCTS = 3 };

/* Two colour orderings with the same first and last gluon, and the rest reversed. Terms are
 * numbered by which of those two gluons meet the line alone: 1 for the first, 2 for the last. */
typedef struct __attribute__((aligned(16))) me_amplitude_task {
  me_address bilinear[4];
  me_address propagator[2]; /* after the first gluon, and before the last */
  me_address middle;        /* the current of term 3 in the first ordering */
  struct {
    me_address current[3];
    me_address product[ME_MAX_PRODUCTS][2]; /* spinor pairs from the two ends */
  } ordering[2];
  uint16_t out[2]; /* among the amplitudes */
} me_amplitude_task;

/* One step computes every flow for 2^inner polarisations, reusing what earlier steps left. */
typedef struct me_step {
  int32_t first_level, last_level;
  int32_t first_polarisation;
} me_step;

typedef struct me_program {
  const me_step *steps;
  const int32_t *levels; /* tasks [levels[l], levels[l + 1]) do not depend on each other */
  const me_task *tasks;
  const me_amplitude_task *amplitudes; /* `amplitude_count` for each step */
  int gluons, inner;
  int group_steps, amplitude_count;
  int cells;      /* for currents */
  int row_stride; /* of a step's amplitudes, [row][spins][polarisation][re, im] */
} me_program;

#endif
