#include "format/spz_columns.h"

#include "splat/codec.h"

#include <math.h>

void mote_spz_columns_init(spz_columns *columns, const mote_info *info, int fraction_bits) {
    *columns = (spz_columns){
        .version = info->version,
        .fraction_bits = fraction_bits,
        .count = info->count,
        .width = {info->version == 1 ? 6 : 9, 1, 3, 3, info->version < 3 ? 3 : 4,
                  3 * (size_t)mote_sh_coefficients(info->sh_degree)},
    };
    for (int column = 0; column < SPZ_SH; column++) {
        columns->held_size += (uint64_t)columns->width[column] * info->count;
    }
    columns->logit[0] = -INFINITY;
    columns->logit[255] = INFINITY;
    for (int byte = 1; byte < 255; byte++) {
        columns->logit[byte] = (float)log(byte / (255.0 - byte));
    }
}

void mote_spz_columns_release(spz_columns *columns, mote_context *context) {
    mote_buffer_free(context, &columns->held);
    mote_buffer_free(context, &columns->sh);
}

static void decode_positions(const spz_columns *columns, const uint8_t *bytes, mote_batch *batch) {
    const float unit = 1 / (float)(1U << columns->fraction_bits);
    for (uint32_t row = 0; row < batch->count; row++) {
        for (int axis = 0; axis < 3; axis++) {
            float *cell = &batch->column[MOTE_CENTER + axis][row];
            if (columns->version == 1) {
                *cell = mote_half_decode(mote_load_u16(bytes));
                bytes += 2;
            } else {
                *cell = (float)(mote_load_u16(bytes) + (int8_t)bytes[2] * 65536) * unit;
                bytes += 3;
            }
        }
    }
}

/* `width` adjacent bytes a splat, each standing for (byte - zero) * step. */
static void decode_linear(const uint8_t *bytes, size_t width, float zero, float step,
                          mote_batch *batch, size_t first_column) {
    for (size_t i = 0; i < width; i++) {
        float *column = batch->column[first_column + i];
        for (size_t row = 0; row < batch->count; row++) {
            column[row] = ((float)bytes[row * width + i] - zero) * step;
        }
    }
}

/* One component is left out and follows from the unit length: w before version 3, and from then on
 * the largest. */
static void decode_rotation(const uint8_t *bytes, int version, float quaternion[4]) {
    uint32_t word = version < 3 ? 3U << 30 : mote_load_u32(bytes);
    const int omitted = (int)(word >> 30);
    float squares = 0;
    for (int i = 3; i >= 0; i--) {
        if (i == omitted) continue;
        if (version < 3) {
            quaternion[i] = (float)bytes[i] / 127.5F - 1;
        } else {
            quaternion[i] = (float)(word & 511) * ((word & 512 ? -0.70710678F : 0.70710678F) / 511);
            word >>= 10;
        }
        squares += quaternion[i] * quaternion[i];
    }
    quaternion[omitted] = squares < 1 ? sqrtf(1 - squares) : 0;
}

static void decode_batch(const spz_columns *columns, mote_batch *batch) {
    const uint8_t *start[SPZ_SH], *column = columns->held.bytes;
    for (int i = 0; i < SPZ_SH; i++) {
        start[i] = column + columns->emitted * columns->width[i];
        column += columns->count * columns->width[i];
    }
    decode_positions(columns, start[SPZ_POSITION], batch);
    decode_linear(start[SPZ_COLOR], 3, 127.5F, 1 / 38.25F, batch, MOTE_DC);
    decode_linear(start[SPZ_SCALE], 3, 160, 1 / 16.0F, batch, MOTE_LOG_SCALE);
    decode_linear(columns->sh.bytes, columns->width[SPZ_SH], 128, 1 / 128.0F, batch, MOTE_SH);
    for (uint32_t row = 0; row < batch->count; row++) {
        float quaternion[4];
        decode_rotation(start[SPZ_ROTATION] + row * columns->width[SPZ_ROTATION], columns->version,
                        quaternion);
        for (int i = 0; i < 4; i++) {
            batch->column[MOTE_ROTATION + i][row] = quaternion[i];
        }
        batch->column[MOTE_OPACITY][row] = columns->logit[start[SPZ_ALPHA][row]];
    }
}

static bool fill(mote_context *context, mote_buffer *buffer, uint64_t size, mote_span *input,
                 mote_error *error) {
    const size_t taken = (size_t)MOTE_MIN(size - buffer->size, input->size);
    return mote_buffer_append(context, buffer, mote_span_take(input, taken), taken, error);
}

bool mote_spz_columns_read(spz_columns *columns, mote_decoding *decoding, mote_span *input,
                           mote_error *error) {
    if (!fill(decoding->context, &columns->held, columns->held_size, input, error)) return false;
    while (columns->held.size == columns->held_size && columns->emitted < columns->count) {
        const uint32_t rows = MOTE_MIN(columns->count - columns->emitted, MOTE_BATCH_ROWS);
        const size_t sh_size = rows * columns->width[SPZ_SH];
        if (!fill(decoding->context, &columns->sh, sh_size, input, error)) return false;
        if (columns->sh.size < sh_size) break;
        decoding->batch->count = rows;
        decode_batch(columns, decoding->batch);
        columns->emitted += rows;
        columns->sh.size = 0;
        if (!mote_decoding_emit(decoding, error)) return false;
    }
    return true;
}
