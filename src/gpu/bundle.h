/* A table's channels as arrays on the GPU. */
#ifndef MOTE_GPU_BUNDLE_H
#define MOTE_GPU_BUNDLE_H

#include "gpu/array.h"

/* With as much of the bundle's packing as the channel's elements leave room for. */
mote_gpu_format mote_gpu_format_of(const mote_bundle *bundle, const mote_channel *channel);

/* Makes an array for each channel, in order, and uploads it. A failure leaves none. */
bool mote_gpu_upload_bundle(const mote_gpu *gpu, const mote_table *table, const char *bundle,
                            mote_gpu_array *arrays, mote_error *error);

#endif
