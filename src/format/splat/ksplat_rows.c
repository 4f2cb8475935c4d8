#include "format/splat/ksplat_rows.h"

#include "base/bytes.h"
#include "format/linear_fields.h"
#include "splat/codec.h"

/* A record has ten numbers (centre, scales, rotation), four bytes of colour, and SH. */
enum { SCALES = 3, ROTATION = 6, NUMBERS = 10, RGBA_BYTES = 4 };

static size_t number_bytes(const mote_ksplat_coding *coding) {
    return coding->level == 0 ? 4 : 2;
}

size_t mote_ksplat_row_bytes(const mote_ksplat_coding *coding) {
    const size_t sh_values = 3 * (size_t)mote_sh_coefficients(coding->sh_degree);
    return NUMBERS * number_bytes(coding) + RGBA_BYTES + sh_values * (4U >> coding->level);
}

static float number_at(const mote_ksplat_coding *coding, const uint8_t *numbers, int index) {
    return coding->level == 0 ? mote_load_f32(numbers + 4 * index)
                              : mote_half_decode(mote_load_u16(numbers + 2 * index));
}

static float center_at(const mote_ksplat_coding *coding, const uint8_t *record,
                       const uint8_t *bucket, int axis) {
    if (coding->level == 0) return number_at(coding, record, axis);
    const double steps = mote_load_u16(record + 2 * axis) - coding->middle;
    return (float)(mote_load_f32(bucket + 4 * axis) + steps * coding->step);
}

static float sh_at(const mote_ksplat_coding *coding, const uint8_t *sh, int index) {
    if (coding->level < 2) return number_at(coding, sh, index);
    return coding->sh_least + sh[index] / 255.0F * (coding->sh_most - coding->sh_least);
}

/* The order is band, then channel, then coefficient. */
static void read_sh(const mote_ksplat_coding *coding, const uint8_t *sh, mote_batch *batch,
                    uint32_t row) {
    for (int band = 1, index = 0; band <= batch->sh_degree; band++) {
        for (int channel = 0; channel < 3; channel++) {
            for (int k = mote_sh_coefficients(band - 1); k < mote_sh_coefficients(band); k++) {
                batch->column[MOTE_SH + 3 * k + channel][row] =
                    band <= coding->sh_degree ? sh_at(coding, sh, index++) : 0;
            }
        }
    }
}

void mote_ksplat_append_row(const mote_ksplat_coding *coding, const uint8_t *record,
                            const uint8_t *bucket, mote_batch *batch) {
    const uint32_t row = batch->count++;
    const uint8_t *rgba = record + NUMBERS * number_bytes(coding);
    for (int i = 0; i < 3; i++) {
        batch->column[MOTE_CENTER + i][row] = center_at(coding, record, bucket, i);
        batch->column[MOTE_LOG_SCALE + i][row] = number_at(coding, record, SCALES + i);
        batch->column[MOTE_DC + i][row] = rgba[i] / 255.0F;
    }
    batch->column[MOTE_OPACITY][row] = rgba[3] / 255.0F;
    for (int i = 0; i < 4; i++) { /* w comes first */
        batch->column[MOTE_ROTATION + i][row] = number_at(coding, record, ROTATION + (i + 1) % 4);
    }
    read_sh(coding, rgba + RGBA_BYTES, batch, row);
}

void mote_ksplat_finish_rows(mote_batch *batch) {
    mote_batch_scales_to_logs(batch);
    mote_batch_colors_to_dc(batch);
    mote_batch_alphas_to_logits(batch);
    mote_batch_normalise_rotations(batch);
}
