#include <parka/parka.h>
#include <stdlib.h>

#define RUN(report)                                                                                \
  extern void report(void);                                                                        \
  report()

/* A vendor registers GPU code in constructors of its own, which may run later. */
static bool uses_gpu(void) {
  parka_space space = PARKA_SERIAL;
  parka_space_from_name(getenv("PARKA_SPACE"), &space);
  return parka_space_is_gpu(space);
}

__attribute__((constructor)) static void before_main(void) {
  parka_set_error_handler(parka_return_errors, NULL);
  if (!uses_gpu()) {
    RUN(static_left);
  }
}

int main(void) {
  if (uses_gpu()) {
    RUN(static_left);
  }
  RUN(left);
  RUN(left_again);
  RUN(right);
  RUN(static_right);
  RUN(shared_left);
  RUN(shared_right);
  RUN(host_only);
  RUN(objects);
  RUN(objects_in_static);
  RUN(objects_in_shared);
  RUN(included);
  RUN(forgotten);
  RUN(generated);
  RUN(other_folder);
  return 0;
}
