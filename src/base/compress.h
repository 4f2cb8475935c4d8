/* Deflate and zstd encoders, on the context's allocator. Any thread may call them. */
#ifndef MOTE_BASE_COMPRESS_H
#define MOTE_BASE_COMPRESS_H

#include "base/decompress.h"

/* What is worth looking for in the bytes. */
typedef enum mote_effort {
    MOTE_NOTHING,       /* time counts more than size */
    MOTE_NO_REPEATS,    /* only some bytes are commoner than others */
    MOTE_RUNS,          /* of one byte */
    MOTE_ANY_REPEATS,   /* nothing is known of the bytes, so the quickest search */
    MOTE_SHORT_REPEATS, /* neighbours share a few bytes */
    MOTE_LONG_REPEATS,  /* few values, and whole rows that come again */
} mote_effort;

/* Appends one whole stream to `output`. */
bool mote_compress(mote_context *context, mote_compression compression, mote_effort effort,
                   mote_span input, mote_buffer *output, mote_error *error);

/* Appends bare deflate that ends on a whole byte and has no last block, so that more can follow. */
bool mote_deflate_piece(mote_context *context, mote_effort effort, mote_span input,
                        mote_buffer *output, mote_error *error);

#endif
