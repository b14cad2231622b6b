/* The serial part: dense algebra on symmetric n x n matrices, which every rank repeats. */
#ifndef SCF_H
#define SCF_H

constexpr int MAX_ATOMS = 128;
constexpr int HISTORY = 8;

typedef double matrix[MAX_ATOMS * MAX_ATOMS];

/* The latest Fock matrices and their errors, for Pulay's extrapolation (DIIS). Starts zeroed. */
typedef struct history {
  int count;
  matrix fock[HISTORY], error[HISTORY];
} history;

/* Puts two electrons in each of the n / 2 lowest orbitals of `fock`. False if LAPACK fails. */
bool occupy(int n, const double *fock, const double *overlap, double *density);

/* Adds to the history, and returns the norm of FDS - SDF, which is 0 at self-consistency. */
double remember(history *past, int n, const double *fock, const double *density,
                const double *overlap);

/* Replaces `fock` with the mix of remembered ones that has the least error, if there is one. */
void extrapolate(const history *past, int n, double *fock);

double dot(int count, const double *a, const double *b);

#endif
