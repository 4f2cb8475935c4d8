/* The header of an RDX file: the shape of its table, and where its chunks lie. */
#include "base/error.h"
#include "format/rdx/rdx.h"

#include <inttypes.h>

uint64_t mote_rdx_header_size(const void *first_16_bytes) {
    if (memcmp(first_16_bytes, "RDXH", 4) != 0) return 0;
    return MOTE_RDX_ALIGNMENT + mote_rdx_padded(mote_load_u32((const char *)first_16_bytes + 4));
}

bool mote_rdx_check_start(const uint8_t *bytes, mote_error *error) {
    const uint64_t size = mote_rdx_header_size(bytes);
    if (memcmp(bytes, "RDXC", 4) == 0) {
        return MOTE_FAIL(error, MOTE_UNKNOWN_FORMAT,
                         "this is one chunk of an RDX set; open the file without the number");
    }
    if (size == 0) return MOTE_FAIL(error, MOTE_UNKNOWN_FORMAT, "not an RDX file");
    if (size > MOTE_RDX_MAX_HEADER_BYTES) {
        return MOTE_FAIL(error, MOTE_LIMIT, "the header is over %d MiB",
                         MOTE_RDX_MAX_HEADER_BYTES >> 20);
    }
    return mote_load_u32(bytes + 8) == 0 ||
           MOTE_FAIL(error, MOTE_CORRUPT, "the header claims to have payloads");
}

static const mote_json *need_object(const mote_json *parent, const char *key, mote_error *error) {
    const mote_json *object = mote_json_get(parent, key);
    if (object && object->type == MOTE_JSON_OBJECT) return object;
    mote_error_set(error, MOTE_CORRUPT, "\"%s\" is missing or not an object", key);
    return NULL;
}

static char *copy_meta(mote_context *context, const mote_json *owner, mote_error *error) {
    const mote_json *meta = mote_json_get(owner, "meta");
    return meta ? mote_copy_json_source(context, meta, error)
                : mote_copy_text(context, "{}", error);
}

static bool add_bundle(mote_table *shape, const mote_json *entry, mote_error *error) {
    const mote_json *def = need_object(entry, "def", error);
    const mote_json *formats = def ? need_object(def, "channels", error) : NULL;
    uint64_t packing = 1;
    if (!formats || !mote_json_allow_whole(def, "packing", 4, &packing, error)) return false;
    if (formats->count > MOTE_MAX_BUNDLE_CHANNELS) {
        return MOTE_FAIL(error, MOTE_LIMIT, "a bundle has over %d channels",
                         MOTE_MAX_BUNDLE_CHANNELS);
    }
    mote_channel channels[MOTE_MAX_BUNDLE_CHANNELS];
    for (uint32_t i = 0; i < formats->count; i++) {
        const char *format = mote_json_string(&formats->items[i]);
        channels[i].name = formats->items[i].key;
        if (format && mote_channel_parse_format(format, &channels[i])) continue;
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "channel \"%s\" has an unknown format",
                         channels[i].name);
    }
    char *meta = copy_meta(shape->context, entry, error);
    const mote_bundle bundle = {entry->key, channels,     (int)formats->count,
                                meta,       (int)packing, false};
    const bool added = meta && mote_table_add(shape, &bundle, error);
    mote_free(shape->context, meta);
    return added;
}

static bool read_shape(mote_rdx *rdx, const mote_json *root, mote_error *error) {
    const mote_json *bundles = need_object(root, "bundles", error);
    if (!bundles) return false;
    rdx->info.shape = rdx->shape = mote_table_create(rdx->context, 0, error);
    char *meta = rdx->shape ? copy_meta(rdx->context, root, error) : NULL;
    bool sound = meta && mote_table_set_meta(rdx->shape, meta, error);
    mote_free(rdx->context, meta);
    for (uint32_t i = 0; sound && i < bundles->count; i++) {
        sound = add_bundle(rdx->shape, &bundles->items[i], error);
    }
    /* What a table would call its caller's mistake is here the file's. */
    if (!sound && error && error->status == MOTE_INVALID_ARGUMENT) error->status = MOTE_CORRUPT;
    return sound;
}

static bool check_chunk_rows(const mote_table *table, uint32_t rows, mote_error *error) {
    uint64_t size = 0;
    for (int b = 0; b < table->bundle_count; b++) {
        const mote_bundle *bundle = mote_table_bundle_at(table, b);
        for (int c = 0; c < bundle->channel_count; c++) {
            size += (uint64_t)rows * mote_channel_size(&bundle->channels[c]);
        }
    }
    return size <= MOTE_RDX_MAX_CHUNK_ROW_BYTES ||
           MOTE_FAIL(error, MOTE_LIMIT, "the %u rows of a chunk take over %d MiB", rows,
                     MOTE_RDX_MAX_CHUNK_ROW_BYTES >> 20);
}

