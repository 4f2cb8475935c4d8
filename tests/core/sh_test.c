#include "splat/sh.h"
#include "support/tables.h"
#include "support/test.h"

enum { MOST_VALUES = 3 * MOTE_MAX_SH_COEFFICIENTS };

static const int channel_counts[2][5] = {{0, 1, 2, 4, 6}, {0, 1, 2, 3, 5}};

static mote_vec3 random_direction(float direction[3]) {
    test_random_direction(direction);
    return (mote_vec3){direction[0], direction[1], direction[2]};
}

TEST(sh_evaluation_matches_the_legendre_polynomials) {
    for (int i = 0; i < 500; i++) {
        const float *values = test_random_floats(MOST_VALUES, 1), *along = test_random_floats(3, 9);
        float color[3];
        mote_sh_evaluate(values, i % 5, along, color);
        for (int c = 0; c < 3; c++) {
            const mote_vec3 direction = {along[0], along[1], along[2]};
            CHECK_NEAR(color[c], test_sh_color(values, i % 5, c, direction), 1e-6);
        }
    }
}

static mote_vec3 rotated(const float q[4], mote_vec3 v) {
    const mote_vec3 u = {q[0], q[1], q[2]}, across = mote_vec3_cross(u, v);
    return mote_vec3_blend(v, 1, mote_vec3_blend(across, q[3], mote_vec3_cross(u, across), 1),
                           2 / (mote_vec3_dot(u, u) + (double)q[3] * q[3]));
}

TEST(sh_turned_by_any_rotation_shows_the_same_colour_from_the_turned_direction) {
    for (int i = 0; i < 200; i++) {
        const int degree = 1 + i % 4, width = 3 * mote_sh_coefficients(degree);
        const float *before = test_random_floats(2 * MOST_VALUES, 1), *q = test_random_floats(4, 2);
        float after[2 * MOST_VALUES], unused[3];
        memcpy(after, before, sizeof after);
        mote_sh_rotate(after, 2, degree, q);
        const mote_vec3 direction = random_direction(unused);
        for (int k = 0; k < 6; k++) {
            CHECK_NEAR(test_sh_color(after + k / 3 * width, degree, k % 3, rotated(q, direction)),
                       test_sh_color(before + k / 3 * width, degree, k % 3, direction), 2e-6);
        }
    }
}

static mote_table *sh_table(const float *values, uint32_t count, mote_sh_codec codec, int degree) {
    mote_table *table = mote_table_create(test_context(), count, &test_error);
    CHECK_OK(
        mote_table_add_sh(table, &(mote_sh_bundle){.codec = codec, .degree = degree}, &test_error));
    CHECK_OK(mote_table_set_sh(table, NULL, 0, count, values, &test_error));
    CHECK_EQUAL(mote_table_bundle_at(table, 0)->channel_count, channel_counts[codec][degree]);
    return table;
}

TEST(sh_codecs_give_the_bytes_of_the_worked_example) {
    static const float values[] = {0.1F, -0.2F, 0.3F, 0, 0, 0, -0.45F, 0.05F, 0.25F};
    static const uint32_t words[4] = {0x72996633, 0x78000000, 0x71801AE6};
    static const uint8_t bytes[16] = {0xAE, 0x1C, 0xC9, 0x53, 0, 0, 0, 0x83, 0x0E, 0x45};
    mote_table *ext = sh_table(values, 1, MOTE_SH_EXT, 1);
    mote_table *packed = sh_table(values, 1, MOTE_SH_PACKED, 1);
    CHECK(memcmp(mote_table_read(ext, "extSh", "extShA"), words, 16) == 0);
    CHECK(memcmp(mote_table_read(packed, "packedSh", "packedShA"), bytes, 16) == 0);
    CHECK(strcmp(mote_table_bundle(packed, "packedSh")->meta,
                 "{\"codec\":\"packed\",\"degree\":1}") == 0);
    mote_table_destroy(ext);
    mote_table_destroy(packed);
}

static const uint8_t *first_run(const mote_table *table) {
    const mote_bundle *bundle = mote_table_bundle_at(table, 0);
    uint8_t *bytes = test_alloc(96);
    for (int c = 0; c < bundle->channel_count; c++) {
        memcpy(bytes + 16 * c, mote_table_read(table, bundle->name, bundle->channels[c].name), 16);
    }
    return bytes;
}

TEST(sh_of_a_lower_degree_is_a_prefix_followed_by_zeros) {
    static const size_t sizes[2][5] = {{0, 12, 32, 60, 96}, {0, 10, 26, 48, 76}};
    const float *values = test_random_floats(MOST_VALUES, 1);
    for (int i = 0; i < 8; i++) {
        const mote_sh_codec codec = (mote_sh_codec)(i % 2);
        const int degree = 1 + i / 2;
        mote_table *low = sh_table(values, 1, codec, degree), *high = sh_table(values, 1, codec, 4);
        const uint8_t *part = first_run(low), *whole = first_run(high);
        for (size_t j = 0; j < 96; j++) {
            CHECK_EQUAL(part[j], j < sizes[codec][degree] ? whole[j] : 0);
        }
        mote_table_destroy(low);
        mote_table_destroy(high);
    }
}

