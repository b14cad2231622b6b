/* parka-info: the spaces and devices that this build can use on this machine. */
#include <getopt.h>
#include <parka/parka.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>

#include "tools/json.h"

static const char usage[] =
    "Usage: parka-info [--json] [--require SPACE]...\n"
    "Lists the spaces and devices that this build of Parka can use on this machine.\n"
    "\n"
    "  --json           print JSON\n"
    "  --require SPACE  print no table, and fail unless SPACE is usable;\n"
    "                   SPACE is serial, openmp, cuda or hip\n"
    "  --version        print Parka's version\n"
    "  --help           print this text\n"
    "\n"
    "Exit status: 0 usable, 1 another failure, 2 not built in, 3 no driver or no device,\n"
    "4 no code for the device, 64 bad usage or a mistyped PARKA_* variable.\n";

typedef struct verdict {
  const char *word;
  int exit_code;
} verdict;

static verdict verdict_of(parka_status status) {
  switch (status) {
  case PARKA_SUCCESS: return (verdict){"usable", EXIT_SUCCESS};
  case PARKA_ERROR_NOT_BUILT: return (verdict){"not-built", 2};
  case PARKA_ERROR_NO_DEVICE: return (verdict){"no-device", 3};
  case PARKA_ERROR_ARCHITECTURE: return (verdict){"no-code", 4};
  case PARKA_ERROR_ARGUMENT: return (verdict){"failed", EX_USAGE};
  default: return (verdict){"failed", EXIT_FAILURE};
  }
}

static int complain(parka_status status) {
  (void)fprintf(stderr, "parka-info: %s\n", parka_last_error());
  return verdict_of(status).exit_code;
}

static void print_device_row(parka_space space, int device) {
  parka_device_info info;
  parka_status status = parka_describe_device(space, device, &info);
  if (status == PARKA_SUCCESS) status = parka_device_status(space, device);
  printf("%-7s %6d  %-10s %-9s %10d %9.1f GiB  %s\n", parka_space_name(space), device,
         verdict_of(status).word, info.architecture, info.processors,
         (double)info.memory_bytes / (1 << 30), info.name);
  if (status != PARKA_SUCCESS) printf("%16s%s\n", "", parka_last_error());
}

static void print_table(void) {
  printf("Parka %s\n\n", parka_version());
  puts("space   device  status     arch      processors        memory  name");
  for (parka_space space = PARKA_SERIAL; (int)space < PARKA_SPACE_COUNT; space++) {
    const int devices = parka_device_count(space);
    for (int device = 0; device < devices; device++) print_device_row(space, device);
    if (devices > 0) continue;
    const char *word = verdict_of(parka_space_status(space)).word;
    printf("%-7s %6s  %-10s %s\n", parka_space_name(space), "-", word, parka_last_error());
  }
  const parka_queue *queue = parka_default_queue();
  if (queue != nullptr)
    printf("\ndefault: %s, device %d\n", parka_space_name(parka_queue_space(queue)),
           parka_queue_device(queue));
  else
    printf("\ndefault: none: %s\n", parka_last_error());
}

static void print_json_status(parka_status status) {
  printf("\"status\": \"%s\", \"reason\": ", verdict_of(status).word);
  if (status == PARKA_SUCCESS)
    printf("null");
  else
    parka_write_json_string(stdout, parka_last_error());
}

static void print_json_device(parka_space space, int device) {
  parka_device_info info;
  const parka_status status = parka_describe_device(space, device, &info);
  printf("%s\n      {\"device\": %d, ", device > 0 ? "," : "", device);
  print_json_status(status == PARKA_SUCCESS ? parka_device_status(space, device) : status);
  printf(", \"name\": ");
  parka_write_json_string(stdout, info.name);
  printf(", \"architecture\": ");
  parka_write_json_string(stdout, info.architecture);
  printf(",\n       \"memory_bytes\": %zu, \"processors\": %d, \"wave\": %d, \"vector_bytes\": %d,"
         "\n       \"max_team_threads\": %d, \"max_scratch\": %zu}",
         info.memory_bytes, info.processors, info.wave, info.vector_bytes, info.max_team_threads,
         info.max_scratch);
}

