/* The two SH codecs. Ext is an RGBE word for each coefficient. Packed gives each band a byte for
 * its scale, in sixteenths of an octave, and then a signed byte for each value. */
#include "base/memory.h"
#include "splat/codec.h"
#include "splat/layout.h"

#include <mote/quantise.h>

#include <string.h>

enum { UNIT_SCALE = 192, STEPS_PER_OCTAVE = 16, TOP = 127 };

/* The first byte of a band, and so the size of those before it. */
static int band_offset(int band) {
    return mote_sh_values(band - 1) + band - 1;
}

int mote_sh_texels(mote_sh_codec codec, int degree) {
    const int size =
        codec == MOTE_SH_EXT ? 4 * mote_sh_coefficients(degree) : band_offset(degree + 1);
    return MOTE_MIN((size + 15) / 16, MOTE_MAX_SH_TEXELS);
}

static float scale_of(int code) {
    return code == 0 ? 0 : (float)exp2((double)(code - UNIT_SCALE) / STEPS_PER_OCTAVE);
}

static void pack_band(const float *values, int count, uint8_t *bytes) {
    float peak = 0;
    for (int i = 0; i < count; i++) {
        peak = MOTE_MAX(peak, fabsf(values[i]));
    }
    if (peak == 0) return;
    const double below = floor(STEPS_PER_OCTAVE * log2((double)peak)) + UNIT_SCALE;
    int code = (int)MOTE_MIN(MOTE_MAX(below, 1), 255);
    while (code < 255 && scale_of(code) < peak) {
        code++;
    }
    bytes[0] = (uint8_t)code;
    const double steps_per_unit = (double)TOP / scale_of(code);
    for (int i = 0; i < count; i++) {
        const uint32_t step = mote_quantise(values[i] * steps_per_unit, -TOP, TOP + 1, 8);
        bytes[1 + i] = (uint8_t)(MOTE_MIN(step, 2 * TOP) - TOP);
    }
}

static void unpack_band(const uint8_t *bytes, int count, float *values) {
    const double step = (double)scale_of(bytes[0]) / TOP;
    for (int i = 0; i < count; i++) {
        values[i] = (float)((int8_t)bytes[1 + i] * step);
    }
}

void mote_sh_get(const mote_sh_array *array, uint32_t index, float *values) {
    const mote_sh_codec codec = array->bundle.codec;
    const int degree = array->bundle.degree;
    uint32_t words[4 * MOTE_MAX_SH_TEXELS] = {0};
    for (int t = 0; t < mote_sh_texels(codec, degree); t++) {
        memcpy(words + 4 * t, &array->texels[t][(size_t)index * array->step], sizeof(mote_texel));
    }
    for (int k = 0; codec == MOTE_SH_EXT && k < mote_sh_coefficients(degree); k++) {
        mote_rgbe_decode(words[k], values + 3 * k);
    }
    for (int band = 1; codec == MOTE_SH_PACKED && band <= degree; band++) {
        unpack_band((const uint8_t *)words + band_offset(band), 3 * (2 * band + 1),
                    values + mote_sh_values(band - 1));
    }
}

void mote_sh_set(const mote_sh_array *array, uint32_t index, const float *values) {
    const mote_sh_codec codec = array->bundle.codec;
    const int degree = array->bundle.degree;
    uint32_t words[4 * MOTE_MAX_SH_TEXELS] = {0};
    for (int k = 0; codec == MOTE_SH_EXT && k < mote_sh_coefficients(degree); k++) {
        words[k] = mote_rgbe_encode(values + 3 * k);
    }
    for (int band = 1; codec == MOTE_SH_PACKED && band <= degree; band++) {
        pack_band(values + mote_sh_values(band - 1), 3 * (2 * band + 1),
                  (uint8_t *)words + band_offset(band));
    }
    for (int t = 0; t < mote_sh_texels(codec, degree); t++) {
        memcpy(&array->texels[t][(size_t)index * array->step], words + 4 * t, sizeof(mote_texel));
    }
}
