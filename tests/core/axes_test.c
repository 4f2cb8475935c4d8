#include "splat/axes.h"
#include "splat/transform.h"
#include "support/tables.h"
#include "support/test.h"

enum { MOST_VALUES = 3 * MOTE_MAX_SH_COEFFICIENTS, SPLATS = 3 };

/* Each letter's opposite is beside it, and entry (i, j) compares letters i of `to` and j of `from`.
 */
static mote_mat3 matrix_by_letters(mote_axes from, mote_axes to) {
    static const char letters[] = "RLUDBF";
    static const char names[] = "LDBRDBLUBRUBLDFRDFLUFRUFLFDRFDLFURFULBDRBDLBURBU";
    mote_mat3 map;
    for (int i = 0; i < 9; i++) {
        const long a = strchr(letters, names[3 * ((int)to - 1) + i / 3]) - letters;
        const long b = strchr(letters, names[3 * ((int)from - 1) + i % 3]) - letters;
        map.at[i / 3][i % 3] = a == b ? 1 : a / 2 == b / 2 ? -1 : 0;
    }
    return map;
}

static mote_vec3 vector_of(const float values[3]) {
    return (mote_vec3){values[0], values[1], values[2]};
}

static void check_vector(const float actual[3], mote_vec3 expected, double tolerance) {
    CHECK_NEAR(mote_vec3_length(mote_vec3_sub(vector_of(actual), expected)), 0, tolerance);
}

static void check_mapped_sh(const float *after, const float *before, int degree, mote_mat3 map,
                            double tolerance) {
    const mote_vec3 direction = vector_of(test_random_floats(3, 1));
    for (int c = 0; c < 3; c++) {
        CHECK_NEAR(test_sh_color(after, degree, c, mote_mat3_apply(map, direction)),
                   test_sh_color(before, degree, c, direction), tolerance);
    }
}

static void check_mapped_splats(const mote_table *after, const mote_table *before, mote_mat3 map,
                                double share) {
    for (uint32_t i = 0; i < SPLATS; i++) {
        const mote_splat a = test_splat_at(after, i), b = test_splat_at(before, i);
        mote_pbr pbr[2];
        CHECK_OK(mote_table_get_pbr(after, NULL, i, 1, &pbr[0], &test_error));
        CHECK_OK(mote_table_get_pbr(before, NULL, i, 1, &pbr[1], &test_error));
        check_vector(a.center, mote_mat3_apply(map, vector_of(b.center)), 0);
        check_vector(a.color, vector_of(b.color), 0);
        check_vector(pbr[0].normal, mote_mat3_apply(map, vector_of(pbr[1].normal)), 0.0021);
        CHECK(a.opacity == b.opacity && pbr[0].roughness == pbr[1].roughness);
        test_check_mapped_covariance(test_covariance(a.scale, a.rotation), map,
                                     test_covariance(b.scale, b.rotation), share);
    }
}

static void check_mapped_sh_tables(const mote_table *after, const mote_table *before, int degree,
                                   mote_mat3 map, double tolerance) {
    for (uint32_t i = 0; i < SPLATS; i++) {
        float a[MOST_VALUES], b[MOST_VALUES];
        CHECK_OK(mote_table_get_sh(after, NULL, i, 1, a, &test_error));
        CHECK_OK(mote_table_get_sh(before, NULL, i, 1, b, &test_error));
        check_mapped_sh(a, b, degree, map, tolerance);
    }
}

/* Converts there and back, and checks both. The table holds splats, SH or both. */
static void check_pair(const mote_table *table, mote_axes from, mote_axes to, double share,
                       int degree) {
    const mote_mat3 map = matrix_by_letters(from, to);
    mote_table *there = mote_table_with_axes(table, from, to, &test_error);
    CHECK_OK(there);
    mote_table *back = mote_table_with_axes(there, to, from, &test_error);
    CHECK_OK(back);
    if (share > 0) {
        check_mapped_splats(there, table, map, share);
        check_mapped_splats(back, table, mote_mat3_identity(), 2 * share);
    }
    if (degree > 0) {
        /* A flip changes signs alone. A quarter turn mixes coefficients, which are rounded again.
         */
        const double tolerance = map.at[1][1] != 0 ? 1e-6 : 0.008;
        check_mapped_sh_tables(there, table, degree, map, tolerance);
        check_mapped_sh_tables(back, table, degree, mote_mat3_identity(), tolerance);
    }
    mote_table_destroy(there);
    mote_table_destroy(back);
}

