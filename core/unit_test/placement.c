/* A rank's GPU and threads, from the variables that each launcher sets. */
#include <stdlib.h>
#include <string.h>

#include "runtime/placement.h"
#include "test.h"

typedef struct variable {
  const char *name, *value;
} variable;

enum { MOST_VARIABLES = 5 };

typedef struct environment {
  variable variables[MOST_VARIABLES];
} environment;

/* Sets the variables, or unsets those without a value, and returns what they were. */
static environment swap(environment wanted) {
  for (variable *v = wanted.variables; v < wanted.variables + MOST_VARIABLES && v->name; v++) {
    const char *now = getenv(v->name);
    char *before = now != nullptr ? test_alloc_host((int64_t)strlen(now) + 1, 1) : nullptr;
    if (before != nullptr) memcpy(before, now, strlen(now) + 1);
    if (v->value != nullptr)
      setenv(v->name, v->value, 1);
    else
      unsetenv(v->name);
    v->value = before;
  }
  return wanted;
}

#define ENVIRONMENT(...) ((environment){{__VA_ARGS__}})

/* Each is rank 3 of 1000 on its node. */
static const environment launchers[] = {
    {{{"OMPI_COMM_WORLD_LOCAL_RANK", "3"}, {"OMPI_COMM_WORLD_LOCAL_SIZE", "1000"}}},
    {{{"MV2_COMM_WORLD_LOCAL_RANK", "3"}, {"MV2_COMM_WORLD_LOCAL_SIZE", "1000"}}},
    {{{"MPI_LOCALRANKID", "3"}, {"MPI_LOCALNRANKS", "1000"}}},
    {{{"PALS_LOCAL_RANKID", "3"}, {"PALS_LOCAL_SIZE", "1000"}}},
    {{{"SLURM_LOCALID", "3"},
      {"SLURM_NODEID", "4"},
      {"SLURM_STEP_TASKS_PER_NODE", "1(x2),1,1000(x2),1"}}},
    /* mpirun inside a Slurm job. */
    {{{"SLURM_LOCALID", "0"},
      {"SLURM_STEP_TASKS_PER_NODE", "1"},
      {"MPI_LOCALRANKID", "3"},
      {"MPI_LOCALNRANKS", "1000"}}}};

enum { LAUNCHERS = sizeof launchers / sizeof *launchers };

typedef struct place {
  int device, threads;
} place;

static place place_under(environment variables, int threads) {
  const environment before = swap(variables);
  parka_queue *queue = parka_queue_create(PARKA_DEFAULT_SPACE, PARKA_DEFAULT_DEVICE,
                                          &(parka_queue_options){.threads = threads});
  swap(before);
  if (queue == nullptr) return (place){-1, -1};
  const place found = {parka_queue_device(queue), parka_queue_concurrency(queue)};
  parka_queue_destroy(queue);
  return found;
}

TEST_ON(ON_SERIAL, ranks_share_the_cpus_that_they_are_bound_to) {
  EXPECT_INT(parka_share_cpus(64, 64, 4), 16); /* unbound */
  EXPECT_INT(parka_share_cpus(64, 64, 5), 12);
  EXPECT_INT(parka_share_cpus(64, 64, 100), 1);
  EXPECT_INT(parka_share_cpus(32, 64, 2), 32); /* to sockets */
  EXPECT_INT(parka_share_cpus(32, 64, 8), 8);
  EXPECT_INT(parka_share_cpus(32, 64, 3), 16);
  EXPECT_INT(parka_share_cpus(16, 64, 4), 16); /* to cores of their own */
  EXPECT_INT(parka_share_cpus(22, 64, 3), 22);
  EXPECT_INT(parka_share_cpus(7, 56, 8), 7);
  EXPECT_INT(parka_share_cpus(1, 64, 64), 1);
  EXPECT_INT(parka_share_cpus(64, 0, 4), 16); /* the job's CPUs are unknown */
}

TEST_ON(ON_OPENMP, many_ranks_get_one_thread_each_unless_they_ask) {
  const int alone = place_under(ENVIRONMENT({nullptr, nullptr}), 0).threads;
  const environment before = swap(ENVIRONMENT({"OMP_NUM_THREADS", nullptr}));
  for (int k = 0; k < LAUNCHERS; k++) {
    EXPECT_INT(place_under(launchers[k], 0).threads, 1);
    EXPECT_INT(place_under(launchers[k], 5).threads, 5);
    /* OpenMP has read its own count by now, and Parka must leave that alone. */
    setenv("OMP_NUM_THREADS", "7", 1);
    EXPECT_INT(place_under(launchers[k], 0).threads, alone);
    unsetenv("OMP_NUM_THREADS");
  }
  /* A batch script's own program. */
  EXPECT_INT(place_under(ENVIRONMENT({"SLURM_LOCALID", "0"}, {"SLURM_NTASKS", "99"}), 0).threads,
             alone);
  swap(before);
}

TEST(the_local_rank_picks_the_device_unless_one_is_named) {
  const int devices = parka_device_count(parka_queue_space(q));
  for (int k = 0; k < LAUNCHERS; k++) {
    environment variables = launchers[k];
    variable *named = variables.variables;
    while (named->name != nullptr) named++;
    *named = (variable){"PARKA_DEVICE", "Auto"};
    EXPECT_INT(place_under(variables, 0).device, 3 % devices);
    named->value = "0";
    EXPECT_INT(place_under(variables, 0).device, 0);
  }
}

TEST_ON(ON_GPU, a_device_that_is_not_there_is_an_error) {
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT, place_under(ENVIRONMENT({"PARKA_DEVICE", "99"}), 0),
               "PARKA_DEVICE is '99'", "0 to ");
}

TEST(mistyped_values_are_errors_on_every_space) {
  const char *const values[] = {"-1", "1.0", "0,1", "gpu0", "0x1", "99999999999999999999"};
  for (size_t k = 0; k < sizeof values / sizeof *values; k++) {
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT, place_under(ENVIRONMENT({"PARKA_DEVICE", values[k]}), 0),
                 "PARKA_DEVICE", values[k], "auto, 0, 1");
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT, place_under(ENVIRONMENT({"MPI_LOCALRANKID", values[k]}), 0),
                 "MPI_LOCALRANKID", values[k]);
  }
  EXPECT_ERROR(PARKA_ERROR_ARGUMENT,
               place_under(ENVIRONMENT({"PALS_LOCAL_RANKID", "0"}, {"PALS_LOCAL_SIZE", "0"}), 0),
               "PALS_LOCAL_SIZE is '0'");
  const char *const lists[] = {"2", "2(x", "2(x2", "2;2", "2,2x", "two"};
  for (size_t k = 0; k < sizeof lists / sizeof *lists; k++)
    EXPECT_ERROR(PARKA_ERROR_ARGUMENT,
                 place_under(ENVIRONMENT({"SLURM_LOCALID", "0"}, {"SLURM_NODEID", "1"},
                                         {"SLURM_STEP_TASKS_PER_NODE", lists[k]}),
                             0),
                 lists[k], "node 1");
}
