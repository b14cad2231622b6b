#include "parameters.h"

#include <math.h>
#include <parka/math.h>
#include <stdlib.h>
#include <string.h>

enum {
  LEPTONS = 1 << ME_EE_MUMU,
  HIGGS = 1 << ME_GG_BB,
  STOPS = 1 << ME_GG_SQUARKS,
  TOPS = 1 << ME_RECURSION | 1 << ME_GG_TT | 1 << ME_GG_TTG | 1 << ME_GG_TTTT | 1 << ME_GU_TTU |
         1 << ME_GUX_TTUX
};

#define MEMBER(name) offsetof(parka_me_parameters, name)

const me_parameter me_parameter_table[ME_PARAMETER_COUNT] = {
    {MEMBER(alpha_s), "alpha_s", "SMINPUTS", 1, {3}, ME_POSITIVE, TOPS | HIGGS | STOPS},
    {MEMBER(top_mass), "the top mass", "MASS", 1, {6}, ME_NOT_NEGATIVE, TOPS | HIGGS},
    {MEMBER(top_width), "the top width", "DECAY", 1, {6}, ME_NOT_NEGATIVE, TOPS},
    {MEMBER(bottom_mass), "the bottom mass", "MASS", 1, {5}, ME_NOT_NEGATIVE, HIGGS},
    {MEMBER(bottom_yukawa), "the bottom Yukawa mass", "YUKAWA", 1, {5}, ME_ANY_SIGN, HIGGS},
    {MEMBER(z_mass), "the Z mass", "MASS", 1, {23}, ME_POSITIVE, LEPTONS | HIGGS},
    {MEMBER(z_width), "the Z width", "DECAY", 1, {23}, ME_NOT_NEGATIVE, LEPTONS},
    {MEMBER(higgs_mass), "the Higgs mass", "MASS", 1, {25}, ME_NOT_NEGATIVE, HIGGS},
    {MEMBER(higgs_width), "the Higgs width", "DECAY", 1, {25}, ME_NOT_NEGATIVE, HIGGS},
    {MEMBER(inverse_alpha), "1/alpha", "SMINPUTS", 1, {1}, ME_POSITIVE, LEPTONS | HIGGS},
    {MEMBER(fermi_constant), "G_F", "SMINPUTS", 1, {2}, ME_POSITIVE, LEPTONS | HIGGS},
    {MEMBER(stop_mass), "the stop mass", "MASS", 1, {ME_STOP}, ME_NOT_NEGATIVE, STOPS},
    {MEMBER(stop_width), "the stop width", "DECAY", 1, {ME_STOP}, ME_NOT_NEGATIVE, STOPS},
    {MEMBER(stop_left), "the left stop mixing", "USQMIX", 2, {3, 3}, ME_ANY_SIGN, STOPS},
    {MEMBER(stop_right), "the right stop mixing", "USQMIX", 2, {3, 6}, ME_ANY_SIGN, STOPS}};

bool me_needs(const me_process *process, const me_parameter *parameter) {
  return parameter->kernels >> process->kernel & 1;
}

const char *me_range_violation(const me_parameter *parameter, double value) {
  if (!isfinite(value)) return "finite";
  if (parameter->range == ME_POSITIVE && value <= 0) return "positive";
  if (parameter->range == ME_NOT_NEGATIVE && value < 0) return "zero or positive";
  return nullptr;
}

parka_me_parameters parka_me_default_parameters(const parka_me_process *process) {
  return (parka_me_parameters){.alpha_s = 0.118,
                               .top_mass = me_process_of(process)->top_mass,
                               .top_width = me_process_of(process)->top_width,
                               .bottom_mass = 4.7,
                               .bottom_yukawa = 4.2,
                               .z_mass = 91.188,
                               .z_width = 2.441404,
                               .higgs_mass = 125,
                               .higgs_width = 6.382339e-3,
                               .inverse_alpha = 132.507,
                               .fermi_constant = 1.16639e-5,
                               .stop_mass = 399.6685,
                               .stop_width = 2.021596,
                               .stop_left = 0.553645,
                               .stop_right = 0.8327528};
}

