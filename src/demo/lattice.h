/* The steps of value noise. The scalar functions and the grid fill are both made of these, in the
 * same order, which is why their bits agree. */
#ifndef MOTE_DEMO_LATTICE_H
#define MOTE_DEMO_LATTICE_H

#include "base/memory.h"

#include <mote/noise.h>

#include <math.h>

#define MOTE_FBM_LACUNARITY 2.07
#define MOTE_RIDGED_LACUNARITY 2.11
#define MOTE_OCTAVE_GAIN 0.5

enum { MOTE_DEFAULT_OCTAVES = 4 };

/* Where a coordinate lies on one axis: between two lattice lines, `fade` of the way across. */
typedef struct mote_lattice_gap {
    uint32_t low, high;
    double fade;
} mote_lattice_gap;

static inline mote_lattice_gap mote_lattice_locate(double x, uint32_t period) {
    if (!(fabs(x) < 0x1p62)) x = 0;
    int64_t line = (int64_t)x;
    line -= (double)line > x;
    double t = x - (double)line;
    if (period && (line < 0 || line >= period)) line = (line % period + period) % period;
    uint32_t low = (uint32_t)line;
    return (mote_lattice_gap){
        .low = low,
        .high = low + 1 == period ? 0 : low + 1,
        .fade = t * t * t * (t * (t * 6 - 15) + 10),
    };
}

/* Two rounds, with y joining between them, so that no shift of the lattice mimics another seed. */
static inline uint32_t mote_lattice_mix(uint32_t x, uint32_t y, uint32_t seed) {
    uint32_t bits = x * 0x9E3779B1u + (seed ^ 0x5BD1E995u) * 0xC2B2AE3Du;
    bits = (bits ^ bits >> 15) * 0x85EBCA77u + y * 0x27D4EB2Fu + seed;
    bits = (bits ^ bits >> 16) * 0x9E3779B1u;
    bits = (bits ^ bits >> 13) * 0xC2B2AE3Du;
    return bits ^ bits >> 16;
}

static inline double mote_lattice_value(uint32_t x, uint32_t y, uint32_t seed) {
    return mote_lattice_mix(x, y, seed) * 0x1p-32;
}

static inline double mote_lattice_blend(double low, double high, double fade) {
    return low + (high - low) * fade;
}

/* The noise on lattice line y. */
static inline double mote_lattice_along(mote_lattice_gap x, uint32_t y, uint32_t seed) {
    return mote_lattice_blend(mote_lattice_value(x.low, y, seed),
                              mote_lattice_value(x.high, y, seed), x.fade);
}

static inline double mote_fold_to_crest(double noise) {
    double crest = 1 - fabs(2 * noise - 1);
    return crest * crest;
}

static inline int mote_octave_count(int asked) {
    return asked < 1 ? MOTE_DEFAULT_OCTAVES : MOTE_MIN(asked, MOTE_NOISE_MAX_OCTAVES);
}

#endif
