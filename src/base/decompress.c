#include "base/decompress.h"

#include "base/error.h"
#include "base/library_memory.h"

#include <inttypes.h>

struct mote_decompressor {
    mote_context *context;
    ZSTD_DCtx *zstd; /* NULL for deflate */
    bool is_gzip;
    z_stream zlib;
    bool whole, in_trailer;
};

static bool out_of_memory(mote_error *error) {
    return MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "out of memory while decompressing");
}

mote_decompressor *mote_decompressor_create(mote_context *context, mote_compression compression,
                                            mote_error *error) {
    mote_decompressor *self = MOTE_NEW(context, mote_decompressor, error);
    if (!self) return NULL;
    self->context = context;
    if (compression == MOTE_ZSTD) {
        self->zstd = ZSTD_createDCtx_advanced(mote_zstd_memory(context));
        if (self->zstd) return self;
    } else {
        self->zlib = mote_zlib_stream(context);
        self->is_gzip = compression == MOTE_GZIP;
        if (inflateInit2(&self->zlib, mote_zlib_window_bits(compression)) == Z_OK) return self;
    }
    mote_free(context, self);
    out_of_memory(error);
    return NULL;
}

void mote_decompressor_destroy(mote_decompressor *decompressor) {
    if (!decompressor) return;
    if (decompressor->zstd) {
        ZSTD_freeDCtx(decompressor->zstd);
    } else {
        inflateEnd(&decompressor->zlib);
    }
    mote_free(decompressor->context, decompressor);
}

static bool step_zstd(mote_decompressor *self, mote_span *input, mote_buffer *output,
                      mote_error *error) {
    ZSTD_inBuffer in = {input->bytes, input->size, 0};
    ZSTD_outBuffer out = {output->bytes, output->capacity, output->size};
    const size_t result = ZSTD_decompressStream(self->zstd, &out, &in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) return out_of_memory(error);
    if (ZSTD_isError(result)) return MOTE_FAIL(error, MOTE_CORRUPT, "the zstd data is damaged");
    mote_span_take(input, in.pos);
    output->size = out.pos;
    self->whole = result == 0;
    return true;
}

static bool step_deflate(mote_decompressor *self, mote_span *input, mote_buffer *output,
                         mote_error *error) {
    enum { MEMBER_START = 0x1F, LARGEST_STEP = 1 << 30 };
    z_stream *zlib = &self->zlib;
    if (self->whole) {
        /* As the gzip command does: another member goes on, and other bytes are ignored. */
        self->in_trailer |= !self->is_gzip || input->bytes[0] != MEMBER_START;
        if (self->in_trailer) {
            mote_span_take(input, input->size);
            return true;
        }
        inflateReset(zlib);
    }
    const unsigned available = (unsigned)MOTE_MIN(input->size, LARGEST_STEP);
    zlib->next_in = input->bytes;
    zlib->avail_in = available;
    zlib->next_out = output->bytes + output->size;
    zlib->avail_out = (unsigned)MOTE_MIN(output->capacity - output->size, LARGEST_STEP);
    const int result = inflate(zlib, Z_NO_FLUSH);
    if (result == Z_MEM_ERROR) return out_of_memory(error);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "the %s data is damaged (%s)",
                         self->is_gzip ? "gzip" : "deflate",
                         zlib->msg ? zlib->msg : "no reason given");
    }
    mote_span_take(input, available - zlib->avail_in);
    output->size = (size_t)(zlib->next_out - output->bytes);
    self->whole = result == Z_STREAM_END;
    return true;
}

bool mote_decompress(mote_decompressor *decompressor, mote_span *input, mote_buffer *output,
                     mote_error *error) {
    do {
        if (decompressor->whole && input->size == 0) break;
        if (!(decompressor->zstd ? step_zstd : step_deflate)(decompressor, input, output, error)) {
            return false;
        }
    } while (input->size > 0 && output->size < output->capacity);
    return true;
}

bool mote_decompressor_is_whole(const mote_decompressor *decompressor) {
    return decompressor->whole;
}

static bool drain(mote_decompressor *self, mote_span input, uint64_t size, mote_buffer *output,
                  mote_error *error) {
    const size_t start = output->size;
    for (bool more = true; more && output->size - start <= size;) {
        const size_t got = output->size - start;
        const uint64_t believed = MOTE_MAX((uint64_t)got, 8 * (uint64_t)input.size) + 4096;
        const size_t room = (size_t)MOTE_MIN(MOTE_MIN(size - got, believed), SIZE_MAX / 2) + 1;
        if (!mote_buffer_reserve(self->context, output, room, error) ||
            !mote_decompress(self, &input, output, error)) {
            return false;
        }
        more = output->size == output->capacity;
    }
    if (self->whole && output->size - start == size) return true;
    if (!self->whole && output->size - start <= size) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "a compressed stream ends early");
    }
    return MOTE_FAIL(error, MOTE_CORRUPT, "a compressed stream holds %s than its %" PRIu64 " bytes",
                     output->size - start < size ? "less" : "more", size);
}

bool mote_decompress_exactly(mote_context *context, mote_compression compression, mote_span input,
                             uint64_t size, mote_buffer *output, mote_error *error) {
    mote_decompressor *self = mote_decompressor_create(context, compression, error);
    const bool done = self && drain(self, input, size, output, error);
    mote_decompressor_destroy(self);
    return done;
}
