/* A cloud as a source of batches. */
#include "splat/cloud.h"

static mote_info as_delivered(const mote_cloud *cloud, const mote_sink *sink) {
    mote_info info = cloud->info;
    if (!info.has_tree || sink->keeps_tree) return info;
    info.has_tree = false;
    info.flattened = true;
    for (uint32_t i = 0; i < cloud->info.count; i++) {
        info.count -= cloud->arrays.nodes[i].child_count > 0;
    }
    return info;
}

/* The sink may use the values until it has ended. */
static bool give_palette(const mote_cloud *cloud, mote_sink *sink, mote_float_palette *palette,
                         float **values, mote_error *error) {
    const mote_sh_array *entries = &cloud->arrays.sh;
    const size_t width = (size_t)mote_sh_values(entries->bundle.degree);
    *values = mote_alloc(cloud->context, entries->count, width * sizeof **values, error);
    if (!*values) return false;
    for (uint32_t i = 0; i < entries->count; i++) {
        mote_sh_get(entries, i, *values + i * width);
    }
    *palette = (mote_float_palette){entries->count, entries->bundle.degree, *values};
    return sink->take_palette(sink, palette, error);
}

static bool give_batches(const mote_cloud *cloud, mote_sink *sink, int sh_degree,
                         mote_error *error) {
    const mote_info *info = &cloud->info;
    mote_batch *batch = MOTE_NEW(cloud->context, mote_batch, error);
    bool given = batch;
    for (uint32_t first = 0; given && first < info->count; first += MOTE_BATCH_ROWS) {
        batch->count = MOTE_MIN(info->count - first, MOTE_BATCH_ROWS);
        batch->sh_degree = sh_degree;
        batch->has_pbr = info->has_pbr;
        batch->has_tree = info->has_tree;
        mote_arrays_load(&cloud->arrays, first, batch);
        if (info->has_tree && !sink->keeps_tree) mote_batch_keep_leaves(batch);
        given = batch->count == 0 || sink->take(sink, batch, error);
    }
    mote_free(cloud->context, batch);
    return given;
}

bool mote_cloud_emit(const mote_cloud *cloud, mote_sink *sink, mote_error *error) {
    const mote_info info = as_delivered(cloud, sink);
    const bool as_labels = cloud->palette && sink->take_palette;
    mote_float_palette palette;
    float *values = NULL;
    const bool emitted = sink->begin(sink, &info, error) &&
                         (!as_labels || give_palette(cloud, sink, &palette, &values, error)) &&
                         give_batches(cloud, sink, as_labels ? 0 : info.sh_degree, error) &&
                         sink->end(sink, &info, error);
    mote_free(cloud->context, values);
    return emitted;
}
