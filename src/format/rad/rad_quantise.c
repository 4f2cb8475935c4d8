#include "base/bytes.h"
#include "format/linear_fields.h"
#include "format/rad/rad_pack.h"
#include "splat/codec.h"

/* The widest ranges that get a byte. */
static const float MAX_COLOR_RANGE = 4, MAX_LOG_SCALE_RANGE = 21, MAX_SH_REACH = 4;
static const float FLAT_LOG_SCALE = -30, MAX_HALF = 65504;

static const float *plane_of(const rad_draft *draft, rad_property property, int plane) {
    return rad_draft_column(draft, mote_rad_properties[property].column + plane);
}

/* Widens a range to hold the property's values that are above `floor`. */
static void measure(const rad_draft *draft, rad_property property, float floor, float *min,
                    float *max) {
    for (int plane = 0; plane < mote_rad_properties[property].width; plane++) {
        const float *values = plane_of(draft, property, plane);
        float least = *min, most = *max;
        for (uint32_t row = 0; row < draft->count; row++) {
            least = values[row] < least && values[row] > floor ? values[row] : least;
            most = values[row] > most ? values[row] : most;
        }
        *min = least;
        *max = most;
    }
}

static rad_quantised ranged_if(bool fits, rad_encoding encoding, float min, float max,
                               rad_encoding otherwise) {
    return fits ? (rad_quantised){.encoding = encoding, .min = min, .max = max}
                : (rad_quantised){.encoding = otherwise};
}

static rad_quantised choose(const rad_draft *draft, rad_property property) {
    float min = 0, max = 1;
    switch (property) {
    case RAD_CENTER: return (rad_quantised){.encoding = RAD_F32_LEBYTES};
    case RAD_ORIENTATION: return (rad_quantised){.encoding = RAD_OCT88R8};
    case RAD_CHILD_COUNT: return (rad_quantised){.encoding = RAD_U16};
    case RAD_CHILD_START: return (rad_quantised){.encoding = RAD_U32};
    case RAD_ALPHA:
        measure(draft, property, -INFINITY, &min, &max);
        return ranged_if(max <= 1, RAD_R8, 0, 1, RAD_F16);
    case RAD_RGB:
        measure(draft, property, -INFINITY, &min, &max);
        return ranged_if(max - min <= MAX_COLOR_RANGE, RAD_R8_DELTA, min, max, RAD_F16);
    case RAD_SCALES:
        min = INFINITY, max = FLAT_LOG_SCALE;
        measure(draft, property, FLAT_LOG_SCALE, &min, &max);
        min = MOTE_MIN(min, max - 1);
        return ranged_if(min < max && max - min <= MAX_LOG_SCALE_RANGE, RAD_LN_0R8, min, max,
                         RAD_LN_F16);
    default:
        measure(draft, property, -INFINITY, &min, &max);
        max = MOTE_MAX(max, -min);
        return ranged_if(max <= MAX_SH_REACH, RAD_S8, -max, max, RAD_F16);
    }
}

static void put_bytes(const rad_quantised *how, const float *values, uint32_t count,
                      uint8_t *restrict out) {
    const float min = how->min, per_unit = 1 / (how->max - min);
    if (how->encoding == RAD_S8) {
        for (uint32_t i = 0; i < count; i++) {
            out[i] = (uint8_t)((int)(values[i] * (254 * per_unit) + 128.5F) - 128);
        }
    } else if (how->encoding == RAD_LN_0R8) {
        for (uint32_t i = 0; i < count; i++) {
            const float steps = (values[i] - min) * (254 * per_unit);
            out[i] = values[i] > FLAT_LOG_SCALE ? mote_byte_clamp(1 + steps) : 0;
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            out[i] = mote_byte_clamp((values[i] - min) * (255 * per_unit));
        }
    }
    for (uint32_t i = count; how->encoding == RAD_R8_DELTA && i-- > 1;) {
        out[i] -= out[i - 1];
    }
}

/* Even a flat scale becomes finite: the lowest half float is a logarithm of nothing too. */
static void put_halves(const float *values, uint32_t count, uint8_t *out) {
    for (size_t i = 0; i < count; i++) {
        const uint16_t half = mote_half_encode(MOTE_MIN(MOTE_MAX(values[i], -MAX_HALF), MAX_HALF));
        memcpy(out + sizeof half * i, &half, sizeof half);
    }
}

static void put_centers(const rad_draft *draft, uint8_t *restrict out) {
    for (int shift = 0; shift < 32; shift += 8) {
        for (int axis = 0; axis < 3; axis++) {
            const float *values = plane_of(draft, RAD_CENTER, axis);
            for (uint32_t row = 0, count = draft->count; row < count; row++) {
                *out++ = (uint8_t)(mote_float_bits(values[row]) >> shift);
            }
        }
    }
}

static void put_rotations(const rad_draft *draft, uint8_t *out) {
    for (size_t row = 0; row < draft->count; row++) {
        float quaternion[4];
        for (int i = 0; i < 4; i++) {
            quaternion[i] = plane_of(draft, RAD_ORIENTATION, i)[row];
        }
        const uint32_t code = mote_rotation_encode(quaternion, 8, 8);
        memcpy(out + 3 * row, &code, 3);
    }
}

static void put_integers(const uint32_t *values, uint32_t count, size_t size, uint8_t *out) {
    for (size_t i = 0; i < count; i++) {
        memcpy(out + size * i, &values[i], size);
    }
}

bool mote_rad_quantise(mote_context *context, const rad_draft *draft, rad_property property,
                       rad_quantised *result, mote_error *error) {
    *result = choose(draft, property);
    const size_t value_bytes = mote_rad_encodings[result->encoding].bytes;
    const size_t plane_bytes = value_bytes * draft->count;
    const int planes = mote_rad_properties[property].width;
    if (!mote_buffer_reserve(context, &result->data, plane_bytes * (size_t)planes, error))
        return false;
    result->data.size = plane_bytes * (size_t)planes;
    uint8_t *out = result->data.bytes;
    switch (property) {
    case RAD_CENTER: put_centers(draft, out); break;
    case RAD_ORIENTATION: put_rotations(draft, out); break;
    case RAD_CHILD_COUNT: put_integers(draft->child_count, draft->count, value_bytes, out); break;
    case RAD_CHILD_START: put_integers(draft->child_start, draft->count, value_bytes, out); break;
    default:
        for (int plane = 0; plane < planes; plane++, out += plane_bytes) {
            const float *values = plane_of(draft, property, plane);
            if (value_bytes == 1) put_bytes(result, values, draft->count, out);
            if (value_bytes == 2) put_halves(values, draft->count, out);
        }
    }
    return true;
}