TEST(axes_all_256_pairs_convert_every_layout_with_either_kind_of_sh) {
    /* Twice the axis's half step bounds the turn that rounding it adds. */
    static const double shares[] = {0.008, 1e-6, 0.033};
    for (int i = 0; i < 256 * 6; i++) {
        const mote_axes from = (mote_axes)(1 + i / 6 % 16), to = (mote_axes)(1 + i / 6 / 16);
        const mote_layout layout = (mote_layout)(i % 3);
        const bool has_palette = i % 6 >= 3;
        const mote_sh_bundle sh = {.codec = (mote_sh_codec)(test_random() % 2),
                                   .degree = 1 + (int)(test_random() % 4),
                                   .stride = 7};
        const int own_degree = has_palette ? 0 : sh.degree;
        mote_table *table = test_splat_table(SPLATS, layout, sh.codec, own_degree);
        if (layout == MOTE_LAYOUT_EXT) {
            mote_pbr pbr = {.roughness = 0.5F};
            test_random_direction(pbr.normal);
            CHECK_OK(mote_table_set_pbr(table, NULL, 1, 1, &pbr, &test_error));
        }
        mote_table *palette = has_palette ? test_add_palette(table, sh, SPLATS) : NULL;
        check_pair(table, from, to, shares[layout], own_degree);
        if (palette) check_pair(palette, from, to, 0, sh.degree);
        mote_table_destroy(palette);
        mote_table_destroy(table);
    }
}

TEST(axes_are_recorded_in_the_meta_and_unknown_ones_change_nothing) {
    mote_table *table = test_splat_table(SPLATS, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 1);
    CHECK_OK(mote_table_set_meta(table, "{\"by\":[1],\"coordinateSystem\":\"RDF\",\"up\":[0,0,2]}",
                                 &test_error));
    mote_table *same = mote_table_with_axes(table, MOTE_AXES_UNKNOWN, MOTE_AXES_LUF, &test_error);
    test_check_same_tables(same, table);
    mote_table *turned = mote_table_with_axes(table, MOTE_AXES_RDF, MOTE_AXES_RUB, &test_error);
    mote_cloud *cloud = mote_cloud_create(turned, NULL, &test_error);
    CHECK_OK(cloud);
    CHECK(strstr(mote_table_meta(turned), "{\"by\":[1],\"coordinateSystem\":\"RUB\",\"up\""));
    check_vector(mote_cloud_info(cloud)->up, (mote_vec3){0, 0, -1}, 0);
    mote_cloud_release(cloud);
    mote_table_destroy(turned);
    mote_table_destroy(same);
    mote_table_destroy(table);
}

TEST(axes_quarter_turn_mixes_sh_as_its_closed_form_says) {
    const float *u = test_random_floats(MOST_VALUES, 1);
    float v[MOST_VALUES];
    memcpy(v, u, sizeof v);
    const mote_sh_turn turn = mote_sh_turn_make((mote_mat3){{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}});
    mote_sh_turn_values(&turn, 4, v);
    CHECK(v[3 * 0] == u[3 * 1] && v[3 * 1] == -u[3 * 0] && v[3 * 2] == u[3 * 2]);
    CHECK_NEAR(v[3 * 5], -(u[3 * 5] + sqrt(3) * u[3 * 7]) / 2, 1e-6);
    CHECK_NEAR(v[3 * 8], (sqrt(6) * u[3 * 13] - sqrt(10) * u[3 * 11]) / 4, 1e-6);
    CHECK_NEAR(v[3 * 23], (sqrt(35) * u[3 * 19] - 2 * sqrt(7) * u[3 * 21] + u[3 * 23]) / 8, 1e-6);
}

static mote_mat3 random_rotation(void) {
    const float *q = test_random_floats(4, 1);
    return mote_mat3_from_quaternion((const double[]){q[0], q[1], q[2], q[3]});
}

typedef struct row_values {
    float column[MOTE_MAX_COLUMNS], scale[3], normal[3];
} row_values;

static row_values row_of(const mote_batch *batch, uint32_t row) {
    row_values values;
    for (int c = 0; c < MOTE_MAX_COLUMNS; c++) {
        values.column[c] = batch->column[c][row];
    }
    for (int i = 0; i < 3; i++) {
        values.scale[i] = expf(values.column[MOTE_LOG_SCALE + i]);
        values.normal[i] = batch->pbr[MOTE_NORMAL + i][row];
    }
    return values;
}

