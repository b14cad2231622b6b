#include <parka/parka.h>

#define RUN(report)                                                                                \
  extern void report(void);                                                                        \
  report()

__attribute__((constructor)) static void before_main(void) {
  parka_set_error_handler(parka_return_errors, NULL);
  RUN(static_left);
}

int main(void) {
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
