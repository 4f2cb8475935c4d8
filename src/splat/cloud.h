#ifndef MOTE_SPLAT_CLOUD_H
#define MOTE_SPLAT_CLOUD_H

#include "splat/batch.h"

#include <stdatomic.h>

/* Four words of one splat: an element of a channel, and a texel on the GPU. */
typedef struct mote_texel {
    uint32_t word[4];
} mote_texel;

enum {
    MOTE_CHANNEL_A,  /* the ext layout's centre and opacity */
    MOTE_CHANNEL_B,  /* its colour, scales and rotation */
    MOTE_CHANNEL_SH, /* and up: four SH coefficients each */
    MOTE_MAX_CHANNELS = MOTE_CHANNEL_SH + MOTE_MAX_SH_COEFFICIENTS / 4,
};

static inline int mote_cloud_channels(int sh_degree) {
    return MOTE_CHANNEL_SH + (mote_sh_coefficients(sh_degree) + 3) / 4;
}

struct mote_cloud {
    mote_context *context;
    atomic_int references;
    mote_info info;
    mote_sphere bulk;
    mote_texel *channel[MOTE_MAX_CHANNELS];
};

/* Gives the sink every splat, or only the leaves of a tree that the sink does not keep. */
bool mote_cloud_emit(const mote_cloud *cloud, mote_sink *sink, mote_error *error);

/* A sink that encodes batches into a cloud. Memory grows with the splats that really arrive. */
typedef struct mote_cloud_builder {
    mote_sink sink;
    mote_context *context;
    mote_cloud *cloud;
    uint32_t capacity, promised;
} mote_cloud_builder;

mote_cloud_builder mote_cloud_builder_make(mote_context *context);

/* Must follow every make. Gives the cloud if `complete`, and otherwise frees it and gives NULL. */
mote_cloud *mote_cloud_builder_close(mote_cloud_builder *builder, bool complete);

#endif
