#include "base/decompress.h"

#include "base/error.h"

#define ZLIB_CONST
#include <zlib.h>
#define ZSTD_STATIC_LINKING_ONLY /* for the allocator hooks */
#include <zstd.h>
#include <zstd_errors.h>

struct mote_decompressor {
    mote_context *context;
    ZSTD_DCtx *zstd; /* NULL for gzip */
    z_stream zlib;
    bool whole, in_trailer;
};

static void *zlib_alloc(void *context, unsigned count, unsigned size) {
    return mote_alloc(context, count, size, NULL);
}

static void *zstd_alloc(void *context, size_t size) {
    return mote_alloc(context, size, 1, NULL);
}

static void library_free(void *context, void *block) {
    mote_free(context, block);
}

static bool out_of_memory(mote_error *error) {
    return MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "out of memory while decompressing");
}

mote_decompressor *mote_decompressor_create(mote_context *context, mote_compression compression,
                                            mote_error *error) {
    enum { GZIP_WRAPPER = 16 };
    mote_decompressor *self = MOTE_NEW(context, mote_decompressor, error);
    if (!self) return NULL;
    self->context = context;
    if (compression == MOTE_ZSTD) {
        self->zstd = ZSTD_createDCtx_advanced((ZSTD_customMem){zstd_alloc, library_free, context});
        if (self->zstd) return self;
    } else {
        self->zlib = (z_stream){.zalloc = zlib_alloc, .zfree = library_free, .opaque = context};
        if (inflateInit2(&self->zlib, MAX_WBITS + GZIP_WRAPPER) == Z_OK) return self;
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

static bool step_gzip(mote_decompressor *self, mote_span *input, mote_buffer *output,
                      mote_error *error) {
    enum { MEMBER_START = 0x1F, LARGEST_STEP = 1 << 30 };
    z_stream *zlib = &self->zlib;
    if (self->whole) {
        /* As the gzip command does: another member goes on, and other bytes are ignored. */
        self->in_trailer |= input->bytes[0] != MEMBER_START;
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
        return MOTE_FAIL(error, MOTE_CORRUPT, "the gzip data is damaged (%s)",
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
        if (!(decompressor->zstd ? step_zstd : step_gzip)(decompressor, input, output, error)) {
            return false;
        }
    } while (input->size > 0 && output->size < output->capacity);
    return true;
}

bool mote_decompressor_is_whole(const mote_decompressor *decompressor) {
    return decompressor->whole;
}
