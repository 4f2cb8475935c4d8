/* The context's allocator, in the shapes that zlib and zstd ask for. */
#ifndef MOTE_BASE_LIBRARY_MEMORY_H
#define MOTE_BASE_LIBRARY_MEMORY_H

#include "base/decompress.h"

#define ZLIB_CONST
#include <zlib.h>
#define ZSTD_STATIC_LINKING_ONLY /* for the allocator hooks */
#include <zstd.h>
#include <zstd_errors.h>

static inline void *mote_zlib_alloc(void *context, unsigned count, unsigned size) {
    return mote_alloc(context, count, size, NULL);
}

static inline void *mote_zstd_alloc(void *context, size_t size) {
    return mote_alloc(context, size, 1, NULL);
}

static inline void mote_library_free(void *context, void *block) {
    mote_free(context, block);
}

static inline z_stream mote_zlib_stream(mote_context *context) {
    return (z_stream){.zalloc = mote_zlib_alloc, .zfree = mote_library_free, .opaque = context};
}

static inline ZSTD_customMem mote_zstd_memory(mote_context *context) {
    return (ZSTD_customMem){mote_zstd_alloc, mote_library_free, context};
}

/* zlib picks the wrapper by the window size that it is given. */
static inline int mote_zlib_window_bits(mote_compression compression) {
    return compression == MOTE_GZIP      ? MAX_WBITS + 16
           : compression == MOTE_DEFLATE ? -MAX_WBITS
                                         : MAX_WBITS;
}

#endif
