#include "gpu/bundle.h"

mote_gpu_format mote_gpu_format_of(const mote_bundle *bundle, const mote_channel *channel) {
    const int room = MOTE_MAX(4 / channel->components, 1);
    return (mote_gpu_format){channel->scalar, channel->components,
                             MOTE_MIN(MOTE_MAX(bundle->packing, 1), room)};
}

bool mote_gpu_upload_bundle(const mote_gpu *gpu, const mote_table *table, const char *bundle,
                            mote_gpu_array *arrays, mote_error *error) {
    const mote_bundle *found = mote_table_bundle(table, bundle);
    if (!found) return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "there is no bundle \"%s\"", bundle);
    const mote_range all = {0, mote_table_count(table)};
    bool uploaded = true;
    for (int i = 0; i < found->channel_count; i++) {
        const mote_channel *channel = &found->channels[i];
        const mote_gpu_format format = mote_gpu_format_of(found, channel);
        const void *elements = mote_table_read(table, bundle, channel->name);
        arrays[i] = (mote_gpu_array){0};
        uploaded = uploaded && mote_gpu_array_create(gpu, &arrays[i], format, all.count, error) &&
                   mote_gpu_array_upload(&arrays[i], all, elements, error);
    }
    for (int i = 0; !uploaded && i < found->channel_count; i++) {
        mote_gpu_array_destroy(&arrays[i]);
    }
    return uploaded;
}
