/* Some formats store linear scales, base colours and alphas, where a batch has logarithms, SH
 * coefficients and logits. These turn a batch's columns from the one to the other, in place. */
#ifndef MOTE_FORMAT_LINEAR_FIELDS_H
#define MOTE_FORMAT_LINEAR_FIELDS_H

#include "splat/batch.h"

#include <float.h>

void mote_batch_scales_to_logs(mote_batch *batch);
void mote_batch_colors_to_dc(mote_batch *batch);
void mote_batch_alphas_to_logits(mote_batch *batch);

/* Afterwards every finite rotation has length 1. */
void mote_batch_normalise_rotations(mote_batch *batch);

static inline float mote_color_from_dc(float dc) {
    return 0.5F + (float)MOTE_SH_C0 * dc;
}

static inline float mote_dc_from_color(float color) {
    return (color - 0.5F) / (float)MOTE_SH_C0;
}

static inline float mote_scale_from_log(float log_scale) {
    const float scale = expf(log_scale);
    return scale < FLT_MAX ? scale : FLT_MAX;
}

/* The nearest byte. */
static inline uint8_t mote_byte_clamp(float value) {
    return (uint8_t)((value > 0 ? value < UINT8_MAX ? value : UINT8_MAX : 0) + 0.5F);
}

#endif
