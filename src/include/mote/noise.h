/* Seeded noise and random numbers, for making scenes by code.
 *
 *     double height = mote_fbm(x, y, seed, 0);
 *
 *     mote_noise_desc hills = {.kind = MOTE_NOISE_FBM, .seed = seed};
 *     mote_grid grid = {.width = 512, .height = 512, .step = {0.01, 0.01}};
 *     mote_noise_fill(context, &hills, &grid, heights, &error);
 *
 * The same arguments give the same bits on every platform. Noise lies in 0..1 and has features
 * about one unit wide. Its lattice wraps at 2^32, and a coordinate that is not finite, or is 2^62
 * or more in size, counts as 0. */
#ifndef MOTE_NOISE_H
#define MOTE_NOISE_H

#include <mote/context.h>

MOTE_BEGIN_C

#define MOTE_NOISE_MAX_OCTAVES 24

/* The mulberry32 generator. Any state is a good seed: `mote_random random = {seed};`. */
typedef struct mote_random {
    uint32_t state;
} mote_random;

uint32_t mote_random_next(mote_random *random);

/* The next number over 2^32: at least 0, and below 1. */
double mote_random_unit(mote_random *random);

/* 32 well-mixed bits for a lattice point. Negative coordinates wrap. */
uint32_t mote_lattice_hash(uint32_t x, uint32_t y, uint32_t seed);

/* The hash over 2^32 at each lattice point, and a quintic fade between them. */
double mote_value_noise(double x, double y, uint32_t seed);

/* Value noise that repeats after a whole number of units on each axis; 0 means 2^32. */
double mote_periodic_noise(double x, double y, uint32_t seed, uint32_t period_x, uint32_t period_y);

/* A weighted mean of octaves of value noise. Each has 2.07 times the frequency of the last, half
 * its weight, and the next seed. octaves below 1 means 4; more than the maximum, the maximum. */
double mote_fbm(double x, double y, uint32_t seed, int octaves);

/* The same at 2.11 times the frequency, with each octave n folded to a crest: (1 - |2n - 1|)^2. */
double mote_ridged_noise(double x, double y, uint32_t seed, int octaves);

typedef enum mote_noise_kind {
    MOTE_NOISE_VALUE,
    MOTE_NOISE_PERIODIC,
    MOTE_NOISE_FBM,
    MOTE_NOISE_RIDGED,
} mote_noise_kind;

/* One of the functions above, with its arguments. */
typedef struct mote_noise_desc {
    mote_noise_kind kind;
    uint32_t seed;
    int octaves;        /* for fbm and ridged noise */
    uint32_t period[2]; /* for periodic noise */
} mote_noise_desc;

/* Cell (i, j) has index j * width + i, and lies at origin + (i * step[0], j * step[1]). */
typedef struct mote_grid {
    uint32_t width, height;
    double origin[2], step[2];
} mote_grid;

/* Writes width * height values on the context's threads, each with the very bits that the function
 * gives for its cell. Fails on an unknown kind, or a grid too large to address. */
bool mote_noise_fill(mote_context *context, const mote_noise_desc *desc, const mote_grid *grid,
                     double *values, mote_error *error);

/* The same values, rounded to float. */
bool mote_noise_fill_float(mote_context *context, const mote_noise_desc *desc,
                           const mote_grid *grid, float *values, mote_error *error);

MOTE_END_C

#endif
