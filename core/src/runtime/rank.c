#include "runtime/rank.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/error.h"
#include "runtime/settings.h"

typedef struct launcher {
  const char *on_node, *node_size, *in_job;
} launcher;

/* Slurm is last: under mpirun, its variables describe the batch script or mpirun's daemons. */
static const launcher launchers[] = {
    {"OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE", "OMPI_COMM_WORLD_RANK"},
    {"MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_SIZE", "MV2_COMM_WORLD_RANK"},
    {"MPI_LOCALRANKID", "MPI_LOCALNRANKS", "PMI_RANK"},
    {"PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE", "PALS_RANKID"},
    {"SLURM_LOCALID", nullptr, "SLURM_PROCID"}};

bool parka_read_number(const char **text, int *number) {
  if (!isdigit((unsigned char)**text)) return false;
  char *end = nullptr;
  const long long value = strtoll(*text, &end, 10);
  if (value > INT_MAX) return false;
  *text = end;
  *number = (int)value;
  return true;
}

/* Leaves `*number` alone if the variable is unset. */
static parka_status read_variable(const char *variable, int least, int *number) {
  const char *const text = parka_setting(variable);
  const char *rest = text;
  if (text == nullptr || (parka_read_number(&rest, number) && *rest == '\0' && *number >= least))
    return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_ARGUMENT,
                    "%s is '%.100s', and the valid values are whole numbers from %d", variable,
                    text, least);
}

static bool skip(const char **text, const char *expected) {
  if (strncmp(*text, expected, strlen(expected)) != 0) return false;
  *text += strlen(expected);
  return true;
}

/* One node's entry in a list such as "4(x2),3", which stands for 4, 4, 3. */
static bool read_slurm_list(const char *list, int node, int *entry) {
  do {
    int repeats = 1;
    if (!parka_read_number(&list, entry)) return false;
    if (skip(&list, "(x") && !(parka_read_number(&list, &repeats) && skip(&list, ")")))
      return false;
    if (node < repeats) return *list == '\0' || *list == ',';
    node -= repeats;
  } while (skip(&list, ","));
  return false;
}

static parka_status read_slurm_step(parka_rank *rank) {
  const char *list = parka_setting("SLURM_STEP_TASKS_PER_NODE");
  /* A program that the batch script starts without srun has the node to itself. */
  if (list == nullptr) return PARKA_SUCCESS;
  int node = 0;
  PARKA_TRY(read_variable("SLURM_NODEID", 0, &node));
  if (!read_slurm_list(list, node, &rank->node_size))
    return parka_fail(PARKA_ERROR_ARGUMENT,
                      "SLURM_STEP_TASKS_PER_NODE is '%.100s', which is not a list such as "
                      "4(x2),3 with an entry for node %d",
                      list, node);
  return read_variable("SLURM_CPUS_ON_NODE", 1, &rank->node_cpus);
}

parka_status parka_find_rank(parka_rank *rank) {
  *rank = (parka_rank){.in_job = -1, .node_size = 1};
  for (size_t k = 0; k < sizeof launchers / sizeof *launchers; k++) {
    const launcher *names = &launchers[k];
    if (parka_setting(names->on_node) == nullptr) continue;
    PARKA_TRY(read_variable(names->on_node, 0, &rank->on_node));
    PARKA_TRY(read_variable(names->in_job, 0, &rank->in_job));
    return names->node_size != nullptr ? read_variable(names->node_size, 1, &rank->node_size)
                                       : read_slurm_step(rank);
  }
  return PARKA_SUCCESS;
}
