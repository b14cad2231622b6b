/* Squared tree-level matrix elements, |M|^2, for batches of events on any Parka space.
 *
 * Values are summed over final and averaged over initial helicities and colours, and divided by the
 * symmetry factor of identical final particles, as in MadGraph. Failures go to Parka's error
 * handler; if that returns, the call returns its status, or NULL. */
#ifndef PARKA_ME_H
#define PARKA_ME_H

#include <parka/queue.h>

PARKA_BEGIN_C

enum { PARKA_ME_MAX_PARTICLES = 8 };

/* Processes ------------------------------------------------------------------------------------ */

typedef struct parka_me_process {
  const char *name;
  int32_t particles;                   /* the first two are incoming */
  int32_t pdg[PARKA_ME_MAX_PARTICLES]; /* their codes */
  int32_t helicities;                  /* without those that massless fermions forbid */
  int32_t flows;                       /* colour flows */
} parka_me_process;

/* The process at `index`, or NULL past the last one. */
PARKA_API const parka_me_process *parka_me_process_at(int index);

/* The process of that name; an unknown name is an error that lists the known ones. */
PARKA_API const parka_me_process *parka_me_find_process(const char *name);

/* Gives each particle's helicity, in the frame of the momenta, for a helicity index: +1 or -1, and
 * 0 for a scalar. */
PARKA_API parka_status parka_me_helicities(const parka_me_process *process, int helicity,
                                           int32_t *signs);

/* Gives each particle's Les Houches colour and anticolour tag, ICOLUP(2, particles), for a flow. */
PARKA_API parka_status parka_me_colour_tags(const parka_me_process *process, int flow,
                                            int32_t *tags);

/* Parameters ----------------------------------------------------------------------------------- */

/* In GeV. A process ignores what it does not need. */
typedef struct parka_me_parameters {
  double alpha_s;
  double top_mass, top_width;
  double bottom_mass, bottom_yukawa; /* the second is the mass in the Higgs coupling */
  double z_mass, z_width;
  double higgs_mass, higgs_width;
  double inverse_alpha, fermi_constant;
  double stop_mass, stop_width;
  double stop_left, stop_right; /* the lighter stop's row of the mixing matrix */
} parka_me_parameters;

/* The parameters of the process's reference files. */
PARKA_API parka_me_parameters parka_me_default_parameters(const parka_me_process *process);

/* Replaces every parameter that the process needs with its value in a MadGraph param_card.dat. If
 * one is missing or is not a number, nothing changes. */
PARKA_API parka_status parka_me_read_card(const parka_me_process *process, const char *path,
                                          parka_me_parameters *parameters);

/* Gives each particle's mass. */
PARKA_API void parka_me_masses(const parka_me_process *process,
                               const parka_me_parameters *parameters, double *masses);

/* Evaluation ----------------------------------------------------------------------------------- */

/* Inputs and outputs are double whatever the precision. */
typedef enum parka_me_precision {
  PARKA_ME_DOUBLE,
  PARKA_ME_MIXED, /* amplitudes in double, their colour sum in float */
  PARKA_ME_FLOAT
} parka_me_precision;

typedef enum parka_me_colour_sum {
  PARKA_ME_FASTEST, /* for the process, space and batch */
  PARKA_ME_FUSED,   /* in the amplitude kernel */
  PARKA_ME_KERNEL,  /* in a kernel of its own, with groups of helicities on separate queues */
  PARKA_ME_BLAS     /* likewise, by OpenBLAS, cuBLAS or hipBLAS */
} parka_me_colour_sum;

/* Whether PARKA_ME_BLAS works on the space. This is a question: the error handler does not run. */
PARKA_API bool parka_me_has_blas(parka_space space);

/* Zero means the default for every member. */
typedef struct parka_me_options {
  parka_queue *queue;
  const parka_me_parameters *parameters; /* copied */
  parka_me_precision precision;
  parka_me_colour_sum colour_sum;
  /* The split path works on as many events at a time as fit in this, and at least one SIMD pack or
   * wave of them. The default is 32 MiB for each host thread, or 256 MiB on a GPU. */
  size_t work_bytes;
} parka_me_options;

/* An evaluator for one process. One thread at a time may use it. */
typedef struct parka_me parka_me;

/* `options` may be NULL. */
PARKA_API parka_me *parka_me_create(const parka_me_process *process,
                                    const parka_me_options *options);

/* NULL is allowed. */
PARKA_API void parka_me_destroy(parka_me *me);

/* Seconds spent in each stage. The fused path's colour sum counts as amplitudes. */
typedef struct parka_me_timings {
  double copies, amplitudes, colour_sum, choices;
} parka_me_timings;

/* Each array may be on the host or on the queue's device. All but `momenta` and `squares` may be
 * NULL. Choices and weights need stored amplitudes, so they always take the split path. */
typedef struct parka_me_request {
  int64_t events;
  const double *momenta; /* P(0:3, particles, events) in GeV, with positive energies */
  const double *g_s;     /* one for each event, in place of the parameters' alpha_s */
  double *squares;       /* |M|^2 */

  const double *helicity_random, *flow_random; /* uniform in [0, 1), one for each event */
  int32_t *helicity, *flow;                    /* indices from 0, chosen in proportion to: */
  double *helicity_weights;                    /* (helicities, events); they add up to |M|^2 */
  double *flow_weights; /* (flows, events); each flow's own square, or 0 if it is never leading */

  parka_me_timings *timings; /* added to; this makes the stages wait for each other */
} parka_me_request;

/* Runs after the work already on the queue, and waits for the results. */
PARKA_API parka_status parka_me_evaluate(parka_me *me, const parka_me_request *request);

/* The colour sum that a batch of this size gets when no choices or weights are asked for. */
PARKA_API parka_me_colour_sum parka_me_colour_sum_for(const parka_me *me, int64_t events);

PARKA_END_C

#endif
