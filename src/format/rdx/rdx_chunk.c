/* One chunk of an RDX file into a table. Its channels are inflated in parallel. */
#include "base/decompress.h"
#include "base/error.h"
#include "base/jobs.h"
#include "format/rdx/rdx.h"

#include <stdio.h>

enum { MAX_CHUNK_JSON_BYTES = 1 << 20, MAX_DEFLATE_RATIO = 1032 };

typedef struct payload {
    mote_span stored;
    mote_table *table; /* NULL if the channel is not wanted */
    const mote_bundle *bundle;
    int channel;
    mote_error failure;
} payload;

static bool take_padded(mote_span *rest, uint64_t size, mote_span *part, mote_error *error) {
    if (mote_rdx_padded(size) > rest->size) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "a part reaches beyond the chunk's end");
    }
    *part = (mote_span){mote_span_take(rest, (size_t)mote_rdx_padded(size)), (size_t)size};
    return true;
}

static bool check_rows(mote_context *context, mote_span text, mote_rdx_chunk place,
                       mote_error *error) {
    if (text.size > MAX_CHUNK_JSON_BYTES) {
        return MOTE_FAIL(error, MOTE_LIMIT, "its JSON is over %d MiB", MAX_CHUNK_JSON_BYTES >> 20);
    }
    mote_json *root = mote_json_parse(context, text, error);
    uint64_t first = 0, count = 0;
    const bool read = root && mote_json_need_whole(root, "start", UINT32_MAX, &first, error) &&
                      mote_json_need_whole(root, "count", UINT32_MAX, &count, error);
    mote_free(context, root);
    if (!read || (first == place.first && count == place.count)) return read;
    return MOTE_FAIL(error, MOTE_CORRUPT, "it holds %u rows from row %u, not %u from row %u",
                     (unsigned)count, (unsigned)first, place.count, place.first);
}

/* Leaves `rest` at the first payload. */
static bool read_frame(const mote_rdx *rdx, mote_rdx_chunk place, mote_span *rest, mote_span *sizes,
                       mote_error *error) {
    if (rest->size < place.size) {
        return MOTE_FAIL(error, MOTE_TRUNCATED, "truncated: it has %zu of its %zu bytes",
                         rest->size, (size_t)place.size);
    }
    if (rest->size > place.size) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "it is longer than the header says");
    }
    const uint8_t *words = mote_span_take(rest, MOTE_RDX_ALIGNMENT);
    if (memcmp(words, "RDXC", 4) != 0) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "it does not begin as a chunk does");
    }
    const uint32_t count = mote_load_u32(words + 8), channels = mote_table_channels(rdx->shape);
    if (count != channels) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "it has %u payloads for %u channels", count,
                         channels);
    }
    mote_span text;
    return take_padded(rest, mote_load_u32(words + 4), &text, error) &&
           check_rows(rdx->context, text, place, error) &&
           take_padded(rest, 4 * (uint64_t)count, sizes, error);
}

static bool find_payloads(const mote_table *shape, uint32_t rows, mote_span sizes, mote_span rest,
                          mote_table *table, payload *next, mote_error *error) {
    for (int b = 0; b < shape->bundle_count; b++) {
        const mote_bundle *bundle = mote_table_bundle_at(shape, b);
        for (int c = 0; c < bundle->channel_count; c++, next++) {
            const uint64_t size = mote_load_u32(mote_span_take(&sizes, 4));
            if (!take_padded(&rest, size, &next->stored, error)) return false;
            if (size * MAX_DEFLATE_RATIO <
                (uint64_t)rows * mote_channel_size(bundle->channels + c)) {
                return MOTE_FAIL(error, MOTE_CORRUPT, "channel \"%s\" is too short for %u rows",
                                 bundle->channels[c].name, rows);
            }
            next->bundle = mote_table_bundle(table, bundle->name);
            next->table = next->bundle ? table : NULL;
            next->channel = c;
        }
    }
    return rest.size == 0 || MOTE_FAIL(error, MOTE_CORRUPT, "bytes follow its last payload");
}

static inline void interleave(const uint8_t *restrict planes, size_t count, size_t size,
                              uint8_t *restrict elements) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < size; j++) {
            elements[i * size + j] = planes[j * count + i];
        }
    }
}

static void inflate_payload(void *user, uint32_t index) {
    payload *self = (payload *)user + index;
    if (!self->table) return;
    const size_t count = self->table->count;
    const size_t size = mote_channel_size(&self->bundle->channels[self->channel]);
    mote_buffer planes = {0};
    if (mote_decompress_exactly(self->table->context, MOTE_GZIP, self->stored, count * size,
                                &planes, &self->failure)) {
        uint8_t *elements = mote_bundle_elements(self->bundle, self->channel);
        /* With the usual size as a constant, the compiler uses shuffles. */
        size == 16 ? interleave(planes.bytes, count, 16, elements)
                   : interleave(planes.bytes, count, size, elements);
    }
    mote_buffer_free(self->table->context, &planes);
}

static bool fill_table(const mote_rdx *rdx, mote_rdx_chunk place, mote_span chunk,
                       mote_table *table, mote_error *error) {
    mote_span sizes;
    if (!read_frame(rdx, place, &chunk, &sizes, error)) return false;
    const uint32_t count = mote_table_channels(rdx->shape);
    payload *payloads = mote_alloc_zeroed(rdx->context, count, sizeof *payloads, error);
    bool sound = payloads &&
                 find_payloads(rdx->shape, place.count, sizes, chunk, table, payloads, error) &&
                 mote_table_extend(table, place.count, error);
    if (sound) mote_parallel_for(rdx->context, count, inflate_payload, payloads);
    for (uint32_t i = 0; sound && i < count; i++) {
        sound = payloads[i].failure.status == MOTE_OK;
        if (!sound && error) *error = payloads[i].failure;
    }
    mote_free(rdx->context, payloads);
    return sound;
}

mote_table *mote_rdx_decode_bundles(const mote_rdx *rdx, uint32_t index, mote_span chunk,
                                    const mote_table *wanted, mote_error *error) {
    if (!mote_rdx_check_index(rdx, index, error)) return NULL;
    mote_table *table = mote_table_copy(wanted, error);
    if (table && fill_table(rdx, mote_rdx_locate(rdx, index), chunk, table, error)) return table;
    char name[32];
    snprintf(name, sizeof name, "chunk %u", index);
    mote_error_blame(error, name);
    mote_table_destroy(table);
    return NULL;
}

mote_table *mote_rdx_decode_chunk(const mote_rdx *rdx, uint32_t index, const void *bytes,
                                  size_t size, mote_error *error) {
    return mote_rdx_decode_bundles(rdx, index, (mote_span){bytes, size}, rdx->shape, error);
}

bool mote_rdx_check_index(const mote_rdx *rdx, uint32_t index, mote_error *error) {
    return index < rdx->info.chunk_count ||
           MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "there is no chunk %u among %u", index,
                     rdx->info.chunk_count);
}
