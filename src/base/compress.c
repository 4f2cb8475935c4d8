#include "base/compress.h"

#include "base/error.h"
#include "base/library_memory.h"

/* Chosen by measurement on scans, to come near zlib's level 6 and zstd's level 12 in size. */
static const struct recipe {
    int strategy, level;
    int good, lazy, nice, chain; /* as deflateTune takes them */
    int zstd_level, zstd_shortest_match;
} RECIPES[] = {
    [MOTE_NOTHING] = {Z_DEFAULT_STRATEGY, 0, 0, 0, 0, 0, 1, 7},
    [MOTE_NO_REPEATS] = {Z_HUFFMAN_ONLY, 1, 0, 0, 0, 0, 1, 7},
    [MOTE_RUNS] = {Z_RLE, 1, 0, 0, 0, 0, 1, 4},
    [MOTE_ANY_REPEATS] = {Z_DEFAULT_STRATEGY, 1, 4, 4, 8, 4, 1, 4},
    [MOTE_SHORT_REPEATS] = {Z_DEFAULT_STRATEGY, 2, 4, 5, 16, 8, 1, 4},
    [MOTE_LONG_REPEATS] = {Z_FILTERED, 4, 4, 16, 128, 16, 6, 7},
};

static bool out_of_memory(mote_error *error) {
    return MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "out of memory while compressing");
}

static bool run_zstd(mote_context *context, const struct recipe *recipe, mote_span input,
                     mote_buffer *output) {
    const size_t room = ZSTD_compressBound(input.size);
    if (!mote_buffer_reserve(context, output, room, NULL)) return false;
    ZSTD_CCtx *zstd = ZSTD_createCCtx_advanced(mote_zstd_memory(context));
    if (!zstd) return false;
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, recipe->zstd_level);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_minMatch, recipe->zstd_shortest_match);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    const size_t size =
        ZSTD_compress2(zstd, output->bytes + output->size, room, input.bytes, input.size);
    ZSTD_freeCCtx(zstd);
    if (ZSTD_isError(size)) return false;
    output->size += size;
    return true;
}

/* `ending` is zlib's flush for the last bytes. */
static bool run_deflate(mote_context *context, mote_compression compression,
                        const struct recipe *recipe, int ending, mote_span input,
                        mote_buffer *output) {
    enum { MEMORY_LEVEL = 8, STEP = 1 << 30, FLUSH_BYTES = 16 }; /* zlib counts in 32 bits */
    z_stream zlib = mote_zlib_stream(context);
    if (deflateInit2(&zlib, recipe->level, Z_DEFLATED, mote_zlib_window_bits(compression),
                     MEMORY_LEVEL, recipe->strategy) != Z_OK) {
        return false;
    }
    deflateTune(&zlib, recipe->good, recipe->lazy, recipe->nice, recipe->chain);
    bool done;
    do {
        zlib.avail_in = (unsigned)MOTE_MIN(input.size, STEP);
        zlib.next_in = zlib.avail_in > 0 ? mote_span_take(&input, zlib.avail_in) : NULL;
        const size_t room = deflateBound(&zlib, zlib.avail_in) + FLUSH_BYTES;
        done = mote_buffer_reserve(context, output, room, NULL);
        if (!done) break;
        zlib.next_out = output->bytes + output->size;
        zlib.avail_out = (unsigned)room;
        done = deflate(&zlib, input.size > 0 ? Z_SYNC_FLUSH : ending) >= Z_OK && zlib.avail_out > 0;
        output->size += room - zlib.avail_out;
    } while (done && input.size > 0);
    deflateEnd(&zlib);
    return done;
}

bool mote_compress(mote_context *context, mote_compression compression, mote_effort effort,
                   mote_span input, mote_buffer *output, mote_error *error) {
    const struct recipe *recipe = &RECIPES[effort];
    const bool done = compression == MOTE_ZSTD
                          ? run_zstd(context, recipe, input, output)
                          : run_deflate(context, compression, recipe, Z_FINISH, input, output);
    return done || out_of_memory(error);
}

bool mote_deflate_piece(mote_context *context, mote_effort effort, mote_span input,
                        mote_buffer *output, mote_error *error) {
    return run_deflate(context, MOTE_DEFLATE, &RECIPES[effort], Z_SYNC_FLUSH, input, output) ||
           out_of_memory(error);
}
