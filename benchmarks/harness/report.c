#include "report.h"

#include <math.h>

enum { NAME_WIDTH = 32, MOST_CORE_CASES = 64 };

static const char *const form_names[BENCH_FORMS] = {"parka", "hand", "kokkos"};
static const char *const verdict_names[] = {"not run", "right", "wrong", "crashed"};

int bench_count_verdicts(const bench_outcome *outcome, bench_verdict verdict) {
  int count = 0;
  for (int f = 0; f < BENCH_FORMS; f++)
    for (int k = 0; k < outcome->forms[f].trial_count; k++)
      count += outcome->forms[f].trials[k].verdict == verdict;
  return count;
}

bool bench_has_failed(const bench_outcome *outcome) {
  return outcome->was_started &&
         (!outcome->was_finished || bench_count_verdicts(outcome, BENCH_WRONG) > 0 ||
          bench_count_verdicts(outcome, BENCH_CRASHED) > 0);
}

/* The other form's time over Parka's, so above 1 where Parka is faster; 0 if either is missing. */
static double speedup(const bench_outcome *outcome, int form) {
  const bench_timing *parka = &outcome->forms[BENCH_PARKA], *other = &outcome->forms[form];
  return parka->timed != nullptr && other->timed != nullptr ? other->seconds / parka->seconds : 0;
}

typedef struct summary {
  int cases;
  double geometric_mean, median, worst;
  const char *worst_case;
} summary;

static summary summarise(const bench_outcome *outcomes, int form) {
  summary all = {.worst = HUGE_VAL, .worst_case = ""};
  double ratios[MOST_CORE_CASES];
  double logarithms = 0;
  for (size_t c = 0; c < bench_case_count && all.cases < MOST_CORE_CASES; c++) {
    const double ratio = speedup(&outcomes[c], form);
    if (!(bench_cases[c].flags & BENCH_CORE) || ratio == 0) continue;
    ratios[all.cases++] = ratio;
    logarithms += log(ratio);
    if (ratio < all.worst) {
      all.worst = ratio;
      all.worst_case = bench_cases[c].name;
    }
  }
  if (all.cases == 0) return all;
  all.geometric_mean = exp(logarithms / all.cases);
  all.median = bench_median(ratios, all.cases);
  return all;
}

void bench_print_heading(const bench_machine *machine) {
  printf("%s on %s (%s), %d threads. Medians in microseconds; * marks the core cases.\n",
         parka_space_name(machine->space), machine->device.name, machine->device.architecture,
         machine->threads);
  printf("  %-*s %10s %10s %10s %8s %9s %6s\n", NAME_WIDTH, "case", "Parka", "hand", "Kokkos",
         "vs hand", "vs Kokkos", "spread");
}

static void print_number(int width, int decimals, double value) {
  if (value > 0)
    printf(" %*.*f", width, decimals, value);
  else
    printf(" %*s", width, "-");
}

void bench_print_row(const bench_case *of, const bench_outcome *outcome, bool with_ways) {
  printf("%c %-*s", of->flags & BENCH_CORE ? '*' : ' ', NAME_WIDTH, of->name);
  double spread = 0;
  for (int f = 0; f < BENCH_FORMS; f++) {
    const double microseconds = 1e6 * outcome->forms[f].seconds;
    print_number(10, microseconds < 10 ? 3 : 1, microseconds);
    spread = fmax(spread, outcome->forms[f].spread);
  }
  print_number(8, 2, speedup(outcome, BENCH_HAND));
  print_number(9, 2, speedup(outcome, BENCH_KOKKOS));
  printf(" %5.0f%%%s\n", 100 * spread, bench_has_failed(outcome) ? "  FAILED" : "");
  for (int f = 0; f < BENCH_FORMS; f++) {
    for (int k = 0; k < outcome->forms[f].trial_count; k++) {
      const bench_trial *trial = &outcome->forms[f].trials[k];
      if (trial->verdict != BENCH_RIGHT)
        printf("      %s, %s: %s\n", form_names[f], trial->way->name,
               verdict_names[trial->verdict]);
      else if (with_ways)
        printf("      %s, %s: %.3f\n", form_names[f], trial->way->name, 1e6 * trial->seconds);
    }
  }
}

