#include "format/linear_fields.h"

/* A covariance squares its scales, so their signs mean nothing. */
void mote_batch_scales_to_logs(mote_batch *batch) {
    for (int c = MOTE_LOG_SCALE; c < MOTE_LOG_SCALE + 3; c++) {
        for (uint32_t row = 0; row < batch->count; row++) {
            batch->column[c][row] = logf(fabsf(batch->column[c][row]));
        }
    }
}

void mote_batch_colors_to_dc(mote_batch *batch) {
    for (int c = MOTE_DC; c < MOTE_DC + 3; c++) {
        for (uint32_t row = 0; row < batch->count; row++) {
            batch->column[c][row] = mote_dc_from_color(batch->column[c][row]);
        }
    }
}

void mote_batch_alphas_to_logits(mote_batch *batch) {
    for (uint32_t row = 0; row < batch->count; row++) {
        batch->column[MOTE_OPACITY][row] = mote_logit(batch->column[MOTE_OPACITY][row]);
    }
}

void mote_batch_normalise_rotations(mote_batch *batch) {
    float(*q)[MOTE_BATCH_STRIDE] = &batch->column[MOTE_ROTATION];
    for (uint32_t row = 0; row < batch->count; row++) {
        const double x = q[0][row], y = q[1][row], z = q[2][row], w = q[3][row];
        const double square = x * x + y * y + z * z + w * w;
        const double scale = square == 0 ? 1 : 1 / sqrt(square);
        q[0][row] = (float)(x * scale);
        q[1][row] = (float)(y * scale);
        q[2][row] = (float)(z * scale);
        q[3][row] = square == 0 ? 1 : (float)(w * scale);
    }
}
