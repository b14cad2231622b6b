/* Integrals over s-type Gaussians whose centres lie on one line, in atomic units.
 * The formulas are those of Szabo and Ostlund, Modern Quantum Chemistry, appendix A. */
#ifndef GAUSSIANS_H
#define GAUSSIANS_H

#include <parka/kernel.h>

enum { PRIMITIVES = 3, PRODUCTS = PRIMITIVES * PRIMITIVES };

/* Hydrogen's 1s function in the STO-3G basis. */
PARKA_CONSTANT double exponents[PRIMITIVES] = {3.42525091, 0.62391373, 0.16885540};
PARKA_CONSTANT double coefficients[PRIMITIVES] = {0.15432897, 0.53532814, 0.44463454};

/* The product of two Gaussians is a third. `charge` is its integral. */
typedef struct product {
  double exponent, centre, charge;
  double kinetic; /* the two factors' kinetic energy integral */
} product;

/* The product of the functions on atoms i and j, where j <= i. */
typedef struct pair {
  int64_t i, j;
  product products[PRODUCTS];
} pair;

/* Primitive a at x, times primitive b at y. */
PARKA_FUNCTION product product_of(int a, double x, int b, double y) {
  const double p = exponents[a] + exponents[b], reduced = exponents[a] * exponents[b] / p;
  const double decay = reduced * (x - y) * (x - y);
  const double charge =
      coefficients[a] * coefficients[b] * pow(4 * reduced / p, 0.75) * exp(-decay);
  const product result = {p, (exponents[a] * x + exponents[b] * y) / p, charge,
                          charge * reduced * (3 - 2 * decay)};
  return result;
}

/* The potential of a Gaussian of unit charge, at a distance from its centre. */
PARKA_FUNCTION double potential(double exponent, double distance) {
  const double root = sqrt(exponent), r = fabs(distance);
  return root * r < 1e-8 ? 2 * root / sqrt(PARKA_PI) : erf(root * r) / r;
}

/* The two-electron integral (bra|ket). */
PARKA_FUNCTION double repulsion(const pair *bra, const pair *ket) {
  double sum = 0;
  for (int a = 0; a < PRODUCTS; a++)
    for (int b = 0; b < PRODUCTS; b++) {
      const product p = bra->products[a], q = ket->products[b];
      const double reduced = p.exponent * q.exponent / (p.exponent + q.exponent);
      sum += p.charge * q.charge * potential(reduced, p.centre - q.centre);
    }
  return sum;
}

#endif
