#include "options.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const precision_names[] = {"double", "mixed", "float", nullptr};
const char *const colour_sum_names[] = {"fastest", "fused", "kernel", "blas", nullptr};
static const char *const command_names[] = {"check", "eval", "bench", "xsec", "accuracy", nullptr};

static const char *const command_help[COMMANDS] = {
    "FILE  Recompute a reference file and print the worst relative difference",
    "FILE  Print |M|^2 for each event of a reference-format or Les Houches file",
    "      Measure events per second, on on-shell events that are already on the device",
    "      Integrate the partonic cross section; under mpirun the ranks share the events",
    "      Measure the rounding error of each precision, with soft and collinear partons too"};

enum {
  PROCESS,
  CARD,
  ALPHA_S,
  PRECISION,
  COLOUR_SUM,
  TOLERANCE,
  EVENT_ALPHA_S,
  EVENTS,
  SQRT_S,
  SEED,
  JSON,
  SECONDS,
  SCAN,
  MIN_PT,
  MIN_DELTA_R,
  HISTOGRAMS,
  BINS,
  HELP,
  OPTIONS
};

enum { ALL = (1 << COMMANDS) - 1, SAMPLING = 1 << BENCH | 1 << XSEC | 1 << ACCURACY };

static const struct {
  const char *name, *value;
  int commands;
  const char *help;
} table[OPTIONS] = {
    {"process", "NAME", ALL, "Required; see the list below"},
    {"card", "FILE", ALL, "A MadGraph param_card.dat (default: the reference parameters)"},
    {"alpha-s", "X", ALL, "The strong coupling, in place of the card's (default 0.118)"},
    {"precision", "NAME", ALL & ~(1 << ACCURACY),
     "double (default), mixed (float colour sum) or float"},
    {"colour-sum", "NAME", ALL, "fastest (default), fused, kernel or blas"},
    {"tolerance", "X", 1 << CHECK, "Exit with status 1 above this difference (default 1e-9)"},
    {"event-alpha-s", nullptr, 1 << EVAL, "Take alpha_s from each Les Houches event"},
    {"events", "N", SAMPLING, "Default: enough to fill the device; xsec 1e6; accuracy 1024"},
    {"sqrt-s", "GEV", SAMPLING, "The collision energy (default 1500)"},
    {"seed", "N", SAMPLING, "For the random numbers (default 1)"},
    {"json", nullptr, 1 << BENCH | 1 << XSEC, "Print JSON, one object a line"},
    {"seconds", "X", 1 << BENCH, "Repeat each measurement for this long (default 1; --scan 0.1)"},
    {"scan", nullptr, 1 << BENCH, "Sweep batch sizes and colour sums, and time each stage"},
    {"pt-min", "GEV", 1 << XSEC, "Cut on massless final particles (default 20; leptons 0)"},
    {"dr-min", "X", 1 << XSEC, "Cut on Delta R between them (default 0.4; leptons 0)"},
    {"histograms", "FILE", 1 << XSEC, "Write pT, rapidity and pair-mass distributions as CSV"},
    {"bins", "N", 1 << XSEC, "For each histogram (default 50)"},
    {"help", nullptr, ALL, "Print this"}};

[[noreturn]] static void print_help(void) {
  puts("Usage: parka-me COMMAND --process NAME [OPTION...] [FILE]\n\nCommands:");
  for (int c = 0; c < COMMANDS; c++) printf("  %-9s%s\n", command_names[c], command_help[c]);
  puts("A FILE of - is standard input.\n\nOptions:");
  for (int i = 0; i < OPTIONS; i++) {
    const int used = printf("  --%s %s", table[i].name, table[i].value ? table[i].value : "");
    printf("%*s%s", 21 - used, "", table[i].help);
    const char *separator = " [";
    for (int c = 0; c < COMMANDS && table[i].commands != ALL; c++) {
      if (!(table[i].commands >> c & 1)) continue;
      printf("%s%s", separator, command_names[c]);
      separator = ", ";
    }
    puts(table[i].commands == ALL ? "" : "]");
  }
  printf("\nProcesses:");
  for (int i = 0; parka_me_process_at(i); i++)
    printf("%s%s", i % 6 ? " " : "\n  ", parka_me_process_at(i)->name);
  puts("\n\nPARKA_SPACE=serial|openmp|cuda|hip picks the space; the default is the best one "
       "present.");
  exit(EXIT_SUCCESS);
}

