/* Turns the attributes of a glTF primitive into batches. */
#include "format/gltf/gltf.h"
#include "format/gltf/gltf_primitive.h"
#include "format/linear_fields.h"

static bool choose_elements(const gltf_primitive *primitive, uint32_t first, uint32_t count,
                            uint32_t *elements) {
    bool in_range = true;
    for (uint32_t i = 0; i < count; i++) {
        elements[i] = primitive->indices.width > 0
                          ? mote_gltf_accessor_index(&primitive->indices, first + i)
                          : first + i;
        in_range &= elements[i] < primitive->position.count;
    }
    return in_range;
}

bool mote_gltf_has_negative_scale(const gltf_primitive *primitive, mote_batch *scratch) {
    uint32_t elements[MOTE_BATCH_ROWS];
    bool found = false;
    for (uint32_t first = 0; first < primitive->count && !found; first += MOTE_BATCH_ROWS) {
        const uint32_t count = MOTE_MIN(primitive->count - first, MOTE_BATCH_ROWS);
        if (!choose_elements(primitive, first, count, elements)) break;
        mote_gltf_accessor_read(&primitive->scale, elements, count, scratch->column);
        for (int c = 0; c < primitive->scale.width; c++) {
            for (uint32_t row = 0; row < count; row++) {
                found |= scratch->column[c][row] < 0;
            }
        }
    }
    return found;
}

/* Exact for the base colour. SH is scaled by the curve's mean slope over the colours it spans. */
static void encode_channel_as_srgb(mote_batch *batch, int channel, uint32_t row) {
    const int coefficients = mote_sh_coefficients(batch->sh_degree);
    float *dc = &batch->column[MOTE_DC + channel][row], power = 0;
    for (int k = 0; k < coefficients; k++) {
        const float value = batch->column[MOTE_SH + 3 * k + channel][row];
        power += value * value;
    }
    const float color = mote_color_from_dc(*dc), swing = (float)MOTE_SH_C0 * sqrtf(power) + 1e-3F;
    const float rise =
        gltf_linear_to_srgb(fmaxf(color + swing, 0)) - gltf_linear_to_srgb(fmaxf(color - swing, 0));
    for (int k = 0; k < coefficients; k++) {
        batch->column[MOTE_SH + 3 * k + channel][row] *= rise / (2 * swing);
    }
    *dc = mote_dc_from_color(color > 0 ? gltf_linear_to_srgb(color) : color);
}

bool mote_gltf_emit_batch(const gltf_emitter *emitter, mote_error *error) {
    mote_batch *batch = emitter->decoding->batch;
    const int filled = mote_batch_columns(emitter->primitive->sh_degree);
    for (int c = filled; c < mote_batch_columns(batch->sh_degree); c++) {
        memset(batch->column[c], 0, batch->count * sizeof(float));
    }
    for (int channel = 0; emitter->primitive->is_linear && channel < 3; channel++) {
        for (uint32_t row = 0; row < batch->count; row++) {
            encode_channel_as_srgb(batch, channel, row);
        }
    }
    if (emitter->transform) mote_transform_batch(emitter->transform, batch);
    return mote_decoding_emit(emitter->decoding, error);
}

/* Beside an opacity attribute, COLOR_0 is linear as in the rest of glTF. The drafts that lack one
 * keep the base colour there as it is. */
static void read_fallback(const gltf_primitive *primitive, const uint32_t *elements,
                          mote_batch *batch) {
    float(*rgba)[MOTE_BATCH_STRIDE] = &batch->column[MOTE_SH]; /* spare until SH is read */
    const bool needs_encoding = primitive->opacity.width > 0 && !primitive->is_linear;
    mote_gltf_accessor_read(&primitive->color, elements, batch->count, rgba);
    for (uint32_t row = 0; row < batch->count; row++) {
        batch->column[MOTE_OPACITY][row] = primitive->color.width == 4 ? rgba[3][row] : 1;
        for (int c = 0; c < 3; c++) {
            batch->column[MOTE_DC + c][row] = mote_dc_from_color(
                needs_encoding ? gltf_linear_to_srgb(rgba[c][row]) : rgba[c][row]);
        }
    }
}

static void read_batch(const gltf_emitter *emitter, const uint32_t *elements, mote_batch *batch) {
    const gltf_primitive *primitive = emitter->primitive;
    float(*column)[MOTE_BATCH_STRIDE] = batch->column;
    if (primitive->sh[0].width == 0 || primitive->opacity.width == 0) {
        read_fallback(primitive, elements, batch);
    }
    mote_gltf_accessor_read(&primitive->position, elements, batch->count, column + MOTE_CENTER);
    mote_gltf_accessor_read(&primitive->scale, elements, batch->count, column + MOTE_LOG_SCALE);
    mote_gltf_accessor_read(&primitive->rotation, elements, batch->count, column + MOTE_ROTATION);
    mote_gltf_accessor_read(&primitive->opacity, elements, batch->count, column + MOTE_OPACITY);
    for (int k = 0; k <= mote_sh_coefficients(batch->sh_degree); k++) {
        mote_gltf_accessor_read(&primitive->sh[k], elements, batch->count,
                                column + MOTE_DC + 3 * k);
    }
    if (!emitter->has_log_scales) mote_batch_scales_to_logs(batch);
    mote_batch_alphas_to_logits(batch);
    mote_batch_normalise_rotations(batch);
}

bool mote_gltf_emit_attributes(const gltf_emitter *emitter, mote_error *error) {
    const gltf_primitive *primitive = emitter->primitive;
    mote_batch *batch = emitter->decoding->batch;
    uint32_t elements[MOTE_BATCH_ROWS];
    for (uint32_t first = 0; first < primitive->count; first += MOTE_BATCH_ROWS) {
        batch->count = MOTE_MIN(primitive->count - first, MOTE_BATCH_ROWS);
        if (!choose_elements(primitive, first, batch->count, elements)) {
            return MOTE_FAIL(error, MOTE_CORRUPT, "an index is beyond a primitive's %u points",
                             primitive->position.count);
        }
        read_batch(emitter, elements, batch);
        if (!mote_gltf_emit_batch(emitter, error)) return false;
    }
    return true;
}
