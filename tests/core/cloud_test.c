#include "splat/axes.h"
#include "splat/cloud.h"
#include "support/tables.h"
#include "support/test.h"

/* Gathers what a cloud emits. */
typedef struct collector {
    mote_sink sink;
    test_splats splats;
    uint32_t count, palette_size;
    uint32_t *labels;
} collector;

static bool begin(mote_sink *sink, const mote_info *info, mote_error *error) {
    (void)error;
    collector *self = (collector *)sink;
    self->splats = test_random_splats(*info);
    self->labels = test_alloc(info->count * sizeof *self->labels);
    return true;
}

static bool take(mote_sink *sink, mote_batch *batch, mote_error *error) {
    (void)error;
    collector *self = (collector *)sink;
    CHECK_EQUAL(batch->sh_degree, self->palette_size ? 0 : self->splats.info.sh_degree);
    for (uint32_t row = 0; row < batch->count; row++, self->count++) {
        test_extras *extras = &self->splats.extras[self->count];
        for (int c = 0; c < mote_batch_columns(batch->sh_degree); c++) {
            test_row(&self->splats, self->count)[c] = batch->column[c][row];
        }
        *extras = (test_extras){.excess = batch->excess[row]};
        for (int c = 0; batch->has_pbr && c < MOTE_PBR_COLUMNS; c++) {
            extras->pbr[c] = batch->pbr[c][row];
        }
        if (batch->has_tree) extras->child_start = batch->child_start[row];
        if (batch->has_tree) extras->child_count = batch->child_count[row];
        self->labels[self->count] = batch->label[row];
    }
    return true;
}

static bool end(mote_sink *sink, const mote_info *info, mote_error *error) {
    (void)error;
    return info->count == ((collector *)sink)->count;
}

static bool take_palette(mote_sink *sink, const mote_float_palette *palette, mote_error *error) {
    (void)error;
    ((collector *)sink)->palette_size = palette->size;
    return true;
}

static collector collect(const mote_cloud *cloud, mote_sink abilities) {
    collector self = {.sink = abilities};
    self.sink.begin = begin;
    self.sink.take = take;
    self.sink.end = end;
    CHECK_OK(mote_cloud_emit(cloud, &self.sink, &test_error));
    return self;
}

static mote_cloud *build(const test_splats *splats, mote_storage storage) {
    mote_cloud_builder builder = mote_cloud_builder_make_with(test_context(), storage);
    return mote_cloud_builder_close(&builder, test_emit(splats, 5000, &builder.sink));
}

static mote_mat3 covariance_of(const float *row) {
    const float *logs = row + MOTE_LOG_SCALE;
    return test_covariance((const float[]){expf(logs[0]), expf(logs[1]), expf(logs[2])},
                           row + MOTE_ROTATION);
}

static void check_row(const test_splats *actual, const test_splats *expected, uint32_t i,
                      mote_layout layout) {
    const bool is_packed = layout == MOTE_LAYOUT_PACKED;
    const float *a = test_row(actual, i), *b = test_row(expected, i);
    const test_extras *more = &actual->extras[i], *wanted = &expected->extras[i];
    for (int c = 0; c < mote_batch_columns(expected->info.sh_degree); c++) {
        if (c >= MOTE_LOG_SCALE && c < MOTE_DC) continue;
        CHECK_NEAR(a[c], b[c], c >= MOTE_SH ? 0.0021 : c >= MOTE_DC ? 0.007 : is_packed * 0.001);
    }
    test_check_mapped_covariance(covariance_of(a), mote_mat3_identity(), covariance_of(b),
                                 is_packed ? 0.1 : 0.012);
    CHECK_NEAR(mote_sigmoid(a[MOTE_OPACITY]), mote_sigmoid(b[MOTE_OPACITY]), 0.004);
    CHECK_NEAR(more->excess, is_packed ? 0 : wanted->excess, 0.008);
    CHECK(more->child_start == wanted->child_start && more->child_count == wanted->child_count);
    for (int c = 0; layout == MOTE_LAYOUT_EXT && c < MOTE_PBR_COLUMNS; c++) {
        CHECK_NEAR(more->pbr[c], wanted->pbr[c], 0.002);
    }
}