/* Row 0 is flat, row 1 a needle, and row 2 a sphere. */
static void fill_batch(mote_batch *batch) {
    *batch = (mote_batch){.count = 7, .sh_degree = 4, .has_pbr = true};
    for (int c = 0; c < MOTE_MAX_COLUMNS; c++) {
        memcpy(batch->column[c], test_random_floats(7, 2), 7 * sizeof(float));
    }
    for (uint32_t row = 0; row < batch->count; row++) {
        float normal[3];
        test_random_direction(normal);
        for (int i = 0; i < 3; i++) {
            batch->pbr[MOTE_NORMAL + i][row] = normal[i];
            batch->column[MOTE_LOG_SCALE + i][2] = -1;
        }
    }
    batch->column[MOTE_LOG_SCALE + 1][0] = batch->column[MOTE_LOG_SCALE + 1][1] = -INFINITY;
    batch->column[MOTE_LOG_SCALE + 2][1] = -INFINITY;
}

/* A normal stays across every tangent, and on the side that it was. */
static void check_normal(const float after[3], const float before[3], mote_mat3 map) {
    const mote_vec3 tangent =
        mote_vec3_cross(vector_of(before), vector_of(test_random_floats(3, 1)));
    CHECK_NEAR(mote_vec3_length(vector_of(after)), 1, 1e-6);
    CHECK_NEAR(mote_vec3_dot(vector_of(after), mote_mat3_apply(map, tangent)), 0, 1e-5);
    CHECK(mote_vec3_dot(vector_of(after), mote_mat3_apply(map, vector_of(before))) > 0);
}

/* U D V, with D's signs moved into U or V, is the orthogonal U sign(D) V times a stretch. */
TEST(transform_maps_covariances_normals_and_sh_under_turns_mirrors_and_stretches) {
    mote_batch *before = test_alloc(sizeof *before), *after = test_alloc(sizeof *after);
    for (int i = 0; i < 80; i++) {
        const mote_mat3 u = random_rotation(), v = random_rotation();
        mote_mat3 sizes = {0}, signs = {0};
        for (int a = 0; a < 3; a++) {
            signs.at[a][a] = test_random() % 2 ? 1 : -1;
            sizes.at[a][a] = signs.at[a][a] * (i % 2 ? test_uniform(0.1, 5) : 1 + i % 4);
        }
        const mote_mat3 map = mote_mat3_multiply(u, mote_mat3_multiply(sizes, v));
        const mote_mat3 turn = mote_mat3_multiply(u, mote_mat3_multiply(signs, v));
        const mote_vec3 offset = vector_of(test_random_floats(3, 5));
        mote_transform transform;
        CHECK(mote_transform_init(&transform, map, offset));
        CHECK_EQUAL(transform.stretches, i % 2);
        fill_batch(before);
        *after = *before;
        mote_transform_batch(&transform, after);
        for (uint32_t row = 0; row < before->count; row++) {
            const row_values a = row_of(after, row), b = row_of(before, row);
            check_vector(a.column, mote_vec3_add(mote_mat3_apply(map, vector_of(b.column)), offset),
                         1e-5);
            test_check_mapped_covariance(test_covariance(a.scale, a.column + MOTE_ROTATION), map,
                                         test_covariance(b.scale, b.column + MOTE_ROTATION), 2e-6);
            check_normal(a.normal, b.normal, map);
            check_mapped_sh(a.column + MOTE_SH, b.column + MOTE_SH, 4, turn, 1e-5);
        }
    }
}

TEST(transform_refuses_singular_maps_and_leaves_alone_what_a_shift_does_not_move) {
    mote_transform transform;
    const mote_vec3 shift = {1, 2, 3};
    CHECK(!mote_transform_init(&transform, (mote_mat3){{{1, 2, 3}, {2, 4, 6}, {0, 0, 1}}}, shift));
    CHECK(
        !mote_transform_init(&transform, (mote_mat3){{{NAN, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, shift));
    CHECK(!mote_transform_init(&transform, mote_mat3_identity(), (mote_vec3){INFINITY, 0, 0}));
    CHECK(mote_transform_init(&transform, mote_mat3_identity(), shift));
    mote_batch *before = test_alloc(sizeof *before), *after = test_alloc(sizeof *after);
    fill_batch(before);
    *after = *before;
    mote_transform_batch(&transform, after);
    for (int c = 0; c < MOTE_MAX_COLUMNS; c++) {
        CHECK(after->column[c][4] == before->column[c][4] + (c < 3 ? (float)c + 1 : 0));
    }
}