TEST(sh_packed_holds_zeros_and_values_beyond_its_scales) {
    static const float values[3][9] = {{0}, {1e30F, -1e30F}, {1e-30F}};
    float back[3][9];
    mote_table *table = sh_table(values[0], 3, MOTE_SH_PACKED, 1);
    CHECK_OK(mote_table_get_sh(table, NULL, 0, 3, back[0], &test_error));
    CHECK(first_run(table)[0] == 0 && back[0][0] == 0 && back[2][0] == 0);
    CHECK_NEAR(back[1][0], exp2(63.0 / 16), 1e-5);
    CHECK_NEAR(back[1][1], -exp2(63.0 / 16), 1e-5);
    back[0][4] = NAN;
    CHECK_FAILS(mote_table_set_sh(table, NULL, 0, 1, back[0], &test_error), MOTE_INVALID_ARGUMENT,
                "finite");
    mote_table_destroy(table);
}

/* The basis is orthonormal, so the mean over all directions is the coefficients' own, over 4 pi. */
static double rms_color_error(const float *a, const float *b, size_t splats, size_t width) {
    double sum = 0;
    for (size_t i = 0; i < splats * width; i++) {
        sum += ((double)a[i] - b[i]) * ((double)a[i] - b[i]);
    }
    return sqrt(sum / (4 * MOTE_PI) / (3 * (double)splats));
}

/* An outlier coarsens its coefficient in ext, and its whole band in packed, so the error grows with
 * the root of their share. */
TEST(sh_codecs_keep_their_colour_error_with_an_outlier_in_one_splat_of_a_hundred) {
    enum { COUNT = 4000 };
    float *back = test_alloc(COUNT * MOST_VALUES * sizeof *back);
    for (int i = 0; i < 8; i++) {
        const mote_sh_codec codec = (mote_sh_codec)(i % 2);
        const int degree = 1 + i / 2;
        const size_t width = 3 * (size_t)mote_sh_coefficients(degree);
        float *values = test_random_floats(COUNT * width, 0.15);
        for (size_t splat = 0; splat < COUNT; splat += 100) {
            values[splat * width + test_random() % width] = test_random() % 2 ? 5 : -5;
        }
        mote_table *table = sh_table(values, COUNT, codec, degree);
        CHECK_OK(mote_table_get_sh(table, NULL, 0, COUNT, back, &test_error));
        const double error = 255 * rms_color_error(values, back, COUNT, width);
        if (degree == 4) test_note("%s: %.3f / 255", i % 2 ? "packed" : "ext", error);
        CHECK(error <= (codec == MOTE_SH_EXT ? 0.2 : 0.4));
        mote_table_destroy(table);
    }
}