TEST(cloud_gives_back_its_batches_in_every_layout_and_codec) {
    for (int i = 0; i < 6; i++) {
        const mote_storage storage = {
            .layout = (mote_layout)(i % 3), .sh_codec = (mote_sh_codec)(i % 2), .keep_tree = true};
        const test_splats splats = test_random_splats(
            (mote_info){.count = 2100, .sh_degree = 4 - i % 4, .has_pbr = true, .has_tree = true});
        mote_cloud *cloud = build(&splats, storage);
        mote_splat_bundle layout;
        mote_sh_bundle sh;
        CHECK_OK(cloud &&
                 mote_table_find_splats(mote_cloud_table(cloud), NULL, &layout, &test_error));
        CHECK_OK(mote_table_find_sh(mote_cloud_table(cloud), NULL, &sh, &test_error));
        CHECK(layout.layout == storage.layout && sh.codec == storage.sh_codec);
        CHECK_EQUAL(mote_cloud_info(cloud)->has_pbr, storage.layout == MOTE_LAYOUT_EXT);
        const collector all = collect(cloud, (mote_sink){.keeps_tree = true});
        const collector leaves = collect(cloud, (mote_sink){0});
        for (uint32_t row = 0; row < 2100; row++) {
            check_row(&all.splats, &splats, row, storage.layout);
        }
        CHECK(leaves.count == 1050 && leaves.splats.info.flattened && !leaves.splats.info.has_tree);
        CHECK(test_row(&leaves.splats, 0)[0] == test_row(&all.splats, 1050)[0]);
        mote_cloud_release(cloud);
    }
}

