#include "demo/lattice.h"

/* Tommy Ettinger's mulberry32. */
uint32_t mote_random_next(mote_random *random) {
    random->state += 0x6D2B79F5u;
    uint32_t bits = random->state;
    bits = (bits ^ bits >> 15) * (bits | 1);
    bits ^= bits + (bits ^ bits >> 7) * (bits | 61);
    return bits ^ bits >> 14;
}

double mote_random_unit(mote_random *random) {
    return mote_random_next(random) * 0x1p-32;
}

uint32_t mote_lattice_hash(uint32_t x, uint32_t y, uint32_t seed) {
    return mote_lattice_mix(x, y, seed);
}

static inline double noise_between(mote_lattice_gap x, mote_lattice_gap y, uint32_t seed) {
    return mote_lattice_blend(mote_lattice_along(x, y.low, seed),
                              mote_lattice_along(x, y.high, seed), y.fade);
}

double mote_value_noise(double x, double y, uint32_t seed) {
    return noise_between(mote_lattice_locate(x, 0), mote_lattice_locate(y, 0), seed);
}

double mote_periodic_noise(double x, double y, uint32_t seed, uint32_t period_x,
                           uint32_t period_y) {
    return noise_between(mote_lattice_locate(x, period_x), mote_lattice_locate(y, period_y), seed);
}

static inline double mean_of_octaves(double x, double y, uint32_t seed, int octaves, bool ridged) {
    double sum = 0, total_weight = 0, weight = 1, frequency = 1;
    for (int left = mote_octave_count(octaves); left > 0; left--) {
        double noise = mote_value_noise(x * frequency, y * frequency, seed++);
        sum += weight * (ridged ? mote_fold_to_crest(noise) : noise);
        total_weight += weight;
        weight *= MOTE_OCTAVE_GAIN;
        frequency *= ridged ? MOTE_RIDGED_LACUNARITY : MOTE_FBM_LACUNARITY;
    }
    return sum / total_weight;
}

double mote_fbm(double x, double y, uint32_t seed, int octaves) {
    return mean_of_octaves(x, y, seed, octaves, false);
}

double mote_ridged_noise(double x, double y, uint32_t seed, int octaves) {
    return mean_of_octaves(x, y, seed, octaves, true);
}
