/* Real spherical harmonics from their definition, to hold the expanded polynomials against. */
#ifndef MOTE_TEST_LEGENDRE_H
#define MOTE_TEST_LEGENDRE_H

/* Coefficient 0 is band 1, order -1. The direction has length 1. */
double legendre_harmonic(int coefficient, const double direction[3]);

#endif