TEST(cloud_passes_its_palette_on_or_expands_it) {
    mote_table *table = test_splat_table(1500, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    mote_table *palette = test_add_palette(table, (mote_sh_bundle){.degree = 2, .stride = 3}, 70);
    const uint16_t *labels = mote_table_read(table, "shLabel", "label");
    mote_cloud *cloud = mote_cloud_create(table, palette, &test_error);
    CHECK_OK(cloud);
    const collector labelled = collect(cloud, (mote_sink){.take_palette = take_palette});
    CHECK(labelled.palette_size == 70 && labelled.labels[1499] == labels[1499]);

    const mote_storage storage = {.sh_codec = MOTE_SH_PACKED, .keep_palette = true};
    mote_cloud_builder builder = mote_cloud_builder_make_with(test_context(), storage);
    mote_cloud *rebuilt =
        mote_cloud_builder_close(&builder, mote_cloud_emit(cloud, &builder.sink, &test_error));
    CHECK_OK(rebuilt);
    CHECK(!mote_table_bundle(mote_cloud_table(rebuilt), "packedSh"));
    CHECK_EQUAL(mote_table_count(mote_cloud_palette(rebuilt)), 70 * 2);
    const collector expanded = collect(rebuilt, (mote_sink){0});
    for (uint32_t i = 0; i < 1500; i++) {
        float entry[24];
        CHECK_OK(mote_table_get_sh(palette, NULL, labels[i], 1, entry, &test_error));
        CHECK_NEAR(test_row(&expanded.splats, i)[MOTE_SH + i % 24], entry[i % 24], 0.0021);
    }
    mote_cloud_release(rebuilt);
    mote_cloud_release(cloud);
    mote_table_destroy(palette);
    mote_table_destroy(table);
}

TEST(cloud_shares_its_table_and_never_changes) {
    mote_table *table = test_splat_table(100, MOTE_LAYOUT_COV, MOTE_SH_PACKED, 3);
    const mote_splat first = test_splat_at(table, 0), other = test_random_splat();
    mote_cloud *cloud = mote_cloud_create(table, NULL, &test_error);
    CHECK_OK(cloud);
    const mote_table *held = mote_cloud_table(cloud);
    CHECK(mote_table_read(held, "covSplats", "covA") ==
          mote_table_read(table, "covSplats", "covA"));
    CHECK_OK(mote_table_set_splats(table, NULL, 0, 1, &other, &test_error));
    mote_table_destroy(table);
    CHECK_NEAR(test_splat_at(held, 0).center[0], first.center[0], 0);
    const mote_info *info = mote_cloud_info(cloud);
    CHECK(info->count == 100 && info->sh_degree == 3 && !info->has_pbr &&
          !mote_cloud_palette(cloud));
    CHECK_NEAR(mote_cloud_bulk(cloud).radius, 6, 1);
    mote_cloud_release(cloud);
}

TEST(cloud_info_survives_the_way_through_its_table) {
    mote_info info = {
        .count = 5, .antialiased = true, .has_pbr = true, .safe_orbit = {true, -0.5F, 0.1F, 2}};
    mote_info_set_axes(&info, MOTE_AXES_RFU, true);
    info.up[0] = 0.6F;
    info.up[2] = 0.8F;
    const test_splats splats = test_random_splats(info);
    mote_cloud *built = build(&splats, (mote_storage){0});
    mote_cloud *cloud =
        built ? mote_cloud_create(mote_cloud_table(built), NULL, &test_error) : NULL;
    CHECK_OK(cloud);
    const mote_info *back = mote_cloud_info(cloud);
    CHECK(back->antialiased && back->has_pbr && back->axes == MOTE_AXES_RFU &&
          back->safe_orbit.is_set);
    CHECK(back->safe_orbit.max_elevation == 0.1F && back->safe_orbit.min_radius == 2);
    CHECK_NEAR(back->up[0], 0.6, 1e-7);
    mote_cloud_release(cloud);
    mote_cloud_release(built);
}

TEST(cloud_refuses_a_table_that_is_not_sound) {
    mote_table *table = test_splat_table(3, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0);
    CHECK_OK(mote_table_add(table, &mote_tree_bundle, &test_error));
    mote_node *nodes = mote_table_write(table, "lodTree", "node", &test_error);
    nodes[0] = (mote_node){.child_count = 3, .child_start = 1};
    CHECK_FAILS(mote_cloud_create(table, NULL, &test_error), MOTE_CORRUPT, "beyond the last");
    mote_texel *b = mote_table_write(table, "extSplats", "extB", &test_error);
    b[2].word[1] = 0x7C00;
    CHECK_FAILS(mote_cloud_create(table, NULL, &test_error), MOTE_CORRUPT, "splat 2 is not finite");
    mote_table_remove(table, "extSplats");
    CHECK_FAILS(mote_cloud_create(table, NULL, &test_error), MOTE_UNKNOWN_FORMAT, "no splats");
    mote_table_destroy(table);
}

TEST(cloud_loads_a_real_palette_as_it_is_or_expanded) {
    const char *path = test_data_path("camera/camera.sog");
    const mote_load_desc desc = {.storage = {.keep_palette = true}};
    mote_cloud *plain = mote_cloud_load_file(test_context(), path, NULL, &test_error);
    mote_cloud *labelled = mote_cloud_load_file(test_context(), path, &desc, &test_error);
    CHECK_OK(plain && labelled && mote_cloud_palette(labelled));
    mote_table *expanded = mote_table_with_palette_expanded(
        mote_cloud_table(labelled), mote_cloud_palette(labelled), &test_error);
    test_check_same_tables(expanded, mote_cloud_table(plain));
    mote_table_destroy(expanded);
    mote_cloud_release(labelled);
    mote_cloud_release(plain);
}

static bool replace(mote_table **table, mote_table *next) {
    mote_table_destroy(*table);
    *table = next;
    return next;
}

static bool convert_in_every_way(void *user) {
    mote_table *const *given = user, *table = NULL, *palette = NULL;
    const mote_splat_bundle packed = {.layout = MOTE_LAYOUT_PACKED};
    mote_error *error = &test_error;
    const bool converted =
        replace(&palette, mote_table_with_sh_codec(given[1], NULL, MOTE_SH_PACKED, error)) &&
        replace(&table, mote_table_with_palette_expanded(given[0], palette, error)) &&
        replace(&table, mote_table_with_layout(table, NULL, &packed, error)) &&
        replace(&table, mote_table_with_sh_codec(table, NULL, MOTE_SH_EXT, error)) &&
        replace(&table, mote_table_with_axes(table, MOTE_AXES_RDF, MOTE_AXES_RFU, error));
    mote_cloud *cloud = converted ? mote_cloud_create(given[0], palette, error) : NULL;
    const mote_storage storage = {.layout = MOTE_LAYOUT_PACKED, .keep_palette = true};
    mote_cloud_builder builder = mote_cloud_builder_make_with(test_context(), storage);
    const bool emitted = cloud && mote_cloud_emit(cloud, &builder.sink, error);
    mote_cloud_builder_close(&builder, false);
    mote_cloud_release(cloud);
    mote_table_destroy(palette);
    mote_table_destroy(table);
    return emitted;
}

TEST(cloud_and_conversions_survive_each_failed_allocation) {
    mote_table *tables[2] = {test_splat_table(4, MOTE_LAYOUT_EXT, MOTE_SH_EXT, 0)};
    tables[1] = test_add_palette(tables[0], (mote_sh_bundle){.degree = 2}, 3);
    CHECK_OK(mote_table_add(tables[0], &mote_tree_bundle, &test_error));
    test_check_out_of_memory(convert_in_every_way, tables);
    mote_table_destroy(tables[0]);
    mote_table_destroy(tables[1]);
}
