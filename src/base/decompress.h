/* Streaming deflate and zstd decoders behind one interface, on the context's allocator. */
#ifndef MOTE_BASE_DECOMPRESS_H
#define MOTE_BASE_DECOMPRESS_H

#include "base/bytes.h"
#include "base/memory.h"

/* MOTE_DEFLATE is bare; gzip and zlib are wrappers around it. */
typedef enum mote_compression { MOTE_GZIP, MOTE_ZSTD, MOTE_DEFLATE, MOTE_ZLIB } mote_compression;

typedef struct mote_decompressor mote_decompressor;

mote_decompressor *mote_decompressor_create(mote_context *context, mote_compression compression,
                                            mote_error *error);
void mote_decompressor_destroy(mote_decompressor *decompressor);

/* Takes from input and appends to output, until either the input or the output's capacity runs
 * out. Output that fills the capacity means that more may be waiting. */
bool mote_decompress(mote_decompressor *decompressor, mote_span *input, mote_buffer *output,
                     mote_error *error);

/* Whether the input so far ends on a whole member or frame, with its checksum verified. */
bool mote_decompressor_is_whole(const mote_decompressor *decompressor);

/* Appends the content of a whole stream, which must be `size` bytes. Memory grows with what really
 * comes out, so the size may be a file's own claim. Any thread may call it. */
bool mote_decompress_exactly(mote_context *context, mote_compression compression, mote_span input,
                             uint64_t size, mote_buffer *output, mote_error *error);

#endif