void parka_me_masses(const parka_me_process *process, const parka_me_parameters *parameters,
                     double *masses) {
  for (int i = 0; i < process->particles; i++) {
    switch (abs(process->pdg[i])) {
    case ME_TOP: masses[i] = parameters->top_mass; break;
    case ME_BOTTOM: masses[i] = parameters->bottom_mass; break;
    case ME_STOP: masses[i] = parameters->stop_mass; break;
    default: masses[i] = 0;
    }
  }
}

double me_strong_coupling(double alpha_s) { return sqrt(4 * PARKA_PI * alpha_s); }

/* The tree-level relations of the scheme with alpha, G_F and M_Z as inputs. */
static parka_status set_electroweak(const parka_me_parameters *p, me_kernel kernel,
                                    me_model *model) {
  const double alpha = 1 / p->inverse_alpha, z2 = p->z_mass * p->z_mass;
  const double discriminant = 0.25 - PARKA_PI * alpha / (sqrt(2.0) * p->fermi_constant * z2);
  if (discriminant < 0)
    return parka_raise("parka_me_create", PARKA_ERROR_ARGUMENT,
                       "1/alpha = %g, G_F = %g and M_Z = %g give no real W mass", p->inverse_alpha,
                       p->fermi_constant, p->z_mass);
  const double cos2 = 0.5 + sqrt(discriminant), sin2 = 1 - cos2, e2 = 4 * PARKA_PI * alpha;
  if (kernel == ME_EE_MUMU) {
    const double g_z = sqrt(e2 / (sin2 * cos2));
    *model = (me_model){.boson_mass = p->z_mass / ME_UNIT_GEV,
                        .boson_width = p->z_width / ME_UNIT_GEV,
                        .photon = e2,
                        .z = {g_z * sin2, g_z * (sin2 - 0.5)}};
    return PARKA_SUCCESS;
  }
  if (p->top_mass == 0)
    return parka_raise("parka_me_create", PARKA_ERROR_ARGUMENT,
                       "the effective ggH coupling needs a top mass above 0");
  const double v = 2 * sqrt(z2 * cos2 * sin2 / e2), x = pow(p->higgs_mass / p->top_mass, 2);
  const double ggh =
      -(1 + 7 * x / 120 + x * x / 168 + 13 * x * x * x / 16800) / (12 * PARKA_PI * PARKA_PI * v);
  /* The flow is tr(T^a T^b), which is half of the vertex's colour factor. */
  *model = (me_model){.mass = p->bottom_mass / ME_UNIT_GEV,
                      .boson_mass = p->higgs_mass / ME_UNIT_GEV,
                      .boson_width = p->higgs_width / ME_UNIT_GEV,
                      .higgs = 2 * ggh * ME_UNIT_GEV * p->bottom_yukawa / v};
  return PARKA_SUCCESS;
}

parka_status me_make_model(const me_process *process, const parka_me_parameters *parameters,
                           me_model *model) {
  for (int i = 0; i < ME_PARAMETER_COUNT; i++) {
    const me_parameter *parameter = &me_parameter_table[i];
    double value;
    memcpy(&value, (const char *)parameters + parameter->offset, sizeof value);
    const char *wanted = me_range_violation(parameter, value);
    if (wanted && me_needs(process, parameter))
      return parka_raise("parka_me_create", PARKA_ERROR_ARGUMENT, "%s is %g, but must be %s",
                         parameter->name, value, wanted);
  }
  if (process->kernel == ME_EE_MUMU || process->kernel == ME_GG_BB)
    return set_electroweak(parameters, process->kernel, model);
  if (process->kernel == ME_GG_SQUARKS)
    *model = (me_model){.mass = parameters->stop_mass / ME_UNIT_GEV,
                        .width = parameters->stop_width / ME_UNIT_GEV,
                        .mixing = pow(parameters->stop_left, 2) + pow(parameters->stop_right, 2)};
  else
    *model = (me_model){.mass = parameters->top_mass / ME_UNIT_GEV,
                        .width = parameters->top_width / ME_UNIT_GEV};
  return PARKA_SUCCESS;
}
