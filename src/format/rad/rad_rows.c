/* Turns the properties of an open RAD chunk into batches, and into a palette. */
#include "base/error.h"
#include "format/linear_fields.h"
#include "format/rad/rad_chunk.h"
#include "splat/codec.h"

static void read_wide(const rad_field *field, size_t first, uint32_t count, float *values) {
    const uint8_t *bytes = field->data.bytes;
    const size_t plane = field->data.size / mote_rad_encodings[field->encoding].bytes;
    for (size_t i = 0, at = first; i < count; i++, at++) {
        switch (field->encoding) {
        case RAD_F32: values[i] = mote_load_f32(bytes + 4 * at); break;
        case RAD_F32_LEBYTES:
            values[i] = mote_load_f32((uint8_t[]){bytes[at], bytes[plane + at],
                                                  bytes[2 * plane + at], bytes[3 * plane + at]});
            break;
        case RAD_F16_LEBYTES:
            values[i] = mote_half_decode((uint16_t)(bytes[at] | bytes[plane + at] << 8));
            break;
        default: values[i] = mote_half_decode(mote_load_u16(bytes + 2 * at));
        }
    }
}

static void read_bytes(const rad_field *field, size_t first, uint32_t count,
                       float *restrict values) {
    const uint8_t *bytes = field->data.bytes + first;
    const float min = field->min, max = field->max;
    if (field->encoding == RAD_LN_0R8) {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = bytes[i] ? min + (float)(bytes[i] - 1) / 254 * (max - min) : -INFINITY;
        }
    } else if (field->encoding == RAD_S8 || field->encoding == RAD_S8_DELTA) {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = (float)(int8_t)bytes[i] / 127 * max;
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = min + (float)bytes[i] / 255 * (max - min);
        }
    }
}

/* Logarithms stay logarithms. */
static void read_plane(const rad_field *field, int plane, uint32_t first, uint32_t count,
                       float *values) {
    const size_t start = (size_t)plane * field->rows + first;
    (mote_rad_encodings[field->encoding].bytes == 1 ? read_bytes : read_wide)(field, start, count,
                                                                              values);
}

static void read_floats(const rad_chunk *chunk, int property, uint32_t first, mote_batch *batch) {
    const struct rad_property_facts *facts = &mote_rad_properties[property];
    for (int plane = 0; plane < facts->width; plane++) {
        read_plane(&chunk->fields[property], plane, first, batch->count,
                   batch->column[facts->column + plane]);
    }
}

static void read_integers(const rad_field *field, size_t first, uint32_t count, uint32_t *values) {
    for (size_t i = 0; i < count; i++) {
        values[i] = field->encoding == RAD_U16 ? mote_load_u16(field->data.bytes + 2 * (first + i))
                                               : mote_load_u32(field->data.bytes + 4 * (first + i));
    }
}

static void read_axes_and_angles(const rad_field *field, uint32_t first, mote_batch *batch) {
    for (uint32_t row = 0; row < batch->count; row++) {
        const uint8_t *bytes = field->data.bytes + 3 * (size_t)(first + row);
        /* Axis 0 is -z here, like the opposite corner, and not "no turn". */
        const uint32_t axis = mote_load_u16(bytes) ? mote_load_u16(bytes) : UINT16_MAX;
        float quaternion[4];
        mote_rotation_decode(axis | (uint32_t)bytes[2] << 16, 8, 8, quaternion);
        for (int i = 0; i < 4; i++) {
            batch->column[MOTE_ROTATION + i][row] = quaternion[i];
        }
    }
}

static void read_rotations(const rad_chunk *chunk, uint32_t first, mote_batch *batch) {
    if (chunk->fields[RAD_ORIENTATION].encoding == RAD_OCT88R8) {
        read_axes_and_angles(&chunk->fields[RAD_ORIENTATION], first, batch);
        return;
    }
    read_floats(chunk, RAD_ORIENTATION, first, batch);
    float(*q)[MOTE_BATCH_STRIDE] = &batch->column[MOTE_ROTATION];
    for (uint32_t row = 0; row < batch->count; row++) {
        const float square = q[0][row] * q[0][row] + q[1][row] * q[1][row] + q[2][row] * q[2][row];
        q[3][row] = square < 1 ? sqrtf(1 - square) : 0;
    }
}

void mote_rad_chunk_read(const rad_chunk *chunk, uint32_t first, mote_batch *batch) {
    const rad_field *fields = chunk->fields;
    batch->count = MOTE_MIN(chunk->count - first, MOTE_BATCH_ROWS);
    for (int property = 0; property < RAD_SH1 + batch->sh_degree; property++) {
        if (property != RAD_ORIENTATION) read_floats(chunk, property, first, batch);
    }
    read_rotations(chunk, first, batch);
    mote_batch_colors_to_dc(batch);
    const rad_encoding scales = fields[RAD_SCALES].encoding;
    if (scales != RAD_LN_0R8 && scales != RAD_LN_F16) mote_batch_scales_to_logs(batch);
    for (uint32_t row = 0; row < batch->count; row++) {
        mote_batch_set_opacity(batch, row, batch->column[MOTE_OPACITY][row]);
    }
    if (fields[RAD_SH_LABEL].data.size > 0) {
        read_integers(&fields[RAD_SH_LABEL], first, batch->count, batch->label);
    }
    if (batch->has_tree) {
        read_integers(&fields[RAD_CHILD_COUNT], first, batch->count, batch->child_count);
        read_integers(&fields[RAD_CHILD_START], first, batch->count, batch->child_start);
        for (uint32_t row = 0; row < batch->count; row++) {
            batch->detail[row] = chunk->details ? chunk->details[first + row] : 0;
        }
    }
}

/* Gives false if a value is not finite. */
static bool read_palette_band(const rad_chunk *chunk, int property, size_t width, float *entries) {
    const struct rad_property_facts *facts = &mote_rad_properties[property];
    const rad_field *field = &chunk->fields[property];
    bool finite = true;
    for (uint32_t first = 0; first < field->rows; first += MOTE_BATCH_ROWS) {
        const uint32_t count = MOTE_MIN(field->rows - first, MOTE_BATCH_ROWS);
        for (int plane = 0; plane < facts->width; plane++) {
            float values[MOTE_BATCH_ROWS], *column = entries + facts->column - MOTE_SH + plane;
            read_plane(field, plane, first, count, values);
            for (uint32_t i = 0; i < count; i++) {
                column[(first + i) * width] = values[i];
                finite &= isfinite(values[i]) != 0;
            }
        }
    }
    return finite;
}

bool mote_rad_chunk_palette(mote_context *context, const rad_chunk *chunk,
                            mote_float_palette *palette, mote_error *error) {
    const size_t width = 3 * (size_t)mote_sh_coefficients(chunk->palette_degree);
    const uint32_t size = chunk->fields[RAD_SH1_CODE].rows;
    float *entries = mote_alloc(context, size, width * sizeof *entries, error);
    if (!entries) return false;
    for (int band = 0; band < chunk->palette_degree; band++) {
        if (read_palette_band(chunk, RAD_SH1_CODE + band, width, entries)) continue;
        mote_free(context, entries);
        return MOTE_FAIL(error, MOTE_CORRUPT, "the SH palette has values that are not finite");
    }
    *palette = (mote_float_palette){size, chunk->palette_degree, entries};
    return true;
}
