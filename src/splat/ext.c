#include "splat/ext.h"

#include "base/bytes.h"
#include "splat/codec.h"

#include <math.h>

enum { AXIS_BITS = 10, ANGLE_BITS = 12, OPAQUE = 128, FULLY_ROUGH = 255 << 16 };

static void encode_shape(const mote_batch *batch, uint32_t row, mote_texel *a, mote_texel *b) {
    uint32_t log_scale[3];
    float rotation[4];
    for (int i = 0; i < 3; i++) {
        a->word[i] = mote_float_bits(batch->column[MOTE_CENTER + i][row]);
        log_scale[i] = mote_half_encode(batch->column[MOTE_LOG_SCALE + i][row]);
    }
    for (int i = 0; i < 4; i++) {
        rotation[i] = batch->column[MOTE_ROTATION + i][row];
    }
    const float alpha = 1 / (1 + expf(-batch->column[MOTE_OPACITY][row]));
    a->word[3] = (uint32_t)(alpha * OPAQUE + 0.5F) << 24;
    b->word[1] = log_scale[0] | log_scale[1] << 16;
    b->word[2] = log_scale[2] | FULLY_ROUGH;
    b->word[3] = mote_rotation_encode(rotation, AXIS_BITS, ANGLE_BITS);
}

static void encode_base_colors(const mote_batch *batch, mote_texel *b) {
    float color[3][MOTE_BATCH_ROWS];
    for (int c = 0; c < 3; c++) {
        for (uint32_t row = 0; row < batch->count; row++) {
            color[c][row] = 0.5F + (float)MOTE_SH_C0 * batch->column[MOTE_DC + c][row];
        }
    }
    mote_rgbe_encode_columns(color[0], color[1], color[2], batch->count, (uint32_t *)b, 4);
}

void mote_ext_encode(const mote_batch *batch, mote_cloud *cloud, uint32_t first) {
    mote_texel *a = cloud->channel[MOTE_CHANNEL_A] + first;
    mote_texel *b = cloud->channel[MOTE_CHANNEL_B] + first;
    for (uint32_t row = 0; row < batch->count; row++) {
        encode_shape(batch, row, &a[row], &b[row]);
    }
    encode_base_colors(batch, b);
    for (int k = 0; k < mote_sh_coefficients(batch->sh_degree); k++) {
        mote_texel *texels = cloud->channel[MOTE_CHANNEL_SH + k / 4] + first;
        if (k % 4 == 0) memset(texels, 0, batch->count * sizeof *texels);
        const int red = MOTE_SH + 3 * k;
        mote_rgbe_encode_columns(batch->column[red], batch->column[red + 1], batch->column[red + 2],
                                 batch->count, (uint32_t *)texels + k % 4, 4);
    }
}

mote_splat mote_ext_decode(const mote_cloud *cloud, uint32_t index) {
    const uint32_t *a = cloud->channel[MOTE_CHANNEL_A][index].word;
    const uint32_t *b = cloud->channel[MOTE_CHANNEL_B][index].word;
    const uint16_t log_scale[3] = {(uint16_t)b[1], (uint16_t)(b[1] >> 16), (uint16_t)b[2]};
    mote_splat splat = {.opacity = (float)(a[3] >> 24) / OPAQUE};
    for (int i = 0; i < 3; i++) {
        splat.center[i] = mote_bits_float(a[i]);
        splat.scale[i] = expf(mote_half_decode(log_scale[i]));
    }
    mote_rgbe_decode(b[0], splat.color);
    mote_rotation_decode(b[3], AXIS_BITS, ANGLE_BITS, splat.rotation);
    return splat;
}

void mote_ext_decode_sh(const mote_cloud *cloud, uint32_t index, int coefficient, float color[3]) {
    const mote_texel *texel = &cloud->channel[MOTE_CHANNEL_SH + coefficient / 4][index];
    mote_rgbe_decode(texel->word[coefficient % 4], color);
}
