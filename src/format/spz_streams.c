#include "format/spz_streams.h"

#include "base/context.h"
#include "base/error.h"
#include "base/library_memory.h"

enum { PIECE_BYTES = 1 << 20 };

/* Chosen by measurement on scans, to come near zlib's level 6 and zstd's level 12 in size. */
static const struct recipe {
    int strategy, level;
    int good, lazy, nice, chain; /* as deflateTune takes them */
    int zstd_level, zstd_shortest_match;
} RECIPES[] = {
    [SPZ_NO_REPEATS] = {Z_HUFFMAN_ONLY, 1, 0, 0, 0, 0, 1, 7},
    [SPZ_SHORT_REPEATS] = {Z_DEFAULT_STRATEGY, 2, 4, 5, 16, 8, 1, 4},
    [SPZ_LONG_REPEATS] = {Z_FILTERED, 4, 4, 16, 128, 16, 6, 7},
};

/* Deflates the first `size` raw bytes, in place of any that were packed before. */
static bool run_deflate(mote_context *context, const struct recipe *recipe, size_t size,
                        spz_piece *piece) {
    enum { MEMORY_LEVEL = 8, FLUSH_BYTES = 16 };
    z_stream zlib = mote_zlib_stream(context);
    if (deflateInit2(&zlib, recipe->level, Z_DEFLATED, mote_zlib_window_bits(MOTE_DEFLATE),
                     MEMORY_LEVEL, recipe->strategy) != Z_OK) {
        return false;
    }
    deflateTune(&zlib, recipe->good, recipe->lazy, recipe->nice, recipe->chain);
    const size_t room = deflateBound(&zlib, size) + FLUSH_BYTES;
    piece->packed.size = 0;
    bool done = mote_buffer_reserve(context, &piece->packed, room, NULL);
    if (done) {
        zlib.next_in = piece->raw.bytes;
        zlib.avail_in = (unsigned)size;
        zlib.next_out = piece->packed.bytes;
        zlib.avail_out = (unsigned)room;
        done = deflate(&zlib, Z_SYNC_FLUSH) == Z_OK && zlib.avail_out > 0;
        piece->packed.size = room - zlib.avail_out;
    }
    deflateEnd(&zlib);
    return done;
}

/* SH from a palette has long repeats. SH from a trainer often has none, and is then smaller, in a
 * third of the time, without the search. A sample tells which this is. */
static bool deflate_piece(mote_context *context, const struct recipe *recipe, spz_piece *piece) {
    enum { SAMPLE_BYTES = 32 << 10 };
    const size_t size = piece->raw.size;
    if (piece->effort == SPZ_LONG_REPEATS && size > SAMPLE_BYTES) {
        if (!run_deflate(context, recipe, SAMPLE_BYTES, piece)) return false;
        const size_t with_search = piece->packed.size;
        if (!run_deflate(context, &RECIPES[SPZ_NO_REPEATS], SAMPLE_BYTES, piece)) return false;
        if (piece->packed.size <= with_search) recipe = &RECIPES[SPZ_NO_REPEATS];
    }
    piece->crc = (uint32_t)crc32(0, piece->raw.bytes, (unsigned)size);
    return run_deflate(context, recipe, size, piece);
}

static bool zstd_piece(mote_context *context, const struct recipe *recipe, spz_piece *piece) {
    const size_t room = ZSTD_compressBound(piece->raw.size);
    if (!mote_buffer_reserve(context, &piece->packed, room, NULL)) return false;
    ZSTD_CCtx *zstd = ZSTD_createCCtx_advanced(mote_zstd_memory(context));
    if (!zstd) return false;
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, recipe->zstd_level);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_minMatch, recipe->zstd_shortest_match);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    piece->packed.size =
        ZSTD_compress2(zstd, piece->packed.bytes, room, piece->raw.bytes, piece->raw.size);
    ZSTD_freeCCtx(zstd);
    return !ZSTD_isError(piece->packed.size);
}

static void compress_piece(void *user) {
    spz_piece *piece = user;
    piece->succeeded = (piece->packer->is_zstd ? zstd_piece : deflate_piece)(
        piece->packer->context, &RECIPES[piece->effort], piece);
}

/* Frees the oldest piece, and moves the ring on. */
static spz_piece *collect(spz_packer *packer, mote_error *error) {
    mote_context *context = packer->context;
    spz_piece *piece = &packer->pieces[packer->next];
    packer->next = (packer->next + 1) % (context->threads + 1);
    spz_stream *stream = piece->stream;
    if (!stream) return piece;
    mote_job_wait(context, &piece->job);
    piece->stream = NULL;
    if (!piece->succeeded) {
        mote_error_set(error, MOTE_OUT_OF_MEMORY, "out of memory while compressing");
        return NULL;
    }
    stream->crc = (uint32_t)crc32_combine(stream->crc, piece->crc, (z_off_t)piece->raw.size);
    stream->packed_from += piece->raw.size;
    const size_t size = piece->packed.size;
    piece->raw.size = piece->packed.size = 0;
    if (packer->is_zstd) mote_buffer_free(context, &piece->raw);
    return mote_buffer_append(context, &stream->packed, piece->packed.bytes, size, error) ? piece
                                                                                          : NULL;
}

bool mote_spz_pack(spz_packer *packer, spz_stream *stream, bool last, mote_error *error) {
    const bool due = packer->is_zstd ? last : stream->raw.size >= (last ? 1 : PIECE_BYTES);
    if (!due) return true;
    spz_piece *piece = collect(packer, error);
    if (!piece) return false;
    const mote_buffer empty = piece->raw;
    piece->raw = stream->raw;
    stream->raw = empty;
    piece->packer = packer;
    piece->stream = stream;
    piece->effort = stream->effort;
    mote_job_start(packer->context, &piece->job, compress_piece, piece);
    return true;
}

bool mote_spz_packer_finish(spz_packer *packer, mote_error *error) {
    for (int i = 0; i <= packer->context->threads; i++) {
        if (!collect(packer, error)) return false;
    }
    return true;
}

void mote_spz_packer_release(spz_packer *packer) {
    for (int i = 0; packer->context && i <= packer->context->threads; i++) {
        spz_piece *piece = &packer->pieces[i];
        mote_job_wait(packer->context, &piece->job);
        mote_buffer_free(packer->context, &piece->raw);
        mote_buffer_free(packer->context, &piece->packed);
    }
}

bool mote_spz_write_gzip(const spz_stream *const *streams, size_t count, mote_output *output,
                         mote_error *error) {
    static const uint8_t header[] = {0x1F, 0x8B, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0xFF};
    static const uint8_t empty_last_block[] = {3, 0};
    uint32_t crc = 0, size = 0; /* gzip keeps the size's lower half */
    if (!output->write(output, header, sizeof header, error)) return false;
    for (size_t i = 0; i < count; i++) {
        const spz_stream *stream = streams[i];
        if (stream->packed.size == 0) continue;
        if (!output->write(output, stream->packed.bytes, stream->packed.size, error)) return false;
        crc = (uint32_t)crc32_combine(crc, stream->crc, (z_off_t)stream->packed_from);
        size += (uint32_t)stream->packed_from;
    }
    const uint32_t trailer[] = {crc, size};
    return output->write(output, empty_last_block, sizeof empty_last_block, error) &&
           output->write(output, trailer, sizeof trailer, error);
}
