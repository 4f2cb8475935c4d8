/* RDX: a file that holds any table, bit for bit, in chunks of rows that are compressed apart.
 *
 *     mote_table *table = mote_rdx_read(context, "scene.rdx", NULL, NULL, &error);
 *
 * A whole file is a header and then the chunks. In a chunk set, scene.rdx is the header alone and
 * chunk 7 is scene-7.rdx. To load the splats of either as a cloud, see mote/cloud.h.
 *
 * Reading is safe on untrusted bytes, and does not look into the rows. */
#ifndef MOTE_RDX_H
#define MOTE_RDX_H

#include <mote/table.h>
#include <mote/write.h>

MOTE_BEGIN_C

/* `name` is a path or a URL, and `fetch` is asked for ranges of the files in its folder. If `fetch`
 * is NULL, they are read from the disk. */
mote_table *mote_rdx_read(mote_context *context, const char *name, mote_fetch *fetch, void *user,
                          mote_error *error);

/* For a whole file. The bytes are only read during the call. */
mote_table *mote_rdx_read_memory(mote_context *context, const void *bytes, size_t size,
                                 mote_error *error);

/* Writes the meta and every bundle that is not transient; a chunk set if desc->write_chunk is set.
 * `chunk_rows` is a multiple of 4096, or 0 for 65536. */
bool mote_rdx_write(const mote_table *table, uint32_t chunk_rows, const mote_write_desc *desc,
                    mote_output *output, mote_error *error);

/* ---- A chunk at a time, in any order ---- */

/* A file's header. It never changes, so any number of threads may read chunks through it. */
typedef struct mote_rdx mote_rdx;

typedef struct mote_rdx_info {
    const mote_table *shape; /* the bundles and the meta, with no rows */
    uint32_t count, chunk_count;
} mote_rdx_info;

typedef struct mote_rdx_chunk {
    uint32_t first, count; /* its rows */
    uint64_t offset, size; /* its bytes, in a whole file */
} mote_rdx_chunk;

/* Takes its arguments as mote_rdx_read does. It asks for the first 64 KiB, and again only if the
 * header is longer. */
mote_rdx *mote_rdx_open(mote_context *context, const char *name, mote_fetch *fetch, void *user,
                        mote_error *error);

/* Ignores NULL. */
void mote_rdx_close(mote_rdx *rdx);

const mote_rdx_info *mote_rdx_get_info(const mote_rdx *rdx);

/* All zeros past the last chunk. */
mote_rdx_chunk mote_rdx_locate(const mote_rdx *rdx, uint32_t index);

/* A table of one chunk's rows, from one request. */
mote_table *mote_rdx_read_chunk(const mote_rdx *rdx, uint32_t index, mote_error *error);

/* For a caller that fetches the bytes itself. The first 16 tell the header's size, which is 0 if
 * they are not RDX. Parse takes at least so many, and decode exactly those of the chunk. */
uint64_t mote_rdx_header_size(const void *first_16_bytes);
mote_rdx *mote_rdx_parse(mote_context *context, const void *bytes, size_t size, mote_error *error);
mote_table *mote_rdx_decode_chunk(const mote_rdx *rdx, uint32_t index, const void *bytes,
                                  size_t size, mote_error *error);

MOTE_END_C

#endif
