#include "runtime/placement.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "runtime/error.h"
#include "runtime/rank.h"
#include "runtime/settings.h"

enum { BY_RANK = -1, MAX_CPUS = 8192 };

static parka_status read_device(int *device) {
  const char *const text = parka_setting("PARKA_DEVICE");
  const char *rest = text;
  *device = BY_RANK;
  if (text == nullptr || strcasecmp(text, "auto") == 0) return PARKA_SUCCESS;
  if (parka_read_number(&rest, device) && *rest == '\0') return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_ARGUMENT,
                    "PARKA_DEVICE is '%.100s', and the valid values are auto, 0, 1, ...", text);
}

parka_status parka_check_placement(void) {
  int device = 0;
  parka_rank rank;
  PARKA_TRY(read_device(&device));
  return parka_find_rank(&rank);
}

parka_status parka_place_device(int count, int *device) {
  PARKA_TRY(read_device(device));
  if (*device >= count)
    return parka_fail(PARKA_ERROR_ARGUMENT,
                      "PARKA_DEVICE is '%d', and the valid values here are auto and 0 to %d",
                      *device, count - 1);
  if (*device != BY_RANK) return PARKA_SUCCESS;
  parka_rank rank;
  PARKA_TRY(parka_find_rank(&rank));
  *device = rank.on_node % count;
  return PARKA_SUCCESS;
}

/* How many CPUs the process may run on; 0 if it cannot be asked. */
static int cpus_of(pid_t process) {
  cpu_set_t set[MAX_CPUS / CPU_SETSIZE];
  return sched_getaffinity(process, sizeof set, set) == 0 ? CPU_COUNT_S(sizeof set, set) : 0;
}

static int own_cpus(void) {
#ifdef _OPENMP
  /* OMP_PROC_BIND narrows this thread's own set, and OpenMP remembers the process's. */
  return omp_get_num_procs();
#else
  return (int)parka_most(1, cpus_of(0));
#endif
}

/* A rank leads a process group, in which any wrapper script runs its program, so the leader's
 * parent is the launcher. */
static pid_t launcher_process(void) {
  char text[256];
  (void)snprintf(text, sizeof text, "/proc/%d/stat", (int)getpgrp());
  FILE *file = fopen(text, "re");
  if (file == nullptr) return getppid();
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  (void)fclose(file);
  /* "pid (name) S parent ..." */
  const char *field = strrchr(text, ')');
  int parent = 0;
  if (field == nullptr || strlen(field) < sizeof ") S ") return getppid();
  field += strlen(") S ");
  return parka_read_number(&field, &parent) ? parent : getppid();
}

parka_status parka_place_threads(int *threads) {
  parka_rank rank;
  *threads = INT_MAX;
  PARKA_TRY(parka_find_rank(&rank));
  if (rank.node_size <= 1 || parka_setting("OMP_NUM_THREADS") != nullptr) return PARKA_SUCCESS;
  const int job_cpus = rank.node_cpus > 0 ? rank.node_cpus : cpus_of(launcher_process());
  *threads = parka_share_cpus(own_cpus(), job_cpus, rank.node_size);
  return PARKA_SUCCESS;
}

void parka_unbind_thread(void) {
#ifdef _OPENMP
  /* Asking makes OpenMP bind the thread now, and not later at its first fork. */
  if (omp_get_place_num() < 0) return;
  cpu_set_t set[MAX_CPUS / CPU_SETSIZE];
  CPU_ZERO_S(sizeof set, set);
  for (int place = 0; place < omp_get_num_places(); place++) {
    int cpus[MAX_CPUS];
    const int count = omp_get_place_num_procs(place);
    if (count > MAX_CPUS) return;
    omp_get_place_proc_ids(place, cpus);
    for (int k = 0; k < count; k++) CPU_SET_S((size_t)cpus[k], sizeof set, set);
  }
  (void)sched_setaffinity(0, sizeof set, set);
#endif
}
