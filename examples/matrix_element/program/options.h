/* The command line of parka-me. Errors print one line and exit. */
#ifndef ME_OPTIONS_H
#define ME_OPTIONS_H

#include <parka_me.h>

typedef enum command { CHECK, EVAL, BENCH, XSEC, ACCURACY, COMMANDS } command;

typedef struct options {
  command command;
  const parka_me_process *process;
  parka_me_parameters parameters;
  parka_me_precision precision;
  parka_me_colour_sum colour_sum;
  const char *file, *histograms;
  int64_t events; /* 0 for the command's default */
  uint64_t seed;
  int bins;
  double tolerance, seconds, sqrt_s;
  double min_pt, min_delta_r; /* negative for the default */
  bool json, scan, event_alpha_s;
} options;

extern const char *const precision_names[], *const colour_sum_names[];

options parse_options(int argc, char **argv);

[[noreturn]] void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* An evaluator on the default queue. */
parka_me *create_evaluator(const options *o);

/* Zeroed host memory. */
void *allocate(int64_t count, size_t size);

double seconds_now(void);

/* For qsort. */
int compare_doubles(const void *one, const void *other);

/* The commands return the exit status. */
int run_check(const options *o);
int run_eval(const options *o);
int run_bench(const options *o);
int run_xsec(const options *o);
int run_accuracy(const options *o);

#endif
