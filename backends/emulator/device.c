/* The emulated devices, and errors. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

thread_local int current_device;
thread_local bool is_in_callback;
atomic_llong live_objects;
uint64_t seed;
int emulator_wave;

static int processors;
static thread_local hipError_t last_error;
static emulator_saboteur *_Atomic saboteur;
static _Atomic hipError_t faults[DEVICES];
static char fault_text[512];

void insist(bool holds, const char *what) {
  if (holds) return;
  (void)fprintf(stderr, "emulator: %s\n", what);
  _Exit(EXIT_FAILURE);
}

void *allocate_zeros(size_t bytes) {
  void *memory = aligned_alloc(64, round_up(bytes, 64));
  insist(memory != nullptr, "out of host memory");
  return memset(memory, 0, bytes);
}

/* -1 if the variable holds anything but a number in [0, most]. */
static int setting(const char *name, int unset, int most) {
  const char *text = getenv(name);
  if (text == nullptr || *text == '\0') return unset;
  char *end = nullptr;
  const long value = strtol(text, &end, 10);
  return *end == '\0' && value >= 0 && value <= most ? (int)value : -1;
}

__attribute__((constructor)) static void read_settings(void) {
  emulator_wave = setting("PARKA_EMULATOR_WAVE", 0, 64);
  insist(emulator_wave % 32 == 0, "PARKA_EMULATOR_WAVE must be 32 or 64");
  processors = setting("PARKA_EMULATOR_PROCESSORS", 5, 1024);
  insist(processors > 0, "PARKA_EMULATOR_PROCESSORS must be from 1 to 1024");
  const int chosen = setting("PARKA_EMULATOR_SEED", 0, INT32_MAX);
  insist(chosen >= 0, "PARKA_EMULATOR_SEED must be from 0 to 2147483647");
  seed = (uint64_t)chosen;
}

void emulator_set_saboteur(emulator_saboteur *chosen) { saboteur = chosen; }

int64_t emulator_live_objects(void) { return live_objects; }

hipError_t enter(const char *call) {
  if (emulator_wave == 0) return hipErrorNoDevice;
  if (is_in_callback) return hipErrorNotSupported;
  emulator_saboteur *const chosen = saboteur;
  return chosen != nullptr ? chosen(call) : hipSuccess;
}

hipError_t remember(hipError_t error) {
  if (error != hipSuccess) last_error = error;
  return error;
}

void set_fault(int device, hipError_t error, const char *description) {
  pthread_mutex_lock(&stream_lock);
  if (fault_text[0] == '\0') (void)snprintf(fault_text, sizeof fault_text, "%s", description);
  if (faults[device] == hipSuccess) faults[device] = error;
  pthread_mutex_unlock(&stream_lock);
}

hipError_t fault_of(int device) { return faults[device]; }

hipError_t hipPeekAtLastError(void) { return last_error; }

hipError_t hipGetLastError(void) {
  const hipError_t error = last_error;
  last_error = hipSuccess;
  return error;
}

const char *hipGetErrorName(hipError_t error) {
#define NAME_CASE(name, value, text)                                                               \
  case name: return #name;
  switch (error) { EMULATOR_EACH_ERROR(NAME_CASE) }
  return "hipErrorUnknown";
}

const char *hipGetErrorString(hipError_t error) {
  for (int device = 0; device < DEVICES; device++)
    if (error != hipSuccess && error == faults[device]) return fault_text;
#define TEXT_CASE(name, value, text)                                                               \
  case name: return text;
  switch (error) { EMULATOR_EACH_ERROR(TEXT_CASE) }
  return "unknown error";
}

static hipError_t enter_for(const char *call, int device) {
  RETURN_ON_ERROR(enter(call));
  return device >= 0 && device < DEVICES ? hipSuccess : hipErrorInvalidDevice;
}

hipError_t hipGetDeviceCount(int *count) {
  RETURN_ON_ERROR(enter(__func__));
  *count = DEVICES;
  return hipSuccess;
}

hipError_t hipGetDevice(int *device) {
  RETURN_ON_ERROR(enter(__func__));
  *device = current_device;
  return hipSuccess;
}

hipError_t hipSetDevice(int device) {
  RETURN_ON_ERROR(enter_for(__func__, device));
  current_device = device;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  RETURN_ON_ERROR(enter_for(__func__, device));
  switch (attribute) {
  case hipDeviceAttributeMaxSharedMemoryPerBlock:
  case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor: *value = SHARED_BYTES; break;
  case hipDeviceAttributeMaxThreadsPerMultiProcessor: *value = THREADS_PER_PROCESSOR; break;
  case hipDeviceAttributeMultiprocessorCount: *value = processors; break;
  case hipDeviceAttributeWarpSize: *value = emulator_wave; break;
  }
  return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  RETURN_ON_ERROR(enter_for(__func__, device));
  *properties = (hipDeviceProp_t){.name = "Parka's test emulator, not a GPU",
                                  .totalGlobalMem = DEVICE_BYTES,
                                  .maxThreadsPerBlock = EMULATOR_MAX_THREADS};
  (void)snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "wave%d:emulated",
                 emulator_wave);
  return hipSuccess;
}
