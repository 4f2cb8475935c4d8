/* Writes binary little-endian 3DGS PLY, with every value exactly as the batches hold it. */
#ifndef MOTE_FORMAT_PLY_WRITE_H
#define MOTE_FORMAT_PLY_WRITE_H

#include "base/output.h"
#include "splat/batch.h"

typedef struct mote_ply_writer {
    mote_sink sink;
    mote_output *output;
    uint32_t promised, written;
} mote_ply_writer;

/* Holds no memory. The source must deliver as many splats as it promised. */
mote_ply_writer mote_ply_writer_make(mote_output *output);

#endif
