#include "base/memory.h"
#include "base/vector.h"
#include "splat/codec.h"
#include "splat/ext.h"
#include "support/test.h"

#include <float.h>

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
    enum { COUNT = 4099 };
    static const float edges[] = {0, -0.0F, 1, -1, 0.5F, 65536, 1e5F, FLT_MAX, -FLT_MAX, 1e-40F};
    float(*column)[COUNT] = test_alloc(3 * sizeof *column);
    uint32_t *words = test_alloc(2 * sizeof *words * COUNT);
    for (int i = 0; i < COUNT; i++) {
        const int exponent = (int)(test_random() % 44) - 33;
        for (int c = 0; c < 3; c++) {
            /* Twelve bits, so that a float holds the product with 255 exactly. */
            column[c][i] = i < 1000 ? edges[test_random() % MOTE_COUNT_OF(edges)]
                                    : ldexpf((float)(test_random() % 4096) - 2048, exponent);
        }
    }
    mote_rgbe_encode_columns(column[0], column[1], column[2], COUNT, words, 2);
    for (int i = 0; i < COUNT; i++) {
        const float color[3] = {column[0][i], column[1][i], column[2][i]};
        CHECK_EQUAL(mote_rgbe_encode(color), rgbe_by_formula(color));
        CHECK_EQUAL(words[2 * i], rgbe_by_formula(color));
        CHECK_EQUAL(words[2 * i + 1], 0);
    }
}

static mote_batch *make_batch(uint32_t count, int sh_degree) {
    mote_batch *batch = test_alloc(sizeof *batch);
    batch->count = count;
    batch->sh_degree = sh_degree;
    return batch;
}

static mote_cloud *encode(const mote_batch *batch) {
    mote_cloud *cloud = test_alloc(sizeof *cloud);
    for (int i = 0; i < mote_cloud_channels(batch->sh_degree); i++) {
        cloud->channel[i] = test_alloc(batch->count * sizeof(mote_texel));
        memset(cloud->channel[i], 0xEE, batch->count * sizeof(mote_texel));
    }
    mote_ext_encode(batch, cloud, 0);
    return cloud;
}

static float dc_of(double color) {
    return (float)((color - 0.5) / MOTE_SH_C0);
}

TEST(ext_codec_gives_the_words_of_a_worked_example) {
    const float shape[] = {1, -2, 0.5F, logf(0.5F), logf(0.25F), logf(2), 1, 2, -3, 4, logf(3)};
    const float color[] = {1.2F, 0.4F, -0.1F};
    const float sh[] = {0.1F, -0.2F, 0.3F, 0, 0, 0, -0.45F, 0.05F, 0.25F};
    static const uint32_t words[3][4] = {
        {0x3F800000, 0xC0000000, 0x3F000000, 0x60000000},
        {0x840D3399, 0xBD8CB98C, 0x00FF398C, 0x7A9EAB55},
        {0x72996633, 0x78000000, 0x71801AE6, 0},
    };
    mote_batch *batch = make_batch(1, 1);
    for (int c = 0; c < mote_batch_columns(1); c++) {
        batch->column[c][0] = c < MOTE_DC   ? shape[c]
                              : c < MOTE_SH ? dc_of(color[c - MOTE_DC])
                                            : sh[c - MOTE_SH];
    }
    const mote_cloud *cloud = encode(batch);
    for (int i = 0; i < 12; i++) {
        CHECK_EQUAL(cloud->channel[i / 4][0].word[i % 4], words[i / 4][i % 4]);
    }
}

/* The shared exponent is less than twice the peak, so half a step is less than peak / 255. */
static void check_color(const float decoded[3], const double color[3]) {
    const double peak = fmax(fabs(color[0]), fmax(fabs(color[1]), fabs(color[2])));
    for (int c = 0; c < 3; c++) {
        CHECK_NEAR(decoded[c], color[c], peak / 255 + 1e-7);
    }
}

static void check_shape(const mote_splat *splat, const float *row) {
    for (int a = 0; a < 3; a++) {
        const float log_scale = row[MOTE_LOG_SCALE + a];
        CHECK_NEAR(splat->center[a], row[MOTE_CENTER + a], 0);
        CHECK_NEAR(logf(splat->scale[a]), log_scale, fabsf(log_scale) / 2048 + 1e-6);
    }
    CHECK_NEAR(splat->opacity, 1 / (1 + exp(-(double)row[MOTE_OPACITY])), 0.5 / 128 + 1e-6);
    const double worst_angle = worst_direction_angle(10) + MOTE_PI / 4 / 4095;
    CHECK(fabs(cosine_between(splat->rotation, row + MOTE_ROTATION, 4)) >= cos(worst_angle));
}

TEST(ext_codec_keeps_every_field_within_its_bits_at_every_sh_degree) {
    for (int degree = 0; degree <= MOTE_MAX_SH_DEGREE; degree++) {
        mote_batch *batch = make_batch(MOTE_BATCH_ROWS - 1, degree);
        for (int c = 0; c < MOTE_MAX_COLUMNS; c++) {
            fill_randomly(batch->column[c], MOTE_BATCH_ROWS, c < MOTE_SH ? 10 : 1);
        }
        const mote_cloud *cloud = encode(batch);
        for (uint32_t i = 0; i < batch->count; i++) {
            float row[MOTE_MAX_COLUMNS], decoded[3];
            for (int c = 0; c < MOTE_MAX_COLUMNS; c++) {
                row[c] = batch->column[c][i];
            }
            const mote_splat splat = mote_ext_decode(cloud, i);
            const float *dc = row + MOTE_DC;
            check_shape(&splat, row);
            check_color(splat.color, (double[]){0.5 + MOTE_SH_C0 * dc[0], 0.5 + MOTE_SH_C0 * dc[1],
                                                0.5 + MOTE_SH_C0 * dc[2]});
            for (int k = 0; k < mote_sh_coefficients(degree); k++) {
                const float *sh = row + MOTE_SH + 3 * k;
                mote_ext_decode_sh(cloud, i, k, decoded);
                check_color(decoded, (double[]){sh[0], sh[1], sh[2]});
            }
        }
    }
}

TEST(ext_codec_keeps_flat_opaque_and_clear_splats) {
    mote_batch *batch = make_batch(2, 0);
    batch->column[MOTE_LOG_SCALE + 2][0] = -INFINITY;
    batch->column[MOTE_OPACITY][0] = INFINITY;
    batch->column[MOTE_OPACITY][1] = -INFINITY;
    const mote_cloud *cloud = encode(batch);
    CHECK_NEAR(mote_ext_decode(cloud, 0).scale[2], 0, 0);
    CHECK_NEAR(mote_ext_decode(cloud, 0).opacity, 1, 0);
    CHECK(mote_ext_is_visible(cloud->channel[MOTE_CHANNEL_A][0]));
    CHECK(!mote_ext_is_visible(cloud->channel[MOTE_CHANNEL_A][1]));
}
