/* Compresses the parts of an SPZ file on the context's threads, while more splats arrive.
 *
 * For gzip, a stream is cut into pieces that are deflated apart and each end on a whole byte, so
 * that all of them in a row are one member. For NGSP a stream is one zstd frame, which states its
 * size and so waits for its last byte. The bytes never depend on the number of threads. */
#ifndef MOTE_FORMAT_SPZ_STREAMS_H
#define MOTE_FORMAT_SPZ_STREAMS_H

#include "base/compress.h"
#include "base/jobs.h"

#include <mote/io.h>

/* Starts as zeros. Append to `raw`. */
typedef struct spz_stream {
    mote_effort effort;
    mote_buffer raw, packed;
    uint64_t packed_from; /* how many raw bytes */
    uint32_t crc;         /* of those, for gzip */
} spz_stream;

typedef struct spz_piece {
    mote_job job;
    const struct spz_packer *packer;
    spz_stream *stream; /* NULL if the piece is free */
    mote_effort effort;
    mote_buffer raw, packed;
    uint32_t crc;
    mote_error failure;
} spz_piece;

/* Starts as zeros but for the first two members. */
typedef struct spz_packer {
    mote_context *context;
    bool is_zstd;
    spz_piece pieces[MOTE_MAX_THREADS + 1]; /* a ring, in which `next` is the oldest */
    int next;
} spz_packer;

/* Starts on the stream's raw bytes if there are enough of them, or if they are its last. */
bool mote_spz_pack(spz_packer *packer, spz_stream *stream, bool last, mote_error *error);

/* Waits until all that was started is in its stream's `packed`. */
bool mote_spz_packer_finish(spz_packer *packer, mote_error *error);
void mote_spz_packer_release(spz_packer *packer);

/* Writes finished streams of deflate as one gzip member. */
bool mote_spz_write_gzip(const spz_stream *const *streams, size_t count, mote_output *output,
                         mote_error *error);

#endif
