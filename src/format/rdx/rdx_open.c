/* RDX files as tables: by ranges through a fetch, from the disk, and from memory. */
#include "base/error.h"
#include "format/file.h"
#include "format/rdx/rdx.h"

enum { FIRST_REQUEST_BYTES = 64 << 10 };

static mote_load_desc source_of(const char *name, mote_fetch *fetch, void *user) {
    return (mote_load_desc){.name = name,
                            .fetch = fetch ? fetch : mote_fetch_from_disk,
                            .user = fetch ? user : (void *)name};
}

static bool fetch_range(mote_context *context, const mote_load_desc *source, uint64_t offset,
                        uint64_t size, mote_buffer *into, mote_error *error) {
    char path[MOTE_MAX_PATH];
    return mote_rdx_own_path(source->name, path, error) &&
           mote_fetch_namesake(context, source, (mote_request){path, offset, size}, into, error);
}

/* Reaches a byte beyond the header, since only its absence marks a chunk set. */
static bool fetch_header(mote_context *context, const mote_load_desc *source, mote_buffer *start,
                         mote_error *error) {
    if (!fetch_range(context, source, 0, FIRST_REQUEST_BYTES, start, error)) return false;
    if (start->size < FIRST_REQUEST_BYTES) return true;
    if (!mote_rdx_check_start(start->bytes, error)) return false;
    const uint64_t needed = mote_rdx_header_size(start->bytes) + 1;
    return needed <= start->size ||
           fetch_range(context, source, start->size, needed - start->size, start, error);
}

mote_rdx *mote_rdx_open(mote_context *context, const char *name, mote_fetch *fetch, void *user,
                        mote_error *error) {
    const mote_load_desc source = source_of(name, fetch, user);
    mote_buffer start = {0};
    mote_rdx *rdx = NULL;
    if (fetch_header(context, &source, &start, error)) {
        rdx = mote_rdx_parse(context, start.bytes, start.size, error);
        if (!rdx) mote_error_blame(error, name);
    }
    if (rdx) {
        rdx->is_set = start.size == rdx->offsets[0];
        rdx->fetch = fetch;
        rdx->user = user;
        rdx->name = mote_copy_text(context, name, error);
    }
    mote_buffer_free(context, &start);
    if (rdx && rdx->name) return rdx;
    mote_rdx_close(rdx);
    return NULL;
}

mote_table *mote_rdx_read_chunk(const mote_rdx *rdx, uint32_t index, mote_error *error) {
    if (!rdx->name) {
        mote_error_set(error, MOTE_INVALID_ARGUMENT, "a parsed header has no file to read from");
        return NULL;
    }
    if (!mote_rdx_check_index(rdx, index, error)) return NULL;
    const mote_load_desc source = source_of(rdx->name, rdx->fetch, rdx->user);
    const mote_rdx_chunk place = mote_rdx_locate(rdx, index);
    mote_buffer chunk = {0};
    mote_table *table = NULL;
    if (rdx->is_set ? mote_rdx_fetch_from_set(rdx, &source, index, &chunk, error)
                    : fetch_range(rdx->context, &source, place.offset, place.size, &chunk, error)) {
        table = mote_rdx_decode_chunk(rdx, index, chunk.bytes, chunk.size, error);
        if (!table) mote_error_blame(error, rdx->name);
    }
    mote_buffer_free(rdx->context, &chunk);
    return table;
}

/* `file` is all of a whole file, or NULL to fetch the chunks. */
static mote_table *read_all(const mote_rdx *rdx, const uint8_t *file, mote_error *error) {
    mote_table *table = mote_table_copy(rdx->shape, error);
    bool whole = table;
    for (uint32_t i = 0; whole && i < rdx->info.chunk_count; i++) {
        const mote_rdx_chunk at = mote_rdx_locate(rdx, i);
        mote_table *rows =
            file ? mote_rdx_decode_chunk(rdx, i, file + at.offset, (size_t)at.size, error)
                 : mote_rdx_read_chunk(rdx, i, error);
        whole = rows && mote_table_append(table, rows, error);
        mote_table_destroy(rows);
    }
    return mote_table_unless_failed(table,
                                    whole && mote_table_set_capacity(table, table->count, error));
}

mote_table *mote_rdx_read(mote_context *context, const char *name, mote_fetch *fetch, void *user,
                          mote_error *error) {
    mote_rdx *rdx = mote_rdx_open(context, name, fetch, user, error);
    mote_table *table = rdx ? read_all(rdx, NULL, error) : NULL;
    mote_rdx_close(rdx);
    return table;
}

mote_table *mote_rdx_read_memory(mote_context *context, const void *bytes, size_t size,
                                 mote_error *error) {
    mote_rdx *rdx = mote_rdx_parse(context, bytes, size, error);
    const bool is_whole = rdx && mote_rdx_check_size(rdx, size, error);
    mote_table *table = is_whole ? read_all(rdx, bytes, error) : NULL;
    mote_rdx_close(rdx);
    return table;
}
