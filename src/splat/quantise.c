#include <mote/quantise.h>

#include <float.h>
#include <math.h>
#include <stdbool.h>

static bool is_valid(double min, double max, int bits) {
    return bits >= 1 && bits <= 30 && min <= max && max - min <= DBL_MAX;
}

uint32_t mote_quantise(double value, double min, double max, int bits) {
    if (isnan(value) || !is_valid(min, max, bits)) return MOTE_QUANTISED_NAN;
    const uint32_t top = (1U << bits) - 1;
    if (value <= min || min == max) return 0;
    return value >= max ? top : (uint32_t)((value - min) / (max - min) * top + 0.5);
}

double mote_dequantise(uint32_t code, double min, double max, int bits) {
    if (!is_valid(min, max, bits) || code >> bits != 0) return NAN;
    const uint32_t top = (1U << bits) - 1;
    return code == top ? max : min + code * ((max - min) / top);
}

double mote_quantise_round_trip(double value, double min, double max, int bits) {
    return mote_dequantise(mote_quantise(value, min, max, bits), min, max, bits);
}
