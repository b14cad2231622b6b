#include "tuning.h"

me_tuning me_tuning_for(int gluons, bool gpu) {
  /* For four, five and six gluons: {inner, kept_gluons, kept_quarks, shuffle_from}, team_size. */
  static const me_tuning host[] = {
      {{2, 3, 2, 3, 0, 0}, 1}, {{2, 2, 2, 3, 0, 0}, 1}, {{0, 3, 2, 3, 0, 0}, 1}};
  static const me_tuning device[] = {
      {{3, 1, 0, 5, 0, 0}, 128}, {{3, 1, 0, 5, 0, 0}, 512}, {{0, 2, 0, 4, 0, 0}, 512}};
  return (gpu ? device : host)[gluons - 4];
}

bool me_split_is_faster(const me_process *process, bool gpu, int64_t events) {
  return gpu && process->public.flows >= 720 && events <= 48;
}
