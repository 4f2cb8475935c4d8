/* The packed layout, 16 bytes a splat. */
#include "base/memory.h"
#include "splat/codec.h"
#include "splat/layout.h"

#include <mote/quantise.h>

#include <string.h>

typedef struct fields {
    uint8_t color[3], opacity;
    uint16_t center[3], axis;
    uint8_t scale[3], angle;
} fields;

_Static_assert(sizeof(fields) == sizeof(mote_texel), "the fields fill one texel");

/* Code 0 is a scale of zero, so the range begins at code 1. */
static double below_scales(const double range[2]) {
    return range[0] - (range[1] - range[0]) / 254;
}

static uint8_t encode_scale(float scale, const double range[2]) {
    if (scale == 0) return 0;
    const uint32_t code = mote_quantise(log(fabs((double)scale)), below_scales(range), range[1], 8);
    return (uint8_t)MOTE_MAX(code, 1);
}

static float decode_scale(uint8_t code, const double range[2]) {
    return code == 0 ? 0 : (float)exp(mote_dequantise(code, below_scales(range), range[1], 8));
}

mote_texel mote_packed_encode(const mote_packed_encoding *encoding, const mote_splat *splat) {
    const double *colors = encoding->color;
    const uint32_t rotation = mote_rotation_encode(splat->rotation, 8, 8);
    fields packed = {.opacity = (uint8_t)mote_quantise(splat->opacity, 0, 1, 8),
                     .axis = (uint16_t)rotation,
                     .angle = (uint8_t)(rotation >> 16)};
    for (int i = 0; i < 3; i++) {
        packed.color[i] = (uint8_t)mote_quantise(splat->color[i], colors[0], colors[1], 8);
        packed.center[i] = mote_half_encode(splat->center[i]);
        packed.scale[i] = encode_scale(splat->scale[i], encoding->log_scale);
    }
    mote_texel texel;
    memcpy(&texel, &packed, sizeof texel);
    return texel;
}

mote_splat mote_packed_decode(const mote_packed_encoding *encoding, mote_texel texel) {
    const double *colors = encoding->color;
    fields packed;
    memcpy(&packed, &texel, sizeof packed);
    mote_splat splat = {.opacity = (float)mote_dequantise(packed.opacity, 0, 1, 8)};
    for (int i = 0; i < 3; i++) {
        splat.color[i] = (float)mote_dequantise(packed.color[i], colors[0], colors[1], 8);
        splat.center[i] = mote_half_decode(packed.center[i]);
        splat.scale[i] = decode_scale(packed.scale[i], encoding->log_scale);
    }
    mote_rotation_decode(packed.axis | (uint32_t)packed.angle << 16, 8, 8, splat.rotation);
    return splat;
}
