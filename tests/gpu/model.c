#include "model.h"

#include "splat/cloud.h"
#include "support/test.h"

model model_of_balls(uint32_t count, double scale, double opacity) {
    const model scene = {.splats = test_alloc(count * sizeof(model_splat)), .count = count};
    for (uint32_t i = 0; i < count; i++) {
        scene.splats[i] =
            (model_splat){.scale = {scale, scale, scale}, .color = {1, 1, 1}, .opacity = opacity};
    }
    return scene;
}

model model_at_random(uint32_t count, int sh_degree) {
    model scene = model_of_balls(count, 0, 0);
    scene.sh_degree = sh_degree;
    for (model_splat *splat = scene.splats; splat < scene.splats + count; splat++) {
        splat->opacity = test_uniform(0.05, 1);
        for (int i = 0; i < 4; i++) {
            splat->rotation[i] = test_uniform(-1, 1);
        }
        for (int i = 0; i < 3; i++) {
            splat->center[i] = test_uniform(-1, 1);
            splat->scale[i] = exp(test_uniform(-5.5, -2));
            splat->color[i] = test_uniform(0.1, 0.7);
            for (int k = 0; k < mote_sh_coefficients(sh_degree); k++) {
                splat->sh[k][i] = test_uniform(-0.1, 0.1);
            }
        }
    }
    return scene;
}

void model_paint(model_splat *splat, double red, double green, double blue) {
    splat->color[0] = red;
    splat->color[1] = green;
    splat->color[2] = blue;
}

static void append(mote_batch *batch, const model_splat *splat) {
    const uint32_t row = batch->count++;
    batch->column[MOTE_OPACITY][row] = (float)log(splat->opacity / (1 - splat->opacity));
    for (int i = 0; i < 4; i++) {
        batch->column[MOTE_ROTATION + i][row] = (float)splat->rotation[i];
    }
    for (int i = 0; i < 3; i++) {
        batch->column[MOTE_CENTER + i][row] = (float)splat->center[i];
        batch->column[MOTE_LOG_SCALE + i][row] = (float)log(splat->scale[i]);
        batch->column[MOTE_DC + i][row] = (float)((splat->color[i] - 0.5) / MOTE_SH_C0);
        for (int k = 0; k < mote_sh_coefficients(batch->sh_degree); k++) {
            batch->column[MOTE_SH + 3 * k + i][row] = (float)splat->sh[k][i];
        }
    }
}

mote_cloud *model_to_cloud(const model *scene) {
    const mote_info info = {.format = "model",
                            .count = scene->count,
                            .sh_degree = scene->sh_degree,
                            .antialiased = scene->antialiased,
                            .up = {0, 1, 0}};
    mote_cloud_builder builder = mote_cloud_builder_make(test_context());
    mote_sink *sink = &builder.sink;
    mote_batch *batch = test_alloc(sizeof *batch);
    batch->sh_degree = scene->sh_degree;
    CHECK_OK(sink->begin(sink, &info, &test_error));
    for (uint32_t i = 0; i < scene->count; i++) {
        append(batch, &scene->splats[i]);
        if (batch->count < MOTE_BATCH_ROWS && i + 1 < scene->count) continue;
        CHECK_OK(sink->take(sink, batch, &test_error));
        batch->count = 0;
    }
    CHECK_OK(sink->end(sink, &info, &test_error));
    return mote_cloud_builder_close(&builder, true);
}

static void store_splat(mote_table *table, uint32_t index, const model_splat *from, bool has_sh) {
    mote_splat splat = {.opacity = (float)from->opacity, .rotation[3] = (float)from->rotation[3]};
    float sh[MOTE_MAX_SH_COEFFICIENTS][3];
    for (int i = 0; i < 3; i++) {
        splat.center[i] = (float)from->center[i];
        splat.scale[i] = (float)from->scale[i];
        splat.rotation[i] = (float)from->rotation[i];
        splat.color[i] = (float)from->color[i];
        for (int k = 0; k < MOTE_MAX_SH_COEFFICIENTS; k++) {
            sh[k][i] = (float)from->sh[k][i];
        }
    }
    CHECK_OK(mote_table_set_splats(table, NULL, index, 1, &splat, &test_error));
    if (has_sh) CHECK_OK(mote_table_set_sh(table, NULL, index, 1, (float *)sh, &test_error));
}

mote_cloud *model_to_layout(const model *scene, mote_layout layout) {
    mote_table *table = mote_table_create(test_context(), scene->count, &test_error);
    CHECK_OK(table);
    CHECK_OK(mote_table_add_splats(table, &(mote_splat_bundle){.layout = layout}, &test_error));
    const mote_sh_bundle sh = {.degree = scene->sh_degree};
    if (sh.degree > 0) CHECK_OK(mote_table_add_sh(table, &sh, &test_error));
    if (scene->antialiased) {
        CHECK_OK(mote_table_set_meta(table, "{\"antialiased\": true}", &test_error));
    }
    for (uint32_t i = 0; i < scene->count; i++) {
        store_splat(table, i, &scene->splats[i], sh.degree > 0);
    }
    mote_cloud *cloud = mote_cloud_create(table, NULL, &test_error);
    mote_table_destroy(table);
    CHECK_OK(cloud);
    return cloud;
}

static model_splat stored_splat(const mote_table *table, uint32_t index, bool has_sh) {
    mote_splat from;
    float sh[MOTE_MAX_SH_COEFFICIENTS][3] = {0};
    CHECK_OK(mote_table_get_splats(table, NULL, index, 1, &from, &test_error));
    if (has_sh) CHECK_OK(mote_table_get_sh(table, NULL, index, 1, (float *)sh, &test_error));
    model_splat splat = {.opacity = from.opacity, .rotation[3] = from.rotation[3]};
    for (int i = 0; i < 3; i++) {
        splat.center[i] = from.center[i];
        splat.scale[i] = from.scale[i];
        splat.rotation[i] = from.rotation[i];
        splat.color[i] = from.color[i];
        for (int k = 0; k < MOTE_MAX_SH_COEFFICIENTS; k++) {
            splat.sh[k][i] = sh[k][i];
        }
    }
    return splat;
}

model model_of_cloud(const mote_cloud *cloud) {
    const mote_info *info = mote_cloud_info(cloud);
    model scene = model_of_balls(info->count, 0, 0);
    scene.sh_degree = info->sh_degree;
    scene.antialiased = info->antialiased;
    for (uint32_t i = 0; i < scene.count; i++) {
        scene.splats[i] = stored_splat(mote_cloud_table(cloud), i, scene.sh_degree > 0);
    }
    return scene;
}