static int choose(const char *what, const char *text, const char *const *names) {
  char known[128] = "";
  for (int i = 0, used = 0; names[i]; i++) {
    if (strcmp(text, names[i]) == 0) return i;
    used += snprintf(known + used, sizeof known - (size_t)used, " %s", names[i]);
  }
  fail("there is no %s \"%s\"; choose from:%s", what, text, known);
}

/* The option's value, or `otherwise` if it was not given. */
static double number(const char *const *given, int id, double otherwise, double low, double high) {
  if (!given[id]) return otherwise;
  char *end;
  const double value = strtod(given[id], &end);
  if (end == given[id] || *end || !(value >= low && value <= high))
    fail("--%s needs a number from %g to %g, not \"%s\"", table[id].name, low, high, given[id]);
  return value;
}

static int64_t whole(const char *const *given, int id, double otherwise, double low, double high) {
  const double value = number(given, id, otherwise, low, high);
  if (value != floor(value))
    fail("--%s needs a whole number, not \"%s\"", table[id].name, given[id]);
  return (int64_t)value;
}

/* Leaves the other arguments from argv[optind] on. */
static void collect(int argc, char **argv, const char **given) {
  struct option known[OPTIONS + 1] = {{0}};
  for (int i = 0; i < OPTIONS; i++)
    known[i] = (struct option){table[i].name, table[i].value ? required_argument : no_argument,
                               nullptr, i};
  for (int id; (id = getopt_long(argc, argv, ":h", known, nullptr)) != -1;) {
    if (id == HELP || id == 'h') print_help();
    if (id == ':') fail("%s needs a value", argv[optind - 1]);
    if (id >= OPTIONS) fail("%s is no option; see parka-me --help", argv[optind - 1]);
    given[id] = optarg ? optarg : "";
  }
}

options parse_options(int argc, char **argv) {
  const char *given[OPTIONS] = {};
  collect(argc, argv, given);
  if (optind == argc) fail("no command given; see parka-me --help");
  options o = {.command = (command)choose("command", argv[optind++], command_names)};
  const char *name = command_names[o.command];
  for (int i = 0; i < OPTIONS; i++)
    if (given[i] && !(table[i].commands >> o.command & 1))
      fail("%s has no option --%s", name, table[i].name);
  if (o.command == CHECK || o.command == EVAL) {
    if (optind == argc) fail("%s needs a file", name);
    o.file = argv[optind++];
  }
  if (optind < argc) fail("\"%s\" is one argument too many for %s", argv[optind], name);
  if (!given[PROCESS]) fail("%s needs --process NAME; see parka-me --help", name);
  if (given[EVENT_ALPHA_S] && given[ALPHA_S]) fail("give --alpha-s or --event-alpha-s, not both");

  o.process = parka_me_find_process(given[PROCESS]);
  o.parameters = parka_me_default_parameters(o.process);
  if (given[CARD]) parka_me_read_card(o.process, given[CARD], &o.parameters);
  o.parameters.alpha_s = number(given, ALPHA_S, o.parameters.alpha_s, 1e-9, 100);
  if (given[PRECISION])
    o.precision = (parka_me_precision)choose("precision", given[PRECISION], precision_names);
  if (given[COLOUR_SUM])
    o.colour_sum = (parka_me_colour_sum)choose("colour sum", given[COLOUR_SUM], colour_sum_names);
  o.json = given[JSON];
  o.scan = given[SCAN];
  o.event_alpha_s = given[EVENT_ALPHA_S];
  o.histograms = given[HISTOGRAMS];
  o.tolerance = number(given, TOLERANCE, 1e-9, 0, 1e9);
  o.events = whole(given, EVENTS, 0, o.command == XSEC ? 2 : 1, o.command == XSEC ? 1e15 : 1e9);
  o.sqrt_s = number(given, SQRT_S, 1500, 1e-3, 1e9);
  o.seed = (uint64_t)whole(given, SEED, 1, 0, 1e15);
  o.seconds = number(given, SECONDS, o.scan ? 0.1 : 1, 0, 3600);
  o.min_pt = number(given, MIN_PT, -1, 0, 1e9);
  o.min_delta_r = number(given, MIN_DELTA_R, -1, 0, 100);
  o.bins = (int)whole(given, BINS, 50, 1, 1000);
  return o;
}
