#include "scf.h"

#include <math.h>
#include <string.h>

/* LAPACK's Fortran interface, in which the lengths of strings come last. */
void dsygv_(const int *type, const char *job, const char *half, const int *n, double *a,
            const int *lda, double *b, const int *ldb, double *values, double *work,
            const int *work_length, int *info, size_t job_length, size_t half_length);
void dgesv_(const int *n, const int *sides, double *a, const int *lda, int *pivots, double *b,
            const int *ldb, int *info);

double dot(int count, const double *a, const double *b) {
  double sum = 0;
  for (int k = 0; k < count; k++) sum += a[k] * b[k];
  return sum;
}

static void multiply(int n, const double *a, const double *b, double *product) {
  memset(product, 0, (size_t)n * (size_t)n * sizeof *product);
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++) product[i * n + j] += a[i * n + k] * b[k * n + j];
}

bool occupy(int n, const double *fock, const double *overlap, double *density) {
  static matrix orbitals, metric, work;
  double energies[MAX_ATOMS];
  memcpy(orbitals, fock, (size_t)n * (size_t)n * sizeof *fock);
  memcpy(metric, overlap, (size_t)n * (size_t)n * sizeof *overlap);
  const int type = 1, work_length = sizeof work / sizeof *work;
  int info = 0;
  dsygv_(&type, "V", "L", &n, orbitals, &n, metric, &n, energies, work, &work_length, &info, 1, 1);

  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n / 2; k++) sum += orbitals[k * n + i] * orbitals[k * n + j];
      density[i * n + j] = 2 * sum;
    }
  return info == 0;
}

double remember(history *past, int n, const double *fock, const double *density,
                const double *overlap) {
  static matrix fd, fds;
  multiply(n, fock, density, fd);
  multiply(n, fd, overlap, fds);

  const int slot = past->count++ % HISTORY;
  memcpy(past->fock[slot], fock, (size_t)n * (size_t)n * sizeof *fock);
  double *error = past->error[slot];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) error[i * n + j] = fds[i * n + j] - fds[j * n + i];
  return sqrt(dot(n * n, error, error));
}

void extrapolate(const history *past, int n, double *fock) {
  /* Least squares, with a last row and column that make the weights sum to 1. */
  const int m = past->count < HISTORY ? past->count : HISTORY;
  double system[HISTORY + 1][HISTORY + 1] = {{0}}, weights[HISTORY + 1] = {};
  for (int a = 0; a < m; a++) {
    for (int b = 0; b < m; b++) system[a][b] = dot(n * n, past->error[a], past->error[b]);
    system[a][m] = system[m][a] = 1;
  }
  weights[m] = 1;
  const int size = m + 1, stride = HISTORY + 1, sides = 1;
  int pivots[HISTORY + 1], info = 0;
  dgesv_(&size, &sides, system[0], &stride, pivots, weights, &stride, &info);
  if (info != 0) return;

  for (int k = 0; k < n * n; k++) {
    fock[k] = 0;
    for (int a = 0; a < m; a++) fock[k] += weights[a] * past->fock[a][k];
  }
}
