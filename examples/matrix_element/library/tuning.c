#include "tuning.h"

me_tuning me_tuning_for(int gluons, bool gpu) {
  /* For four, five and six gluons. */
  static const me_tuning host[] = {
      {{.inner = 2, .kept_gluons = 2, .kept_quarks = 2, .shuffle_from = 3}, 1},
      {{.inner = 2, .kept_gluons = 3, .kept_quarks = 2, .shuffle_from = 3}, 1},
      {{.inner = 0, .kept_gluons = 3, .kept_quarks = 2, .shuffle_from = 3}, 1}};
  static const me_tuning device[] = {
      {{.inner = 3, .kept_gluons = 2, .kept_quarks = 2, .shuffle_from = 5}, 96},
      {{.inner = 1, .kept_gluons = 2, .kept_quarks = 2, .shuffle_from = 5}, 128},
      {{.inner = 0, .kept_gluons = 3, .kept_quarks = 2, .shuffle_from = 5}, 384}};
  return (gpu ? device : host)[gluons - 4];
}

bool me_split_is_faster(const me_process *process, bool gpu, int64_t events) {
  return gpu && process->public.flows >= 720 && events <= 64;
}