void bench_print_summary(const bench_outcome *outcomes) {
  for (int f = BENCH_HAND; f < BENCH_FORMS; f++) {
    const summary all = summarise(outcomes, f);
    if (all.cases > 0)
      printf("Speed vs %s, %d core cases: geometric mean %.2f, median %.2f, worst %.2f (%s)\n",
             form_names[f], all.cases, all.geometric_mean, all.median, all.worst, all.worst_case);
  }
}

static void write_text(FILE *file, const char *key, const char *text) {
  fprintf(file, "\"%s\": \"", key);
  for (; *text != '\0'; text++) {
    if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
      fprintf(file, "\\u%04x", (unsigned)*text);
    else
      fprintf(file, "%c", *text);
  }
  fprintf(file, "\", ");
}

static void write_form(FILE *file, const bench_outcome *outcome, int form) {
  const bench_timing *timing = &outcome->forms[form];
  fprintf(file, ",\n   \"%s\": {", form_names[form]);
  if (timing->timed != nullptr) {
    write_text(file, "way", timing->timed->name);
    fprintf(file, "\"microseconds\": %.6g, \"spread\": %.3g, \"samples\": %d, ",
            1e6 * timing->seconds, timing->spread, timing->samples);
  }
  if (form != BENCH_PARKA && speedup(outcome, form) > 0)
    fprintf(file, "\"parka_speedup\": %.4g, ", speedup(outcome, form));
  fprintf(file, "\"ways\": [");
  for (int k = 0; k < timing->trial_count; k++) {
    fprintf(file, "%s{", k > 0 ? ", " : "");
    write_text(file, "name", timing->trials[k].way->name);
    write_text(file, "verdict", verdict_names[timing->trials[k].verdict]);
    fprintf(file, "\"microseconds\": %.4g}", 1e6 * timing->trials[k].seconds);
  }
  fprintf(file, "]}");
}

void bench_write_json(FILE *file, const bench_machine *machine, const bench_outcome *outcomes) {
  fprintf(file, "{");
  write_text(file, "space", parka_space_name(machine->space));
  write_text(file, "device", machine->device.name);
  write_text(file, "architecture", machine->device.architecture);
  fprintf(file, "\"threads\": %d,\n \"cases\": [", machine->threads);
  const char *separator = "";
  for (size_t c = 0; c < bench_case_count; c++) {
    if (!outcomes[c].was_started) continue;
    fprintf(file, "%s\n  {", separator);
    separator = ",";
    write_text(file, "name", bench_cases[c].name);
    fprintf(file, "\"core\": %s, \"failed\": %s",
            bench_cases[c].flags & BENCH_CORE ? "true" : "false",
            bench_has_failed(&outcomes[c]) ? "true" : "false");
    for (int f = 0; f < BENCH_FORMS; f++) write_form(file, &outcomes[c], f);
    fprintf(file, "}");
  }
  fprintf(file, "],\n \"summary\": {");
  separator = "";
  for (int f = BENCH_HAND; f < BENCH_FORMS; f++) {
    const summary all = summarise(outcomes, f);
    if (all.cases == 0) continue;
    fprintf(file, "%s\n  \"%s\": {", separator, form_names[f]);
    separator = ",";
    write_text(file, "worst_case", all.worst_case);
    fprintf(file, "\"worst\": %.4g, \"median\": %.4g, \"geometric_mean\": %.4g, \"cases\": %d}",
            all.worst, all.median, all.geometric_mean, all.cases);
  }
  fprintf(file, "}}\n");
}
