/* A cloud as a source of batches. */
#include "base/memory.h"
#include "splat/ext.h"

static void load_row(const mote_cloud *cloud, uint32_t index, mote_batch *batch, uint32_t row) {
    const mote_splat splat = mote_ext_decode(cloud, index);
    for (int i = 0; i < 3; i++) {
        batch->column[MOTE_CENTER + i][row] = splat.center[i];
        batch->column[MOTE_LOG_SCALE + i][row] = logf(splat.scale[i]);
        batch->column[MOTE_DC + i][row] = (float)((splat.color[i] - 0.5) / MOTE_SH_C0);
    }
    for (int i = 0; i < 4; i++) {
        batch->column[MOTE_ROTATION + i][row] = splat.rotation[i];
    }
    mote_batch_set_opacity(batch, row, splat.opacity);
    for (int k = 0; k < mote_sh_coefficients(batch->sh_degree); k++) {
        float color[3];
        mote_ext_decode_sh(cloud, index, k, color);
        for (int c = 0; c < 3; c++) {
            batch->column[MOTE_SH + 3 * k + c][row] = color[c];
        }
    }
}

bool mote_cloud_emit(const mote_cloud *cloud, mote_sink *sink, mote_error *error) {
    mote_info info = cloud->info;
    info.has_pbr = false;
    mote_batch *batch = MOTE_NEW(cloud->context, mote_batch, error);
    bool sound = batch && sink->begin(sink, &info, error);
    for (uint32_t first = 0; sound && first < info.count; first += MOTE_BATCH_ROWS) {
        batch->count = MOTE_MIN(info.count - first, MOTE_BATCH_ROWS);
        batch->sh_degree = info.sh_degree;
        for (uint32_t row = 0; row < batch->count; row++) {
            load_row(cloud, first + row, batch, row);
        }
        sound = sink->take(sink, batch, error);
    }
    mote_free(cloud->context, batch);
    return sound && sink->end(sink, &info, error);
}
