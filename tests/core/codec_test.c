#include "base/memory.h"
#include "base/vector.h"
#include "splat/codec.h"
#include "splat/ext.h"
#include "support/test.h"

#include <mote/quantise.h>

#include <float.h>

TEST(quantiser_stays_within_half_a_step_at_every_width) {
    for (int i = 0; i < 30000; i++) {
        const int bits = 1 + i % 30;
        const double min = test_uniform(-100, 100), max = min + test_uniform(0.01, 100);
        const double value = test_uniform(min, max), top = ldexp(1, bits) - 1;
        const uint32_t code = mote_quantise(value, min, max, bits);
        CHECK(code <= top);
        CHECK_NEAR(mote_dequantise(code, min, max, bits), min + (max - min) * code / top, 1e-12);
        CHECK_NEAR(mote_quantise_round_trip(value, min, max, bits), value,
                   (max - min) / (2 * top) + 1e-12);
        CHECK_NEAR(mote_quantise_round_trip(-INFINITY, min, max, bits), min, 0);
        CHECK_NEAR(mote_quantise_round_trip(max + 1, min, max, bits), max, 0);
    }
}

TEST(quantiser_rounds_halves_upwards) {
    for (uint32_t code = 0; code < 255; code++) {
        CHECK_EQUAL(mote_quantise(code + 0.5, 0, 255, 8), code + 1);
        CHECK_EQUAL(mote_quantise(code + 0.499, 0, 255, 8), code);
        CHECK_EQUAL(mote_quantise(code - 126.5, -127, 128, 8), code + 1);
    }
}

TEST(quantiser_keeps_nan_and_marks_arguments_that_make_no_sense) {
    CHECK_EQUAL(mote_quantise(NAN, 0, 1, 8), MOTE_QUANTISED_NAN);
    CHECK(isnan(mote_quantise_round_trip(NAN, 0, 1, 30)));
    CHECK(isnan(mote_dequantise(256, 0, 1, 8)));
    CHECK_EQUAL(mote_quantise(0.5, 0, 1, 0), MOTE_QUANTISED_NAN);
    CHECK_EQUAL(mote_quantise(0.5, 0, 1, 31), MOTE_QUANTISED_NAN);
    CHECK_EQUAL(mote_quantise(0.5, 1, 0, 8), MOTE_QUANTISED_NAN);
    CHECK_EQUAL(mote_quantise(0.5, 0, INFINITY, 8), MOTE_QUANTISED_NAN);
    CHECK_NEAR(mote_quantise_round_trip(7, 3, 3, 8), 3, 0);
}

static double half_by_formula(uint32_t half) {
    const int exponent = half >> 10 & 31, mantissa = half & 1023;
    return exponent == 0 ? ldexp(mantissa, -24) : ldexp(1024 + mantissa, exponent - 25);
}

TEST(half_codec_is_exact_for_every_finite_half) {
    for (uint16_t half = 0; half < 0x7C00; half++) {
        const float value = (float)half_by_formula(half);
        CHECK_NEAR(mote_half_decode(half), value, 0);
        CHECK_NEAR(mote_half_decode(half | 0x8000), -value, 0);
        CHECK_EQUAL(mote_half_encode(value), half);
        CHECK_EQUAL(mote_half_encode(-value), half | 0x8000);
    }
}

TEST(half_codec_rounds_to_nearest_and_ties_to_even) {
    for (uint32_t half = 0; half < 0x7C00; half++) {
        const float tie = (float)((half_by_formula(half) + half_by_formula(half + 1)) / 2);
        CHECK_EQUAL(mote_half_encode(nextafterf(tie, 0)), half);
        CHECK_EQUAL(mote_half_encode(tie), half + half % 2);
        CHECK_EQUAL(mote_half_encode(nextafterf(tie, INFINITY)), half + 1);
    }
}

TEST(half_codec_keeps_infinities_and_nan) {
    CHECK_EQUAL(mote_half_encode(FLT_MAX), 0x7C00);
    CHECK_EQUAL(mote_half_encode(-INFINITY), 0xFC00);
    CHECK(mote_half_decode(0xFC00) == -INFINITY);
    CHECK(isnan(mote_half_decode(mote_half_encode(NAN))));
}

static void fill_randomly(float *values, int count, double reach) {
    for (int i = 0; i < count; i++) {
        values[i] = (float)test_uniform(-reach, reach);
    }
}

