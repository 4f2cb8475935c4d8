#include "legendre.h"

#include <math.h>
#include <stdlib.h>

/* The associated Legendre polynomial, with the Condon-Shortley sign. */
static double polynomial(int band, int order, double z) {
    double before = 0, value = 1;
    for (int m = 1; m <= order; m++) {
        value *= -(2 * m - 1) * sqrt(fmax(1 - z * z, 0));
    }
    for (int l = order + 1; l <= band; l++) {
        const double next = ((2 * l - 1) * z * value - (l + order - 1) * before) / (l - order);
        before = value;
        value = next;
    }
    return value;
}

double legendre_harmonic(int coefficient, const double direction[3]) {
    const int band = (int)sqrt(coefficient + 1), order = coefficient + 1 - band * (band + 1);
    const int m = abs(order);
    const double norm =
        sqrt((2 * band + 1) / (4 * M_PI) * tgamma(band - m + 1) / tgamma(band + m + 1));
    const double azimuth = m * atan2(direction[1], direction[0]);
    const double around = m == 0 ? 1 : M_SQRT2 * (order < 0 ? sin(azimuth) : cos(azimuth));
    return norm * polynomial(band, m, direction[2]) * around;
}
