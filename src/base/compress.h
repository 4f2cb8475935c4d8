#ifndef MOTE_BASE_COMPRESS_H
#define MOTE_BASE_COMPRESS_H

#include "base/decompress.h"

/* Appends one whole stream to `output`. The level is zlib's or zstd's. Any thread may call it. */
bool mote_compress(mote_context *context, mote_compression compression, int level, mote_span input,
                   mote_buffer *output, mote_error *error);

#endif
