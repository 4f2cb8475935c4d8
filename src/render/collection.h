/* Clouds that are sorted and drawn as one: their copies on the GPU, under one run of indices. */
#ifndef MOTE_RENDER_COLLECTION_H
#define MOTE_RENDER_COLLECTION_H

#include "gpu/array.h"
#include "splat/cloud.h"

/* The channels of a cloud that can be drawn: two of the ext layout, and then those of its SH. */
enum { MOTE_CHANNEL_SH = 2, MOTE_MAX_CHANNELS = MOTE_CHANNEL_SH + MOTE_MAX_SH_TEXELS };

static inline int mote_cloud_channels(int sh_degree) {
    return MOTE_CHANNEL_SH + mote_sh_texels(MOTE_SH_EXT, sh_degree);
}

typedef struct mote_member {
    mote_cloud *cloud;
    uint32_t first;    /* the index of its first splat */
    uint32_t uploaded; /* how many of its splats are on the GPU */
    mote_gpu_array channel[MOTE_MAX_CHANNELS];
} mote_member;

typedef struct mote_collection {
    mote_context *context;
    mote_member *members;
    size_t member_count;
    uint32_t count;
    uint32_t waiting; /* splats still to upload */
    mote_gpu_array projected;
} mote_collection;

/* Destroy it after a failure too. */
bool mote_collection_create(mote_collection *collection, mote_context *context,
                            mote_cloud *const *clouds, size_t count, mote_error *error);
void mote_collection_destroy(mote_collection *collection);

/* Uploads the next splats, at least one, and returns how many bytes they took. */
size_t mote_collection_upload(mote_collection *collection, size_t budget);

#endif
