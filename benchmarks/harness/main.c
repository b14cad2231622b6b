/* parka-bench: runs the cases in a child process, and starts another if one crashes or hangs. */
#include <errno.h>
#include <getopt.h>
#include <parka/parka.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "report.h"

enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77, HANG_SECONDS = 30 };
constexpr int MOST_BUDGET_SECONDS = 3600;

static const char usage[] =
    "Usage: parka-bench [OPTION]... [TEXT]...\n"
    "Times the cases whose names contain any TEXT, or all, on the space that PARKA_SPACE names.\n"
    "  --core            only the cases that the summary covers\n"
    "  --budget SECONDS  the time to spend timing each case (default 0.2)\n"
    "  --ways            also print a rough time for every way of each form\n"
    "  --json FILE       also write the results to FILE\n"
    "  --check           only check results, at tiny sizes\n";

typedef struct options {
  bool core_only, with_ways, check_only;
  double budget;
  const char *json;
  char **filters; /* ends with nullptr */
} options;

/* Shared with the child. Ways are constants, so pointers to them hold in both processes. */
typedef struct progress {
  bench_machine machine;
  bool has_machine;
  size_t next_case;
  bench_outcome outcomes[];
} progress;

static bool read_options(int count, char **words, options *given) {
  static const struct option known[] = {{"core", no_argument, nullptr, 'c'},
                                        {"budget", required_argument, nullptr, 'b'},
                                        {"ways", no_argument, nullptr, 'w'},
                                        {"json", required_argument, nullptr, 'j'},
                                        {"check", no_argument, nullptr, 'k'},
                                        {"help", no_argument, nullptr, 'h'},
                                        {nullptr, 0, nullptr, 0}};
  *given = (options){.budget = 0.2};
  for (int letter = 0; (letter = getopt_long(count, words, "h", known, nullptr)) != -1;) {
    char *end = nullptr;
    switch (letter) {
    case 'c': given->core_only = true; break;
    case 'w': given->with_ways = true; break;
    case 'k': given->check_only = true; break;
    case 'j': given->json = optarg; break;
    case 'h': printf("%s", usage); exit(EXIT_SUCCESS);
    case 'b':
      given->budget = strtod(optarg, &end);
      if (*end == '\0' && given->budget > 0 && given->budget <= MOST_BUDGET_SECONDS) break;
      fprintf(stderr, "parka-bench: the budget '%s' is not a number above 0 and at most %d\n",
              optarg, MOST_BUDGET_SECONDS);
      return false;
    default: return false;
    }
  }
  given->filters = words + optind;
  return true;
}

static bool is_wanted(const bench_case *of, const options *given, const bench_machine *machine) {
  if (!(of->flags & (parka_space_is_gpu(machine->space) ? BENCH_GPU : BENCH_HOST))) return false;
  if (given->core_only && !(of->flags & BENCH_CORE)) return false;
  for (char **filter = given->filters; *filter != nullptr; filter++)
    if (strstr(of->name, *filter) != nullptr) return true;
  return given->filters[0] == nullptr && (!(of->flags & BENCH_HUGE) || machine->threads >= 8);
}

/* On the host, the hand-written form gets the vector level that Parka runs at. */
static const bench_form *hand_form(const bench_machine *machine) {
#ifdef BENCH_HAS_CUDA
  if (machine->space == PARKA_CUDA) return &bench_cuda;
#endif
#ifdef BENCH_HAS_VECTOR_LEVELS
  if (machine->device.vector_bytes == 64) return &bench_openmp_avx512;
  if (machine->device.vector_bytes == 32) return &bench_openmp_avx2;
#endif
  return parka_space_is_gpu(machine->space) ? nullptr : &bench_openmp_baseline;
}

