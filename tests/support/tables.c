#include "support/tables.h"

#include "support/legendre.h"
#include "support/test.h"

mote_splat test_random_splat(void) {
    mote_splat splat = {.opacity = (float)test_uniform(0.05, 1)};
    for (int i = 0; i < 3; i++) {
        splat.center[i] = (float)test_uniform(-4, 4);
        splat.scale[i] = (float)exp(test_uniform(-6, -1));
        splat.color[i] = (float)test_uniform(0, 1);
    }
    for (int i = 0; i < 4; i++) {
        splat.rotation[i] = (float)test_uniform(-1, 1);
    }
    return splat;
}

void test_random_direction(float direction[3]) {
    const double z = test_uniform(-1, 1), angle = test_uniform(0, 2 * MOTE_PI);
    direction[0] = (float)(sqrt(1 - z * z) * cos(angle));
    direction[1] = (float)(sqrt(1 - z * z) * sin(angle));
    direction[2] = (float)z;
}

float *test_random_floats(size_t count, double reach) {
    float *values = test_alloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = (float)test_uniform(-reach, reach);
    }
    return values;
}

static void fill_sh(mote_table *table, uint32_t count, int degree) {
    const float *values = test_random_floats(count * 3 * (size_t)mote_sh_coefficients(degree), 0.5);
    CHECK_OK(mote_table_set_sh(table, NULL, 0, count, values, &test_error));
}

mote_table *test_splat_table(uint32_t count, mote_layout layout, mote_sh_codec codec, int degree) {
    mote_splat *splats = test_alloc(count * sizeof *splats);
    for (uint32_t i = 0; i < count; i++) {
        splats[i] = test_random_splat();
    }
    mote_table *table = mote_table_create(test_context(), count, &test_error);
    CHECK_OK(table &&
             mote_table_add_splats(table, &(mote_splat_bundle){.layout = layout}, &test_error));
    CHECK_OK(mote_table_set_splats(table, NULL, 0, count, splats, &test_error));
    if (degree == 0) return table;
    CHECK_OK(
        mote_table_add_sh(table, &(mote_sh_bundle){.codec = codec, .degree = degree}, &test_error));
    fill_sh(table, count, degree);
    return table;
}

mote_table *test_add_palette(mote_table *table, mote_sh_bundle bundle, uint32_t size) {
    const mote_channel label = {"label", MOTE_UINT16, 1};
    const mote_bundle labelled = {.name = "shLabel", .channels = &label, .channel_count = 1};
    CHECK_OK(mote_table_add(table, &labelled, &test_error));
    uint16_t *labels = mote_table_write(table, "shLabel", "label", &test_error);
    for (uint32_t i = 0; i < mote_table_count(table); i++) {
        labels[i] = (uint16_t)(i == 0 ? size - 1 : test_random() % size);
    }
    mote_table *palette = mote_palette_create(test_context(), &bundle, size, &test_error);
    CHECK_OK(palette);
    fill_sh(palette, size, bundle.degree);
    return palette;
}

mote_splat test_splat_at(const mote_table *table, uint32_t index) {
    mote_splat splat;
    CHECK_OK(mote_table_get_splats(table, NULL, index, 1, &splat, &test_error));
    return splat;
}

mote_mat3 test_covariance(const float scale[3], const float rotation[4]) {
    const mote_vec3 u = {rotation[0], rotation[1], rotation[2]};
    const double w = rotation[3], norm = mote_vec3_dot(u, u) + w * w;
    mote_mat3 covariance = {0};
    for (int k = 0; k < 3; k++) {
        const mote_vec3 v = {k == 0, k == 1, k == 2}, across = mote_vec3_cross(u, v);
        const mote_vec3 shift = mote_vec3_blend(across, w, mote_vec3_cross(u, across), 1);
        double axis[3];
        mote_vec3_store(axis, mote_vec3_blend(v, scale[k], shift, 2 / norm * scale[k]));
        for (int i = 0; i < 9; i++) {
            covariance.at[i / 3][i % 3] += axis[i / 3] * axis[i % 3];
        }
    }
    return covariance;
}

void test_check_mapped_covariance(mote_mat3 actual, mote_mat3 map, mote_mat3 before, double share) {
    double expected[9] = {0};
    for (int i = 0; i < 9; i++) {
        for (int k = 0; k < 9; k++) {
            expected[i] += map.at[i / 3][k / 3] * before.at[k / 3][k % 3] * map.at[i % 3][k % 3];
        }
    }
    const double trace = expected[0] + expected[4] + expected[8];
    for (int i = 0; i < 9; i++) {
        CHECK_NEAR(actual.at[i / 3][i % 3], expected[i], share * trace);
    }
}

double test_sh_color(const float *values, int degree, int channel, mote_vec3 direction) {
    double unit[3], sum = 0;
    mote_vec3_store(unit, mote_vec3_scale(direction, 1 / mote_vec3_length(direction)));
    for (int k = 0; k < mote_sh_coefficients(degree); k++) {
        sum += values[3 * k + channel] * legendre_harmonic(k, unit);
    }
    return sum;
}

void test_check_same_tables(const mote_table *actual, const mote_table *expected) {
    CHECK_OK(actual && expected);
    CHECK_EQUAL(mote_table_count(actual), mote_table_count(expected));
    CHECK(strcmp(mote_table_meta(actual), mote_table_meta(expected)) == 0);
    for (int b = 0; mote_table_bundle_at(actual, b) || mote_table_bundle_at(expected, b); b++) {
        const mote_bundle *have = mote_table_bundle_at(actual, b);
        const mote_bundle *want = mote_table_bundle_at(expected, b);
        CHECK(have && want && strcmp(have->name, want->name) == 0);
        CHECK(strcmp(have->meta, want->meta) == 0 && have->packing == want->packing);
        CHECK_EQUAL(have->channel_count, want->channel_count);
        for (int c = 0; c < want->channel_count; c++) {
            const mote_channel *channel = &want->channels[c];
            CHECK(strcmp(have->channels[c].name, channel->name) == 0);
            CHECK_EQUAL(have->channels[c].scalar, channel->scalar);
            CHECK_EQUAL(have->channels[c].components, channel->components);
            CHECK(memcmp(mote_table_read(actual, want->name, channel->name),
                         mote_table_read(expected, want->name, channel->name),
                         mote_table_count(expected) * mote_channel_size(channel)) == 0);
        }
    }
}

void test_check_out_of_memory(bool (*attempt)(void *user), void *user) {
    CHECK_OK(attempt(user));
    for (long successes = 0;; successes++) {
        test_fail_allocation_after(successes);
        const bool succeeded = attempt(user);
        if (!test_allocation_has_failed()) {
            CHECK(succeeded && successes > 0);
            break;
        }
        CHECK_FAILS(succeeded, MOTE_OUT_OF_MEMORY, "out of memory");
    }
    test_fail_allocation_after(-1);
}
