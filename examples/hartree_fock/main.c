/* The restricted Hartree-Fock energy of a chain of hydrogen atoms. */
#include <stdio.h>
#include <stdlib.h>

#include "integrals.h"
#include "scf.h"

enum { MAX_ITERATIONS = 100 };
constexpr double tolerance = 1e-10;

/* Every rank comes to the same verdict, and one reports it. */
[[noreturn]] static void fail(int rank, const char *message) {
  if (rank == 0) (void)fprintf(stderr, "hartree_fock: %s\n", message);
  MPI_Finalize();
  exit(EXIT_FAILURE);
}

static double nuclear_repulsion(int n, double spacing) {
  double sum = 0;
  for (int gap = 1; gap < n; gap++) sum += (n - gap) / (gap * spacing);
  return sum;
}

static void solve(int rank, int n, double spacing) {
  static matrix density, fock;
  static history past;
  integrals chain = integrals_create(parka_default_queue(), n, spacing);

  double energy = 0, error = HUGE_VAL;
  const double *guess = chain.core;
  for (int iteration = 1; !(error < tolerance); iteration++) {
    if (iteration > MAX_ITERATIONS) fail(rank, "the field did not become self-consistent");
    if (!occupy(n, guess, chain.overlap, density)) fail(rank, "LAPACK found no orbitals");
    build_fock(&chain, density, fock);
    energy = nuclear_repulsion(n, spacing) +
             (dot(n * n, density, chain.core) + dot(n * n, density, fock)) / 2;
    error = remember(&past, n, fock, density, chain.overlap);
    if (rank == 0) printf("%3d %18.12f %9.2e\n", iteration, energy, error);
    extrapolate(&past, n, fock);
    guess = fock;
  }
  if (rank == 0) printf("energy %.17g hartree\n", energy);
  integrals_destroy(&chain);
}

/* The whole of `text` as a number, or else NaN. */
static double number(const char *text) {
  char *end = nullptr;
  const double value = strtod(text, &end);
  return end != text && *end == '\0' ? value : (double)NAN;
}

int main(int argc, char **argv) {
  int provided = 0, rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  const double atoms = argc > 1 ? number(argv[1]) : 2;
  const double spacing = argc > 2 ? number(argv[2]) : 1.4;
  if (argc > 3) fail(rank, "too many arguments; it takes [ATOMS [SPACING]]");
  if (!(atoms >= 2 && atoms <= MAX_ATOMS && fmod(atoms, 2) == 0))
    fail(rank, "ATOMS must be an even number from 2 to 128");
  if (!(spacing >= 0.5 && spacing <= 5)) fail(rank, "SPACING must be from 0.5 to 5, in bohr");

  solve(rank, (int)atoms, spacing);
  MPI_Finalize();
  return EXIT_SUCCESS;
}
