/* The ext layout, 32 bytes a splat, and the ext SH codec, a word a coefficient.
 *
 *     A: x | y | z | normal 24, opacity 8 (128 is opaque)
 *     B: colour RGBE | ln sx 16, ln sy 16 | ln sz 16, roughness 8, metallic 8 | axis 20, angle 12
 *
 * glsl/ext.glsl reads the same words. */
#ifndef MOTE_SPLAT_EXT_H
#define MOTE_SPLAT_EXT_H

#include "splat/cloud.h"

typedef struct mote_splat {
    float center[3];
    float scale[3];
    float rotation[4]; /* x, y, z, w */
    float color[3];
    float opacity;
} mote_splat;

/* Stores a batch in the cloud's channels, from splat `first` on. */
void mote_ext_encode(const mote_batch *batch, mote_cloud *cloud, uint32_t first);

mote_splat mote_ext_decode(const mote_cloud *cloud, uint32_t index);
void mote_ext_decode_sh(const mote_cloud *cloud, uint32_t index, int coefficient, float color[3]);

static inline bool mote_ext_is_visible(mote_texel a) {
    return a.word[3] >> 24 != 0;
}

#endif