TEST(sh_is_found_by_name_or_format_and_a_partial_set_is_refused) {
    static const mote_channel channels[] = {{"extShB", MOTE_UINT32, 4},
                                            {"extShA", MOTE_UINT32, 4},
                                            {"extShC", MOTE_UINT32, 4},
                                            {"packedShA", MOTE_UINT32, 2}};
    static const int partial[][2] = {{0, 1}, {0, 3}, {1, 2}, {3, 1}};
    mote_table *table = test_splat_table(1, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    mote_sh_bundle found;
    CHECK_OK(mote_table_find_sh(table, NULL, &found, &test_error) && found.degree == 0);
    CHECK_FAILS(mote_table_find_sh(table, "extSplats", &found, &test_error), MOTE_INVALID_ARGUMENT,
                "no SH");
    mote_bundle mine = {.name = "mine"};
    for (int i = 0; i < 4; i++) {
        mine.channels = channels + partial[i][0];
        mine.channel_count = partial[i][1];
        CHECK_OK(mote_table_add(table, &mine, &test_error));
        CHECK_FAILS(mote_table_find_sh(table, NULL, &found, &test_error), MOTE_CORRUPT,
                    "whole degree");
        mote_table_remove(table, "mine");
    }
    mine = (mote_bundle){.name = "mine", .channels = channels, .channel_count = 2};
    CHECK_OK(mote_table_add(table, &mine, &test_error));
    CHECK_OK(mote_table_find_sh(table, NULL, &found, &test_error) && found.degree == 2);
    CHECK_OK(mote_table_add_sh(table, &(mote_sh_bundle){.codec = MOTE_SH_PACKED, .degree = 3},
                               &test_error));
    CHECK_OK(mote_table_find_sh(table, NULL, &found, &test_error) && found.degree == 3);
    CHECK_OK(mote_table_find_sh(table, "mine", &found, &test_error) && found.codec == MOTE_SH_EXT);
    mote_table_destroy(table);
}

static void check_expansion(const mote_table *table, const mote_table *palette,
                            mote_sh_bundle kind) {
    mote_table *expanded = mote_table_with_palette_expanded(table, palette, &test_error);
    CHECK_OK(expanded);
    const mote_bundle *sh = mote_table_bundle_at(expanded, 1);
    const uint16_t *labels = mote_table_read(table, "shLabel", "label");
    const char *entries = mote_table_read(palette, "shPalette", "shEntries");
    CHECK_EQUAL(sh->channel_count, channel_counts[kind.codec][kind.degree]);
    CHECK(!mote_table_bundle(expanded, "shLabel"));
    for (int c = 0; c < sh->channel_count; c++) {
        const char *texels = mote_table_read(expanded, sh->name, sh->channels[c].name);
        for (size_t i = 0; i < mote_table_count(table); i++) {
            CHECK(memcmp(texels + 16 * i, entries + 16 * (labels[i] * kind.stride + (size_t)c),
                         16) == 0);
        }
    }
    mote_table_destroy(expanded);
}

static void check_other_codec(const mote_table *table, uint32_t count, mote_sh_bundle kind) {
    const mote_sh_codec codec = kind.codec == MOTE_SH_EXT ? MOTE_SH_PACKED : MOTE_SH_EXT;
    mote_table *same = mote_table_with_sh_codec(table, NULL, kind.codec, &test_error);
    mote_table *other = mote_table_with_sh_codec(table, NULL, codec, &test_error);
    mote_sh_bundle found;
    test_check_same_tables(same, table);
    CHECK_OK(other && mote_table_find_sh(other, NULL, &found, &test_error));
    CHECK(found.codec == codec && found.degree == kind.degree && !found.stride == !kind.stride);
    for (uint32_t i = 0; i < count; i++) {
        float before[MOST_VALUES], after[MOST_VALUES];
        CHECK_OK(mote_table_get_sh(table, NULL, i, 1, before, &test_error));
        CHECK_OK(mote_table_get_sh(other, NULL, i, 1, after, &test_error));
        for (int v = 0; v < 3 * mote_sh_coefficients(kind.degree); v++) {
            CHECK_NEAR(after[v], before[v], 0.0021);
        }
    }
    mote_table_destroy(same);
    mote_table_destroy(other);
}

TEST(sh_palettes_of_any_stride_expand_and_convert) {
    for (int i = 0; i < 24; i++) {
        mote_sh_bundle kind = {.codec = (mote_sh_codec)(i % 2), .degree = 1 + i / 2 % 4};
        const uint32_t least = (uint32_t)channel_counts[kind.codec][kind.degree];
        kind.stride = i < 8 ? 0 : i < 16 ? least : 11;
        mote_table *table = test_splat_table(40, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
        mote_table *palette = test_add_palette(table, kind, 9);
        if (kind.stride == 0) kind.stride = 1U << (kind.degree - 1);
        CHECK_EQUAL(mote_table_count(palette), 9 * kind.stride);
        check_expansion(table, palette, kind);
        check_other_codec(palette, 9, kind);
        mote_table_destroy(palette);
        mote_table_destroy(table);
    }
}

TEST(sh_of_each_splat_converts_between_the_codecs) {
    for (int i = 0; i < 8; i++) {
        const mote_sh_bundle kind = {.codec = (mote_sh_codec)(i % 2), .degree = 1 + i / 2};
        mote_table *table = test_splat_table(20, MOTE_LAYOUT_EXT, kind.codec, kind.degree);
        check_other_codec(table, 20, kind);
        mote_table_destroy(table);
    }
}

TEST(sh_palettes_refuse_short_strides_and_stray_labels) {
    const mote_sh_bundle narrow = {.degree = 3, .stride = 3}, plain = {.degree = 1};
    CHECK_FAILS(mote_palette_create(test_context(), &narrow, 4, &test_error), MOTE_INVALID_ARGUMENT,
                "stride");
    CHECK_FAILS(mote_palette_create(test_context(), &plain, 65537, &test_error),
                MOTE_INVALID_ARGUMENT, "65536");
    mote_table *table = test_splat_table(5, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    mote_table *palette = test_add_palette(table, plain, 4);
    ((uint16_t *)mote_table_write(table, "shLabel", "label", &test_error))[3] = 4;
    CHECK_FAILS(mote_table_with_palette_expanded(table, palette, &test_error), MOTE_CORRUPT,
                "splat 3 names entry 4");
    CHECK_FAILS(mote_table_with_palette_expanded(table, table, &test_error), MOTE_INVALID_ARGUMENT,
                "holds none");
    CHECK_OK(mote_table_resize(palette, 3, &test_error));
    CHECK_FAILS(mote_table_with_palette_expanded(table, palette, &test_error), MOTE_CORRUPT,
                "do not fit");
    mote_table_destroy(palette);
    mote_table_destroy(table);
}