static bool read_counts(mote_rdx *rdx, const mote_json *root, mote_error *error) {
    uint64_t count, rows = MOTE_RDX_DEFAULT_CHUNK_ROWS;
    if (!mote_json_need_whole(root, "count", UINT64_MAX, &count, error) ||
        !mote_json_allow_whole(root, "chunkSize", UINT64_MAX, &rows, error)) {
        return false;
    }
    if (count > MOTE_MAX_ROWS) {
        return MOTE_FAIL(error, MOTE_LIMIT, "the count is over %u rows", MOTE_MAX_ROWS);
    }
    if (rows == 0 || rows % MOTE_RDX_ROW_MULTIPLE != 0) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "\"chunkSize\" is not a positive multiple of %d",
                         MOTE_RDX_ROW_MULTIPLE);
    }
    rdx->info.count = (uint32_t)count;
    rdx->info.chunk_count = (uint32_t)((count + rows - 1) / rows);
    rdx->chunk_rows = (uint32_t)MOTE_MIN(rows, count);
    return check_chunk_rows(rdx->shape, rdx->chunk_rows, error);
}

static bool read_offsets(mote_rdx *rdx, const mote_json *sizes, uint64_t start, mote_error *error) {
    const uint32_t chunks = rdx->info.chunk_count;
    if (mote_json_length(sizes) != chunks) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "the header lists %u chunks, and its rows need %u",
                         mote_json_length(sizes), chunks);
    }
    rdx->offsets = mote_alloc(rdx->context, chunks + 1, sizeof *rdx->offsets, error);
    if (!rdx->offsets) return false;
    rdx->offsets[0] = start;
    for (uint32_t i = 0; i < chunks; i++) {
        uint64_t size = 0;
        mote_json_whole(mote_json_at(sizes, i), UINT64_MAX, &size);
        if (size > MOTE_RDX_MAX_CHUNK_BYTES) {
            return MOTE_FAIL(error, MOTE_LIMIT, "chunk %u is over %d MiB", i,
                             MOTE_RDX_MAX_CHUNK_BYTES >> 20);
        }
        if (size == 0 || size != mote_rdx_padded(size)) {
            return MOTE_FAIL(error, MOTE_CORRUPT,
                             "the size of chunk %u is not a positive multiple of 16", i);
        }
        rdx->offsets[i + 1] = rdx->offsets[i] + size;
    }
    return true;
}

static bool read_header(mote_rdx *rdx, const mote_json *root, uint64_t size, mote_error *error) {
    uint64_t version;
    if (!mote_json_need_whole(root, "version", UINT32_MAX, &version, error)) return false;
    if (version != 1) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "RDX version %u; Mote reads version 1",
                         (unsigned)version);
    }
    return read_shape(rdx, root, error) && read_counts(rdx, root, error) &&
           read_offsets(rdx, mote_json_get(root, "chunks"), size, error);
}

mote_rdx *mote_rdx_parse(mote_context *context, const void *bytes, size_t size, mote_error *error) {
    const uint8_t *start = bytes;
    if (size >= MOTE_RDX_ALIGNMENT && !mote_rdx_check_start(start, error)) return NULL;
    if (size < MOTE_RDX_ALIGNMENT || size < mote_rdx_header_size(start)) {
        mote_error_set(error, MOTE_TRUNCATED, "truncated: the header ends early");
        return NULL;
    }
    const mote_span text = {start + MOTE_RDX_ALIGNMENT, mote_load_u32(start + 4)};
    mote_json *root = mote_json_parse(context, text, error);
    mote_rdx *rdx = root ? MOTE_NEW(context, mote_rdx, error) : NULL;
    if (rdx) rdx->context = context;
    const bool sound = rdx && read_header(rdx, root, mote_rdx_header_size(start), error);
    mote_free(context, root);
    if (sound) return rdx;
    mote_rdx_close(rdx);
    return NULL;
}

void mote_rdx_close(mote_rdx *rdx) {
    if (!rdx) return;
    mote_table_destroy(rdx->shape);
    mote_free(rdx->context, rdx->offsets);
    mote_free(rdx->context, rdx->name);
    mote_free(rdx->context, rdx);
}

const mote_rdx_info *mote_rdx_get_info(const mote_rdx *rdx) {
    return &rdx->info;
}

mote_rdx_chunk mote_rdx_locate(const mote_rdx *rdx, uint32_t index) {
    if (index >= rdx->info.chunk_count) return (mote_rdx_chunk){0};
    const uint32_t first = index * rdx->chunk_rows;
    return (mote_rdx_chunk){.first = first,
                            .count = MOTE_MIN(rdx->chunk_rows, rdx->info.count - first),
                            .offset = rdx->offsets[index],
                            .size = rdx->offsets[index + 1] - rdx->offsets[index]};
}

bool mote_rdx_check_size(const mote_rdx *rdx, uint64_t size, mote_error *error) {
    const uint64_t expected = rdx->offsets[rdx->info.chunk_count];
    if (size > expected) return MOTE_FAIL(error, MOTE_CORRUPT, "bytes follow the last chunk");
    return size == expected ||
           MOTE_FAIL(error, MOTE_TRUNCATED,
                     "truncated: it has %" PRIu64 " of its %" PRIu64 " bytes", size, expected);
}
