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
