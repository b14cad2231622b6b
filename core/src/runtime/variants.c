#include "runtime/variants.h"

#include <pthread.h>
#include <string.h>

#include "runtime/error.h"

/* Reads a path from its end, one name at a time, with `.` and `..` resolved. */
typedef struct path_reader {
  const char *start, *name;
  size_t length;
} path_reader;

static bool read_previous_name(path_reader *path) {
  for (int to_skip = 0; path->name > path->start;) {
    const char *end = path->name;
    if (end[-1] == '/') end--;
    path->name = end;
    while (path->name > path->start && path->name[-1] != '/') path->name--;
    path->length = (size_t)(end - path->name);
    if (path->length == 2 && strncmp(path->name, "..", 2) == 0)
      to_skip++;
    else if (path->length > 1 || (path->length == 1 && path->name[0] != '.'))
      if (to_skip-- == 0) return true;
  }
  return false;
}

/* How many names two spellings of one file share at their ends; 0 if they are different files. One
 * of them may be relative, and so stop short. */
static int likeness(const char *a, const char *b) {
  path_reader left = {a, a + strlen(a), 0};
  path_reader right = {b, b + strlen(b), 0};
  for (int shared = 0;; shared++) {
    const bool has_left = read_previous_name(&left);
    const bool has_right = read_previous_name(&right);
    if (!has_left && !has_right) return shared + 1;
    if (!has_left || !has_right) return (has_left ? b : a)[0] != '/' ? shared : 0;
    if (left.length != right.length || strncmp(left.name, right.name, left.length) != 0) return 0;
  }
}

/* Only host variants are sure to spell paths as the user's .c file does. */
static bool is_baseline_of(const parka_impl_code *code, const char *name) {
  return code->variant == PARKA_IMPL_VARIANT_baseline && strcmp(code->signature.name, name) == 0;
}

/* The kernel's file as its target's variants spell it, or nullptr if they do not have it. */
static parka_status find_file(const parka_impl_kernel *kernel, const char **file) {
  const parka_impl_signature *own = &kernel->own_code->signature;
  const parka_impl_code *best = nullptr;
  const parka_impl_code *rival = nullptr;
  int best_likeness = 0;
  for (const parka_impl_code *code = *kernel->variants; code != nullptr; code = code->next) {
    if (!is_baseline_of(code, own->name)) continue;
    const int found = likeness(code->signature.file, own->file);
    if (found > best_likeness) {
      best = code;
      best_likeness = found;
      rival = nullptr;
    } else if (found > 0 && found == best_likeness &&
               likeness(code->signature.file, best->signature.file) == 0) {
      rival = code;
    }
  }
  if (rival != nullptr)
    return parka_fail(PARKA_ERROR_ARGUMENT,
                      "%s could be %s or %s: include it through an absolute include path",
                      own->file, best->signature.file, rival->signature.file);
  *file = best != nullptr ? best->signature.file : nullptr;
  return PARKA_SUCCESS;
}

static parka_status check_agreement(const parka_impl_signature *own,
                                    const parka_impl_signature *variant) {
  if (own->pattern == variant->pattern && own->rank == variant->rank &&
      own->argument_bytes == variant->argument_bytes && own->result_bytes == variant->result_bytes)
    return PARKA_SUCCESS;
  return parka_fail(PARKA_ERROR_ARGUMENT,
                    "its signature here (%zu bytes of arguments, %zu of result) is not that of a "
                    "variant (%zu, %zu): %s must not take SIMD types, or depend on what is defined "
                    "before it is included",
                    own->argument_bytes, own->result_bytes, variant->argument_bytes,
                    variant->result_bytes, own->file);
}

static parka_status adopt_unit(const parka_impl_kernel *kernel, const char *unit) {
  const parka_impl_signature *own = &kernel->own_code->signature;
  for (const parka_impl_code *code = *kernel->variants; code != nullptr; code = code->next) {
    if (strcmp(code->unit, unit) != 0 || strcmp(code->signature.name, own->name) != 0) continue;
    PARKA_TRY(check_agreement(own, &code->signature));
    kernel->state->code[code->variant] = code;
  }
  return PARKA_SUCCESS;
}

static parka_status resolve(const parka_impl_kernel *kernel) {
  parka_impl_kernel_state *state = kernel->state;
  const char *file = nullptr;
  if (kernel->variants != nullptr) PARKA_TRY(find_file(kernel, &file));
  if (file == nullptr && kernel->own_code->host == nullptr)
    return parka_fail(
        PARKA_ERROR_NOT_BUILT,
        "its variants lack it: %s must not depend on what is defined before it is included",
        kernel->own_code->signature.file);
  state->code[PARKA_IMPL_VARIANT_baseline] = kernel->own_code;
  /* A kernel file that others include is in several units, whose spaces may differ. */
  for (const parka_impl_code *code = file != nullptr ? *kernel->variants : nullptr; code != nullptr;
       code = code->next)
    if (is_baseline_of(code, kernel->own_code->signature.name) &&
        likeness(code->signature.file, file) > 0)
      PARKA_TRY(adopt_unit(kernel, code->unit));
  for (int level = PARKA_IMPL_VARIANT_avx2; level <= PARKA_IMPL_VARIANT_avx512; level++)
    if (state->code[level] == nullptr) state->code[level] = state->code[level - 1];
  __atomic_store_n(&state->resolved, 1U, __ATOMIC_RELEASE);
  return PARKA_SUCCESS;
}

static parka_status explain_missing(const parka_impl_kernel *kernel, const char *space) {
  const char *file = kernel->own_code->signature.file;
  if (kernel->state->code[PARKA_IMPL_VARIANT_baseline] != kernel->own_code)
    return parka_fail(PARKA_ERROR_NOT_BUILT,
                      "the kernel was not compiled for %s: add %s to the SPACES of "
                      "parka_add_kernels for %s, and make sure that CMake finds its compiler",
                      space, space, file);
  const size_t length = strlen(file);
  const bool is_source = length > 2 && strcmp(file + length - 2, ".c") == 0;
  return parka_fail(PARKA_ERROR_NOT_BUILT,
                    is_source ? "the kernel was not compiled for %s: move it from %s to a header, "
                                "and add parka_add_kernels(<target> <header>)"
                              : "the kernel was not compiled for %s: add "
                                "parka_add_kernels(<target> %s) for the target that launches it",
                    space, file);
}

parka_status parka_find_code(const parka_impl_kernel *kernel, const parka_place *place,
                             const parka_impl_code **code) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  if (__atomic_load_n(&kernel->state->resolved, __ATOMIC_ACQUIRE) == 0) {
    pthread_mutex_lock(&lock);
    const parka_status status = kernel->state->resolved ? PARKA_SUCCESS : resolve(kernel);
    pthread_mutex_unlock(&lock);
    PARKA_TRY(status);
  }
  *code = kernel->state->code[place->variant];
  return *code != nullptr ? PARKA_SUCCESS : explain_missing(kernel, parka_space_name(place->space));
}
