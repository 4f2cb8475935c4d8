#include "demo/valley.h"

#include "base/error.h"
#include "base/memory.h"
#include "splat/cloud.h"

#include <mote/noise.h>

#include <math.h>

mote_valley_desc mote_valley_defaults(void) {
    return (mote_valley_desc){.splats = 800000, .seed = 1, .sh_degree = 1};
}

void mote_valley_viewpoint(uint32_t seed, double eye[3], double target[3]) {
    (void)seed;
    eye[0] = 0, eye[1] = -6, eye[2] = -16;
    target[0] = target[1] = target[2] = 0;
}

static void add_ground(mote_batch *batch, const mote_valley_desc *desc, uint32_t index) {
    uint32_t side = (uint32_t)sqrt(desc->splats) + 1, row = batch->count++;
    double x = 20.0 * (index % side) / side - 10, z = 20.0 * (index / side) / side - 10;
    double height = mote_fbm(x / 3, z / 3, desc->seed, 0) * x * x / 20;
    double size = 2.7 + 16 * (1 - sqrt(sqrt(sqrt(sqrt(side))))) * 0.87;
    double values[MOTE_SH] = {x, -height, z, size, size, size, 0, 0, 0, 1, 3, height - 1, 0, -1};
    for (int i = 0; i < MOTE_SH; i++) {
        batch->column[i][row] = (float)values[i];
    }
}

bool mote_valley_generate(mote_context *context, const mote_valley_desc *desc, mote_sink *sink,
                          mote_error *error) {
    if (desc->splats < MOTE_VALLEY_MIN_SPLATS || desc->splats > MOTE_VALLEY_MAX_SPLATS) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "the valley takes %u to %u splats, not %u",
                         MOTE_VALLEY_MIN_SPLATS, MOTE_VALLEY_MAX_SPLATS, desc->splats);
    }
    if (desc->sh_degree < 0 || desc->sh_degree > MOTE_MAX_SH_DEGREE) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT,
                         "the valley takes an SH degree of 0 to %d, not %d", MOTE_MAX_SH_DEGREE,
                         desc->sh_degree);
    }
    mote_info info = {
        .format = "valley", .count = desc->splats, .sh_degree = desc->sh_degree, .up = {0, -1, 0}};
    mote_batch *batch = MOTE_NEW(context, mote_batch, error);
    bool ok = batch && sink->begin(sink, &info, error);
    for (uint32_t index = 0; ok && index < desc->splats;) {
        batch->count = 0;
        batch->sh_degree = desc->sh_degree;
        while (batch->count < MOTE_BATCH_ROWS && index < desc->splats) {
            add_ground(batch, desc, index++);
        }
        ok = sink->take(sink, batch, error);
    }
    mote_free(context, batch);
    return ok && sink->end(sink, &info, error);
}

mote_cloud *mote_valley_create(mote_context *context, const mote_valley_desc *desc,
                               mote_error *error) {
    mote_valley_desc chosen = desc ? *desc : mote_valley_defaults();
    mote_cloud_builder builder = mote_cloud_builder_make(context);
    bool complete = mote_valley_generate(context, &chosen, &builder.sink, error);
    return mote_cloud_builder_close(&builder, complete);
}
