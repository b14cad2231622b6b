#include "runtime/space.h"

#include <parka/impl/preprocessor.h>
#include <parka/version.h>
#include <string.h>

#include "runtime/error.h"
#include "runtime/gate.h"
#include "runtime/placement.h"
#include "runtime/settings.h"
#include "runtime/tools.h"

static const char *const names[] = {"serial", "openmp", "cuda", "hip", "auto"};
static const char *const options[] = {nullptr, "OPENMP", "CUDA", "HIP"};
enum { AUTOMATIC = PARKA_SPACE_COUNT };

static const parka_backend *const backends[PARKA_SPACE_COUNT] = {
    [PARKA_SERIAL] = &parka_serial_backend,
#ifdef PARKA_HAS_openmp
    [PARKA_OPENMP] = &parka_openmp_backend,
#endif
#ifdef PARKA_HAS_cuda
    [PARKA_CUDA] = &parka_cuda_backend,
#endif
#ifdef PARKA_HAS_hip
    [PARKA_HIP] = &parka_hip_backend,
#endif
};

static bool is_space(parka_space space) {
  return space >= PARKA_SERIAL && (int)space < PARKA_SPACE_COUNT;
}

static parka_status count_devices(parka_space space, int *count) {
  *count = 0;
  if (!is_space(space)) return parka_fail(PARKA_ERROR_ARGUMENT, "%d is not a space", space);
  if (backends[space] == nullptr)
    return parka_fail(PARKA_ERROR_NOT_BUILT,
                      "%s is not built in: configure Parka with -DPARKA_ENABLE_%s=ON", names[space],
                      options[space]);
  return backends[space]->count_devices(count);
}

static parka_status find_device(parka_space space, int device, parka_place *place) {
  int count = 0;
  PARKA_TRY(count_devices(space, &count));
  if (device == PARKA_DEFAULT_DEVICE) {
    device = 0;
    if (parka_space_is_gpu(space)) PARKA_TRY(parka_place_device(count, &device));
  }
  if (device < 0 || device >= count)
    return parka_fail(PARKA_ERROR_ARGUMENT, "%s has no device %d: its devices are 0 to %d",
                      names[space], device, count - 1);
  *place = (parka_place){space, device, backends[space], PARKA_IMPL_VARIANT_baseline};
  return PARKA_SUCCESS;
}

static parka_status find_usable(parka_space space, int device, parka_place *place) {
  PARKA_TRY(find_device(space, device, place));
  /* A mistyped level is an error on every space. */
  PARKA_TRY(parka_vector_level(&place->variant));
  PARKA_TRY(parka_check_placement());
  PARKA_TRY(parka_tools_check());
  if (!parka_space_is_gpu(space)) return PARKA_SUCCESS;
  place->variant = space == PARKA_CUDA ? PARKA_IMPL_VARIANT_cuda : PARKA_IMPL_VARIANT_hip;
  const parka_impl_code *code = nullptr;
  PARKA_TRY(parka_gate_code(place, &code));
  return place->backend->check_code(place->device, code);
}

parka_status parka_find_place(parka_space space, int device, parka_place *place) {
  if (space != PARKA_DEFAULT_SPACE) return find_usable(space, device, place);
  const char *text = parka_setting("PARKA_SPACE");
  int asked = 0;
  PARKA_TRY(parka_choose("PARKA_SPACE", text != nullptr ? text : PARKA_CONFIGURED_SPACE, names,
                         AUTOMATIC + 1, &asked));
  if (asked != AUTOMATIC) return find_usable((parka_space)asked, device, place);

  static const parka_space best_first[] = {PARKA_CUDA, PARKA_HIP, PARKA_OPENMP};
  for (size_t k = 0; k < sizeof best_first / sizeof *best_first; k++) {
    const parka_status status = find_usable(best_first[k], device, place);
    if (status != PARKA_ERROR_NOT_BUILT && status != PARKA_ERROR_NO_DEVICE &&
        status != PARKA_ERROR_ARCHITECTURE)
      return status;
  }
  return find_usable(PARKA_SERIAL, device, place);
}

const char *parka_space_name(parka_space space) {
  return is_space(space) ? names[space] : "unknown";
}

parka_status parka_space_from_name(const char *name, parka_space *space) {
  int index = 0;
  const parka_status status =
      name == nullptr || space == nullptr
          ? parka_fail(PARKA_ERROR_ARGUMENT, "an argument is NULL")
          : parka_choose("the space", name, names, PARKA_SPACE_COUNT, &index);
  if (status == PARKA_SUCCESS) *space = (parka_space)index;
  return parka_report(__func__, nullptr, status);
}

bool parka_space_is_gpu(parka_space space) { return space == PARKA_CUDA || space == PARKA_HIP; }

parka_status parka_device_status(parka_space space, int device) {
  parka_place place;
  return parka_find_place(space, device, &place);
}

parka_status parka_space_status(parka_space space) {
  return parka_device_status(space, PARKA_DEFAULT_DEVICE);
}

int parka_device_count(parka_space space) {
  int count = 0;
  return count_devices(space, &count) == PARKA_SUCCESS ? count : 0;
}

static parka_status describe(parka_space space, int device, parka_device_info *info) {
  if (info == nullptr) return parka_fail(PARKA_ERROR_ARGUMENT, "info is NULL");
  memset(info, 0, sizeof *info);
  parka_place place;
  PARKA_TRY(space == PARKA_DEFAULT_SPACE ? parka_find_place(space, device, &place)
                                         : find_device(space, device, &place));
  return place.backend->describe(place.device, info);
}

parka_status parka_describe_device(parka_space space, int device, parka_device_info *info) {
  return parka_report(__func__, nullptr, describe(space, device, info));
}

const char *parka_version(void) {
  return PARKA_IMPL_STRING(PARKA_VERSION_MAJOR) "." PARKA_IMPL_STRING(
      PARKA_VERSION_MINOR) "." PARKA_IMPL_STRING(PARKA_VERSION_PATCH);
}