static void print_json(void) {
  printf("{\n  \"version\": \"%s\",\n  \"default\": ", parka_version());
  const parka_queue *queue = parka_default_queue();
  if (queue != nullptr)
    printf("{\"space\": \"%s\", \"device\": %d}", parka_space_name(parka_queue_space(queue)),
           parka_queue_device(queue));
  else
    printf("null");
  printf(",\n  \"spaces\": {");
  for (parka_space space = PARKA_SERIAL; (int)space < PARKA_SPACE_COUNT; space++) {
    printf("%s\n    \"%s\": {", space > PARKA_SERIAL ? "," : "", parka_space_name(space));
    print_json_status(parka_space_status(space));
    printf(", \"devices\": [");
    for (int device = 0; device < parka_device_count(space); device++)
      print_json_device(space, device);
    printf("]}");
  }
  puts("\n  }\n}");
}

typedef struct request {
  bool json, has_requirement;
  bool is_required[PARKA_SPACE_COUNT];
} request;

enum { GO_ON = -1 };

/* The exit status, or GO_ON. */
static int read_arguments(int argc, char **argv, request *asked) {
  static const struct option options[] = {{"json", no_argument, nullptr, 'j'},
                                          {"require", required_argument, nullptr, 'r'},
                                          {"version", no_argument, nullptr, 'v'},
                                          {"help", no_argument, nullptr, 'h'},
                                          {0}};
  for (int option = 0; (option = getopt_long(argc, argv, "h", options, nullptr)) != -1;) {
    parka_space space = PARKA_SERIAL;
    switch (option) {
    case 'j': asked->json = true; break;
    case 'r':
      if (parka_space_from_name(optarg, &space) != PARKA_SUCCESS)
        return complain(PARKA_ERROR_ARGUMENT);
      asked->has_requirement = asked->is_required[space] = true;
      break;
    case 'v': printf("parka-info %s\n", parka_version()); return EXIT_SUCCESS;
    case 'h': (void)fputs(usage, stdout); return EXIT_SUCCESS;
    default: (void)fputs(usage, stderr); return EX_USAGE;
    }
  }
  if (optind == argc) return GO_ON;
  (void)fprintf(stderr, "parka-info: unexpected argument '%s'\n%s", argv[optind], usage);
  return EX_USAGE;
}

static int run(const request *asked) {
  /* Serial is always there, so only a setting can make it fail. */
  const parka_status settings = parka_space_status(PARKA_SERIAL);
  if (settings != PARKA_SUCCESS) return complain(settings);
  if (parka_space_status(PARKA_DEFAULT_SPACE) == PARKA_ERROR_ARGUMENT)
    return complain(PARKA_ERROR_ARGUMENT);
  /* A job script's profile is for its program, whose trace this one must not overwrite. */
  unsetenv("PARKA_PROFILE");
  unsetenv("KOKKOS_TOOLS_LIBS");
  if (asked->json)
    print_json();
  else if (!asked->has_requirement)
    print_table();
  for (parka_space space = PARKA_SERIAL; (int)space < PARKA_SPACE_COUNT; space++) {
    const parka_status status =
        asked->is_required[space] ? parka_space_status(space) : PARKA_SUCCESS;
    if (status != PARKA_SUCCESS) return complain(status);
  }
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  parka_set_error_handler(parka_return_errors, nullptr);
  request asked = {};
  int code = read_arguments(argc, argv, &asked);
  if (code == GO_ON) code = run(&asked);
  if (fflush(stdout) == 0 && !ferror(stdout)) return code;
  perror("parka-info: cannot write the output");
  return EXIT_FAILURE;
}
