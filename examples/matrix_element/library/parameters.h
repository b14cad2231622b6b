/* From a process's parameters to the numbers that its kernel takes. */
#ifndef ME_PARAMETERS_H
#define ME_PARAMETERS_H

#include "../kernels/batch.h"
#include "process.h"

/* One member of parka_me_parameters, and where a card keeps it. */
typedef struct me_parameter {
  size_t offset;
  const char *name;
  const char *block;
  int indices, index[2];
  enum { ME_ANY_SIGN, ME_NOT_NEGATIVE, ME_POSITIVE } range;
  unsigned kernels; /* that need it, as bits */
} me_parameter;

enum { ME_PARAMETER_COUNT = sizeof(parka_me_parameters) / sizeof(double) };

extern const me_parameter me_parameter_table[ME_PARAMETER_COUNT];

bool me_needs(const me_process *process, const me_parameter *parameter);

/* nullptr if the parameter may have that value, or else what it has to be. */
const char *me_range_violation(const me_parameter *parameter, double value);

parka_status me_make_model(const me_process *process, const parka_me_parameters *parameters,
                           me_model *model);

double me_strong_coupling(double alpha_s);

#endif
