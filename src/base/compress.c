#include "base/compress.h"

#include "base/error.h"
#include "base/library_memory.h"

static bool compress_zstd(mote_context *context, int level, mote_span input, mote_buffer *output) {
    const size_t room = ZSTD_compressBound(input.size);
    if (!mote_buffer_reserve(context, output, room, NULL)) return false;
    ZSTD_CCtx *zstd = ZSTD_createCCtx_advanced(mote_zstd_memory(context));
    if (!zstd) return false;
    const size_t size =
        ZSTD_compressCCtx(zstd, output->bytes + output->size, room, input.bytes, input.size, level);
    ZSTD_freeCCtx(zstd);
    if (ZSTD_isError(size)) return false;
    output->size += size;
    return true;
}

static bool compress_deflate(mote_context *context, mote_compression compression, int level,
                             mote_span input, mote_buffer *output) {
    enum { MEMORY_LEVEL = 8, STEP = 1 << 18 };
    z_stream zlib = mote_zlib_stream(context);
    int result = deflateInit2(&zlib, level, Z_DEFLATED, mote_zlib_window_bits(compression),
                              MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    while (result == Z_OK && mote_buffer_reserve(context, output, STEP, NULL)) {
        if (zlib.avail_in == 0) {
            zlib.avail_in = (unsigned)MOTE_MIN(input.size, STEP);
            zlib.next_in = zlib.avail_in > 0 ? mote_span_take(&input, zlib.avail_in) : NULL;
        }
        zlib.next_out = output->bytes + output->size;
        zlib.avail_out = STEP;
        result = deflate(&zlib, input.size == 0 ? Z_FINISH : Z_NO_FLUSH);
        output->size += STEP - zlib.avail_out;
    }
    deflateEnd(&zlib);
    return result == Z_STREAM_END;
}

bool mote_compress(mote_context *context, mote_compression compression, int level, mote_span input,
                   mote_buffer *output, mote_error *error) {
    const bool done = compression == MOTE_ZSTD
                          ? compress_zstd(context, level, input, output)
                          : compress_deflate(context, compression, level, input, output);
    return done || MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "out of memory while compressing");
}