static double cosine_between(const float *a, const float *b, int count) {
    double ab = 0, aa = 0, bb = 0;
    for (int i = 0; i < count; i++) {
        ab += (double)a[i] * b[i];
        aa += (double)a[i] * a[i];
        bb += (double)b[i] * b[i];
    }
    return ab / sqrt(aa * bb);
}

/* Half a step on both axes of the square moves a point of the octahedron by sqrt(6) half steps,
 * and no point is nearer to the middle than 1 / sqrt(3). */
static double worst_direction_angle(int bits) {
    return sqrt(18) / ((1 << bits) - 1);
}

TEST(direction_codec_stays_within_its_step) {
    for (int i = 0; i < 30000; i++) {
        const int bits = 8 + 2 * (i % 3);
        float direction[3], decoded[3];
        fill_randomly(direction, 3, 5);
        mote_direction_decode(mote_direction_encode(direction, bits), bits, decoded);
        CHECK(cosine_between(direction, decoded, 3) >= cos(worst_direction_angle(bits)));
        CHECK_NEAR(hypotf(decoded[0], hypotf(decoded[1], decoded[2])), 1, 1e-6);
    }
}

TEST(direction_codec_reserves_zero_for_no_vector) {
    float decoded[3];
    mote_direction_decode(0, 12, decoded);
    CHECK(decoded[0] == 0 && decoded[1] == 0 && decoded[2] == 0);
    CHECK_EQUAL(mote_direction_encode(decoded, 12), 0);
    CHECK_EQUAL(mote_direction_encode((float[]){-1e-9F, -1e-9F, -1}, 12), 0xFFFFFF);
}

TEST(rotation_codec_gives_no_turn_for_the_identity_and_for_zero) {
    CHECK_EQUAL(mote_rotation_encode((float[]){0, 0, 0, -3}, 10, 12), 0);
    CHECK_EQUAL(mote_rotation_encode((float[]){0, 0, 0, 0}, 10, 12), 0);
    float decoded[4];
    mote_rotation_decode(0xFFF00000, 10, 12, decoded);
    CHECK(decoded[0] == 0 && decoded[1] == 0 && decoded[2] == 0 && decoded[3] == 1);
}

static uint32_t rgbe_by_formula(const float color[3]) {
    const double peak = fmaxf(fabsf(color[0]), fmaxf(fabsf(color[1]), fabsf(color[2])));
    const int exponent = peak == 0 ? 15 : (int)fmin(fmax(ceil(log2(peak)) + 15, 0), 31);
    uint32_t word = (uint32_t)exponent << 27;
    for (int c = 0; c < 3; c++) {
        const double steps = floor(ldexp(255.0 * fabsf(color[c]), 15 - exponent) + 0.5);
        word |= (uint32_t)fmin(steps, 255) << 8 * c | (uint32_t)(color[c] < 0) << (24 + c);
    }
    return word;
}

TEST(rgbe_codec_follows_the_formula_in_both_twins) {
    enum { COUNT = MOTE_BATCH_ROWS - 1 };
    static const float edges[] = {0, -0.0F, 1, -1, 0.5F, 65536, 1e5F, FLT_MAX, -FLT_MAX, 1e-40F};
    mote_batch *batch = test_alloc(sizeof *batch);
    float(*column)[MOTE_BATCH_STRIDE] = &batch->column[MOTE_SH];
    mote_texel *texels = test_alloc((COUNT + 1) * sizeof *texels);
    for (int i = 0; i < COUNT; i++) {
        const int exponent = (int)(test_random() % 44) - 33;
        for (int c = 0; c < 3; c++) {
            /* Twelve bits, so that a float holds the product with 255 exactly. */
            column[c][i] = i < 300 ? edges[test_random() % MOTE_COUNT_OF(edges)]
                                   : ldexpf((float)(test_random() % 4096) - 2048, exponent);
        }
    }
    batch->count = COUNT;
    mote_ext_store_sh(batch, &(mote_sh_array){.bundle.degree = 1, .texels = {texels}}, 0);
    for (int i = 0; i < COUNT; i++) {
        const float color[3] = {column[0][i], column[1][i], column[2][i]};
        CHECK_EQUAL(mote_rgbe_encode(color), rgbe_by_formula(color));
        CHECK_EQUAL(texels[i].word[0], rgbe_by_formula(color));
        CHECK_EQUAL(texels[i].word[3], 0);
    }
    CHECK_EQUAL(texels[COUNT].word[0], 0);
}