static int run_cases(const options *given, progress *shared) {
  alarm(HANG_SECONDS);
  const parka_status usable = parka_space_status(PARKA_DEFAULT_SPACE);
  if (usable != PARKA_SUCCESS) {
    fprintf(stderr, "parka-bench: %s\n", parka_last_error());
    return usable == PARKA_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_SKIPPED;
  }
  parka_queue *queue = parka_default_queue();
  bench_machine *machine = &shared->machine;
  machine->space = parka_queue_space(queue);
  machine->threads = parka_queue_concurrency(queue);
  parka_describe_device(machine->space, parka_queue_device(queue), &machine->device);

  const bench_form *forms[BENCH_FORMS] = {&bench_parka, hand_form(machine), nullptr};
#ifdef BENCH_HAS_KOKKOS
  if (strcasecmp(bench_kokkos.space, parka_space_name(machine->space)) == 0)
    forms[BENCH_KOKKOS] = &bench_kokkos;
#endif
  for (int f = 0; f < BENCH_FORMS; f++)
    if (forms[f] != nullptr && forms[f]->start != nullptr)
      forms[f]->start(parka_queue_device(queue), machine->threads);
  if (!shared->has_machine) bench_print_heading(machine);
  shared->has_machine = true;

  for (; shared->next_case < bench_case_count; shared->next_case++) {
    const bench_case *of = &bench_cases[shared->next_case];
    bench_outcome *outcome = &shared->outcomes[shared->next_case];
    if (!is_wanted(of, given, machine)) continue;
    alarm(HANG_SECONDS + (unsigned)(2 * given->budget));
    outcome->was_started = true;
    bench_data data;
    bench_make_data(queue, of, given->check_only, &data);
    bench_measure(forms, &data, given->check_only ? 0 : given->budget, outcome);
    bench_free_data(&data);
    outcome->was_finished = true;
    bench_print_row(of, outcome, given->with_ways);
  }
  return EXIT_SUCCESS;
}

/* This process touches neither a GPU nor OpenMP, as neither survives a fork. */
static int supervise(const options *given, progress *shared) {
  size_t last_case = bench_case_count;
  int last_crashes = 0;
  while (shared->next_case < bench_case_count) {
    const pid_t child = fork();
    if (child == 0) _exit(run_cases(given, shared));
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
      perror("parka-bench");
      return EXIT_FAILURE;
    }
    if (WIFSIGNALED(status)) fprintf(stderr, "parka-bench: %s\n", strsignal(WTERMSIG(status)));
    if (!shared->has_machine) return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
    const size_t c = shared->next_case;
    if (c == bench_case_count) break;
    /* The case runs again without the way that crashed, if a way was to blame. */
    const int crashes = bench_count_verdicts(&shared->outcomes[c], BENCH_CRASHED);
    if (crashes == (c == last_case ? last_crashes : 0)) {
      if (!shared->outcomes[c].was_started) return EXIT_FAILURE;
      bench_print_row(&bench_cases[c], &shared->outcomes[c], given->with_ways);
      shared->next_case++;
    }
    last_case = c;
    last_crashes = crashes;
  }
  return EXIT_SUCCESS;
}

static int conclude(const options *given, const progress *shared) {
  int started = 0, failed = 0;
  for (size_t c = 0; c < bench_case_count; c++) {
    started += shared->outcomes[c].was_started;
    failed += bench_has_failed(&shared->outcomes[c]);
  }
  if (started == 0) {
    fprintf(stderr, "parka-bench: no case on this space matches\n");
    return EXIT_USAGE;
  }
  bench_print_summary(shared->outcomes);
  printf("%d cases, %d failed\n", started, failed);
  if (given->json != nullptr) {
    FILE *file = fopen(given->json, "w");
    if (file != nullptr) bench_write_json(file, &shared->machine, shared->outcomes);
    if (file == nullptr || fclose(file) != 0) {
      fprintf(stderr, "parka-bench: %s: %s\n", given->json, strerror(errno));
      return EXIT_FAILURE;
    }
  }
  return failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int count, char **words) {
  options given;
  if (!read_options(count, words, &given)) {
    fprintf(stderr, "%s", usage);
    return EXIT_USAGE;
  }
  setlinebuf(stdout);
  progress *shared = mmap(nullptr, sizeof *shared + bench_case_count * sizeof *shared->outcomes,
                          PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) {
    perror("parka-bench");
    return EXIT_FAILURE;
  }
  const int status = supervise(&given, shared);
  return status == EXIT_SUCCESS ? conclude(&given, shared) : status;
}
