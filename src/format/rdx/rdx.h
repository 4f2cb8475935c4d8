/* What the readers and writers of RDX share. The header and each chunk are a frame:
 *
 *     magic | JSON's size | count of payloads | 0 | JSON | payloads' sizes | payloads
 *
 * in which each part is padded to 16 bytes. A payload is one channel, in byte planes and gzipped.
 */
#ifndef MOTE_FORMAT_RDX_H
#define MOTE_FORMAT_RDX_H

#include "format/paths.h"
#include "splat/table.h"

#include <mote/rdx.h>

enum {
    MOTE_RDX_ALIGNMENT = 16, /* and the size of a frame's four words */
    MOTE_RDX_ROW_MULTIPLE = 4096,
    MOTE_RDX_DEFAULT_CHUNK_ROWS = 1 << 16,
    MOTE_RDX_TREE_CHUNK_ROWS = 1 << 14, /* so that the first makes a quick picture */
    MOTE_RDX_MAX_HEADER_BYTES = 64 << 20,
    MOTE_RDX_MAX_CHUNK_ROW_BYTES = 512 << 20, /* once inflated */
    MOTE_RDX_MAX_CHUNK_BYTES = 1 << 30,       /* as stored */
};

static inline uint64_t mote_rdx_padded(uint64_t size) {
    return (size + MOTE_RDX_ALIGNMENT - 1) / MOTE_RDX_ALIGNMENT * MOTE_RDX_ALIGNMENT;
}

struct mote_rdx {
    mote_context *context;
    mote_rdx_info info;
    mote_table *shape;
    uint32_t chunk_rows;
    uint64_t *offsets; /* of each chunk, and of the end */

    /* Only from mote_rdx_open. */
    char *name;
    mote_fetch *fetch;
    void *user;
    bool is_set;
};

/* Refuses a header by its first 16 bytes, if they show it to be wrong or too long. */
bool mote_rdx_check_start(const uint8_t *bytes, mote_error *error);

/* Whether a whole file can have this size. */
bool mote_rdx_check_size(const mote_rdx *rdx, uint64_t size, mote_error *error);
bool mote_rdx_check_index(const mote_rdx *rdx, uint32_t index, mote_error *error);

/* Decodes only the bundles of `wanted`, which is a copy of the shape with some removed. */
mote_table *mote_rdx_decode_bundles(const mote_rdx *rdx, uint32_t index, mote_span chunk,
                                    const mote_table *wanted, mote_error *error);

/* The name of a file within its folder, with a URL's escapes undone. */
bool mote_rdx_own_path(const char *name, char path[MOTE_MAX_PATH], mote_error *error);
bool mote_rdx_chunk_path(const char *name, uint32_t index, char path[MOTE_MAX_PATH],
                         mote_error *error);

/* Appends the file of a chunk set's chunk, and a byte more if the file is too long. */
bool mote_rdx_fetch_from_set(const mote_rdx *rdx, const mote_load_desc *desc, uint32_t index,
                             mote_buffer *into, mote_error *error);

#endif
