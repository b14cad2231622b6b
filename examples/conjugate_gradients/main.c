/* Solves Poisson's equation in a cube by conjugate gradients, and prints the residual history. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "poisson.h"
#include "solver.h"

enum { MAX_ITERATIONS = 10000 };
constexpr double tolerance = 1e-10;

int main(int argc, char **argv) {
  char *rest = "";
  const long n = argc > 1 ? strtol(argv[1], &rest, 10) : 64;
  if (argc > 2 || *rest != '\0' || n < 1 || n > MAX_POINTS) {
    (void)fprintf(
        stderr,
        "conjugate_gradients: the one argument, POINTS, must be a whole number from 1 to %d\n",
        MAX_POINTS);
    return EXIT_FAILURE;
  }

  parka_queue *q = parka_default_queue();
  poisson problem = poisson_create(q, n);
  double bb = 0, residual = 1;
  solver s = solver_create(q, problem.a, problem.b, &bb);

  for (int done = 0; residual > tolerance && done < MAX_ITERATIONS; done += BATCH) {
    double rr[BATCH];
    solver_iterate(&s, rr);
    for (int k = 0; k < BATCH; k++) {
      residual = sqrt(rr[k] / bb);
      printf("%5d %.16e\n", done + k + 1, residual);
    }
  }
  printf("error %.3e\n", poisson_error(q, &problem, s.x));

  solver_destroy(&s);
  poisson_destroy(q, &problem);
  if (residual <= tolerance) return EXIT_SUCCESS;
  (void)fputs("conjugate_gradients: the residual did not reach the tolerance\n", stderr);
  return EXIT_FAILURE;
}
