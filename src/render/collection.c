#include "render/collection.h"

#include "base/error.h"
#include "base/memory.h"

static const mote_texel *texels_of(const mote_cloud *cloud, int channel) {
    const mote_arrays *arrays = &cloud->arrays;
    if (channel >= MOTE_CHANNEL_SH) return arrays->sh.texels[channel - MOTE_CHANNEL_SH];
    return channel == 0 ? arrays->splats.a : arrays->splats.b;
}

static bool check_drawable(const mote_cloud *cloud, size_t index, mote_error *error) {
    const mote_arrays *arrays = &cloud->arrays;
    const char *obstacle = NULL;
    if (arrays->nodes) obstacle = "a level-of-detail tree";
    if (arrays->sh.bundle.codec != MOTE_SH_EXT) obstacle = "packed SH";
    if (arrays->labels) obstacle = "an SH palette";
    if (arrays->splats.bundle.layout == MOTE_LAYOUT_COV) obstacle = "the cov layout";
    if (arrays->splats.bundle.layout == MOTE_LAYOUT_PACKED) obstacle = "the packed layout";
    if (!obstacle) return true;
    return MOTE_FAIL(error, MOTE_UNSUPPORTED,
                     "cloud %zu has %s; the renderer draws ext splats with per-splat ext SH", index,
                     obstacle);
}

static bool add_member(mote_collection *collection, mote_cloud *cloud, mote_error *error) {
    const uint32_t count = cloud->info.count;
    if (count > MOTE_MAX_SPLATS - collection->count) {
        return MOTE_FAIL(error, MOTE_LIMIT, "a scene holds at most %u splats", MOTE_MAX_SPLATS);
    }
    mote_member *member = &collection->members[collection->member_count++];
    *member = (mote_member){.cloud = mote_cloud_retain(cloud), .first = collection->count};
    collection->count += count;
    collection->waiting += count;
    for (int i = 0; i < mote_cloud_channels(cloud->info.sh_degree); i++) {
        if (!mote_gpu_array_create(&member->channel[i], count, 4, error)) return false;
    }
    return true;
}

bool mote_collection_create(mote_collection *collection, mote_context *context,
                            mote_cloud *const *clouds, size_t count, mote_error *error) {
    *collection = (mote_collection){.context = context};
    collection->members = mote_alloc(context, count, sizeof *collection->members, error);
    if (!collection->members) return false;
    for (size_t i = 0; i < count; i++) {
        if (!clouds[i]) return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "cloud %zu is NULL", i);
        if (!check_drawable(clouds[i], i, error) || !add_member(collection, clouds[i], error)) {
            return false;
        }
    }
    return mote_gpu_array_create(&collection->projected, collection->count, 4, error);
}

void mote_collection_destroy(mote_collection *collection) {
    for (size_t i = 0; i < collection->member_count; i++) {
        for (int channel = 0; channel < MOTE_MAX_CHANNELS; channel++) {
            mote_gpu_array_destroy(&collection->members[i].channel[channel]);
        }
        mote_cloud_release(collection->members[i].cloud);
    }
    mote_gpu_array_destroy(&collection->projected);
    mote_free(collection->context, collection->members);
    *collection = (mote_collection){0};
}

size_t mote_collection_upload(mote_collection *collection, size_t budget) {
    size_t spent = 0;
    for (size_t i = 0; i < collection->member_count; i++) {
        mote_member *member = &collection->members[i];
        const mote_cloud *cloud = member->cloud;
        const int channels = mote_cloud_channels(cloud->info.sh_degree);
        const size_t splat_bytes = (size_t)channels * sizeof(mote_texel);
        const size_t affordable =
            MOTE_MAX((budget - MOTE_MIN(spent, budget)) / splat_bytes, spent == 0);
        const uint32_t count = (uint32_t)MOTE_MIN(cloud->info.count - member->uploaded, affordable);
        for (int channel = 0; channel < channels && count > 0; channel++) {
            mote_gpu_array_upload(&member->channel[channel], member->uploaded, count,
                                  texels_of(cloud, channel) + member->uploaded);
        }
        member->uploaded += count;
        collection->waiting -= count;
        spent += count * splat_bytes;
    }
    return spent;
}
