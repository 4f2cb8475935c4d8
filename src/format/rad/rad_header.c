#include "format/rad/rad_header.h"

#include "base/error.h"
#include "base/memory.h"

#include <mote/cloud.h>

#define CORRUPT(...) MOTE_FAIL(error, MOTE_CORRUPT, __VA_ARGS__)

static uint32_t json_bytes(const uint8_t *prefix) {
    return mote_load_u32(prefix + 4);
}

bool mote_rad_json_extent(const uint8_t *prefix, size_t *size, mote_error *error) {
    if (json_bytes(prefix) > RAD_MAX_JSON_BYTES) {
        return MOTE_FAIL(error, MOTE_LIMIT, "a RAD header is over %d MiB",
                         RAD_MAX_JSON_BYTES >> 20);
    }
    *size = RAD_PREFIX_BYTES + (size_t)rad_padded(json_bytes(prefix));
    return true;
}

static bool check_version(const mote_json *json, mote_error *error) {
    uint64_t version;
    return mote_json_need_whole(json, "version", UINT32_MAX, &version, error) &&
           (version == RAD_VERSION ||
            MOTE_FAIL(error, MOTE_UNSUPPORTED, "RAD version %u is not 1", (uint32_t)version));
}

mote_json *mote_rad_json_parse(mote_context *context, const uint8_t *prefix, mote_error *error) {
    const mote_span text = {prefix + RAD_PREFIX_BYTES, json_bytes(prefix)};
    mote_json *json = mote_json_parse(context, text, error);
    if (json && check_version(json, error)) return json;
    mote_free(context, json);
    return NULL;
}

const char *mote_rad_key(const mote_json *object, const char *camel_case, const char *snake_case) {
    return mote_json_get(object, camel_case) ? camel_case : snake_case;
}

/* Where the entries so far end, in splats and in the bytes after the header. */
typedef struct cursor {
    uint64_t splat, byte;
} cursor;

static bool parse_entry(const mote_json *json, uint64_t usual_count, cursor *end, rad_entry *entry,
                        mote_error *error) {
    uint64_t base = end->splat, count = usual_count;
    *entry = (rad_entry){.file_name = mote_json_string(mote_json_get(json, "filename"))};
    if (!mote_json_need_whole(json, "offset", UINT64_MAX, &entry->offset, error) ||
        !mote_json_need_whole(json, "bytes", UINT64_MAX, &entry->size, error) ||
        !mote_json_allow_whole(json, "base", MOTE_MAX_SPLATS, &base, error) ||
        !mote_json_allow_whole(json, "count", MOTE_MAX_SPLATS, &count, error)) {
        return false;
    }
    if (base != end->splat) return CORRUPT("the RAD chunks are not listed in order");
    if (entry->size == 0) return CORRUPT("a RAD chunk has no bytes");
    entry->base = (uint32_t)base;
    entry->count = (uint32_t)count;
    end->splat += count;
    if (entry->file_name) return true;
    if (entry->offset < end->byte) return CORRUPT("two RAD chunks overlap or are out of order");
    end->byte = entry->offset + entry->size;
    return true;
}

static bool parse_entries(mote_context *context, size_t header_bytes, rad_header *header,
                          mote_error *error) {
    const mote_json *list = mote_json_get(header->json, "chunks");
    uint64_t chunk_size = header->count;
    if (!mote_json_allow_whole(header->json, "chunkSize", UINT32_MAX, &chunk_size, error))
        return false;
    header->chunk_count = mote_json_length(list);
    header->chunks = mote_alloc(context, header->chunk_count, sizeof(rad_entry), error);
    if (!header->chunks) return false;
    cursor end = {0};
    for (uint32_t i = 0; i < header->chunk_count && end.splat <= header->count; i++) {
        rad_entry *entry = &header->chunks[i];
        const uint64_t usual_count = MOTE_MIN(chunk_size, header->count - end.splat);
        if (!parse_entry(mote_json_at(list, i), usual_count, &end, entry, error)) return false;
        if (!entry->file_name) entry->offset += header_bytes;
    }
    if (end.splat != header->count) {
        return CORRUPT("the RAD chunks do not add up to %u splats", header->count);
    }
    uint64_t all_bytes = end.byte;
    mote_json_whole(mote_json_get(header->json, "allChunkBytes"), UINT64_MAX, &all_bytes);
    return all_bytes >= end.byte || CORRUPT("the RAD chunks reach beyond allChunkBytes");
}

bool mote_rad_header_parse(mote_context *context, const uint8_t *start, rad_header *header,
                           mote_error *error) {
    size_t size;
    *header = (rad_header){0};
    if (!mote_rad_json_extent(start, &size, error)) return false;
    const mote_json *json = header->json = mote_rad_json_parse(context, start, error);
    uint64_t count, degree = 0, palette_size = 0;
    if (!json || !mote_json_need_whole(json, "count", UINT64_MAX, &count, error) ||
        !mote_json_allow_whole(json, mote_rad_key(json, "maxSh", "max_sh"), RAD_MAX_SH_DEGREE,
                               &degree, error) ||
        !mote_json_allow_whole(json, mote_rad_key(json, "shCodeCount", "sh_code_count"),
                               RAD_MAX_PALETTE_SIZE, &palette_size, error)) {
        return false;
    }
    const char *type = mote_json_string(mote_json_get(json, "type"));
    if (type && strcmp(type, "gsplat") != 0) {
        return MOTE_FAIL(error, MOTE_UNSUPPORTED, "the RAD holds \"%s\", not splats", type);
    }
    if (count > MOTE_MAX_SPLATS) {
        return MOTE_FAIL(error, MOTE_LIMIT, "the header promises over %u splats", MOTE_MAX_SPLATS);
    }
    header->count = (uint32_t)count;
    header->palette_size = (uint32_t)palette_size;
    header->sh_degree = (int)degree;
    header->has_tree =
        mote_json_is_true(mote_json_get(json, mote_rad_key(json, "lodTree", "lod_tree")));
    return parse_entries(context, size, header, error);
}

void mote_rad_header_release(mote_context *context, rad_header *header) {
    mote_free(context, header->chunks);
    mote_free(context, header->json);
}
