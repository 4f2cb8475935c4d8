#include "splat/cloud.h"

#include "base/memory.h"
#include "splat/bulk.h"
#include "splat/ext.h"

const mote_info *mote_cloud_info(const mote_cloud *cloud) {
    return &cloud->info;
}

mote_sphere mote_cloud_bulk(const mote_cloud *cloud) {
    return cloud->bulk;
}

mote_cloud *mote_cloud_retain(mote_cloud *cloud) {
    atomic_fetch_add(&cloud->references, 1);
    return cloud;
}

void mote_cloud_release(mote_cloud *cloud) {
    if (!cloud || atomic_fetch_sub(&cloud->references, 1) > 1) return;
    for (int i = 0; i < MOTE_MAX_CHANNELS; i++) {
        mote_free(cloud->context, cloud->channel[i]);
    }
    mote_free(cloud->context, cloud);
}

static bool begin(mote_sink *sink, const mote_info *info, mote_error *error) {
    mote_cloud_builder *builder = (mote_cloud_builder *)sink;
    mote_cloud *cloud = builder->cloud = MOTE_NEW(builder->context, mote_cloud, error);
    if (!cloud) return false;
    cloud->context = builder->context;
    atomic_init(&cloud->references, 1);
    cloud->info.sh_degree = info->sh_degree;
    builder->promised = info->count;
    return true;
}

/* A header is trusted a little further with each splat that arrives: a lie then costs little, and
 * the truth few copies. */
static bool grow(mote_cloud_builder *builder, uint32_t needed, mote_error *error) {
    enum { TRUST = 64 };
    mote_cloud *cloud = builder->cloud;
    const uint64_t believed = MOTE_MIN((uint64_t)needed * TRUST, builder->promised);
    const uint32_t capacity = (uint32_t)MOTE_MAX(needed, believed);
    for (int i = 0; i < mote_cloud_channels(cloud->info.sh_degree); i++) {
        mote_texel *texels =
            mote_resize(builder->context, cloud->channel[i], capacity, sizeof *texels, error);
        if (!texels) return false;
        cloud->channel[i] = texels;
    }
    builder->capacity = capacity;
    return true;
}

static bool take(mote_sink *sink, mote_batch *batch, mote_error *error) {
    mote_cloud_builder *builder = (mote_cloud_builder *)sink;
    mote_cloud *cloud = builder->cloud;
    if (batch->count == 0) return true;
    const uint32_t count = cloud->info.count + batch->count;
    if (count > builder->capacity && !grow(builder, count, error)) return false;
    mote_ext_encode(batch, cloud, cloud->info.count);
    cloud->info.count = count;
    return true;
}

static bool end(mote_sink *sink, const mote_info *info, mote_error *error) {
    (void)error;
    mote_cloud *cloud = ((mote_cloud_builder *)sink)->cloud;
    const uint32_t count = cloud->info.count;
    cloud->info = *info;
    cloud->info.count = count;
    cloud->bulk = mote_measure_bulk(cloud);
    return true;
}

mote_cloud_builder mote_cloud_builder_make(mote_context *context) {
    return (mote_cloud_builder){.sink = {.begin = begin, .take = take, .end = end},
                                .context = context};
}

mote_cloud *mote_cloud_builder_close(mote_cloud_builder *builder, bool complete) {
    mote_cloud *cloud = builder->cloud;
    builder->cloud = NULL;
    if (complete) return cloud;
    mote_cloud_release(cloud);
    return NULL;
}
