/* The rows of tables: shared until written to, grown, and copied. */
#include "base/error.h"
#include "base/memory.h"
#include "splat/table.h"

#include <string.h>

static uint64_t block_size(uint32_t capacity, size_t element_size) {
    return sizeof(mote_elements) + (uint64_t)capacity * element_size;
}

mote_elements *mote_elements_create(mote_context *context, uint32_t capacity, size_t element_size,
                                    mote_error *error) {
    mote_elements *rows = mote_alloc(context, block_size(capacity, element_size), 1, error);
    if (!rows) return NULL;
    atomic_init(&rows->references, 1);
    rows->capacity = capacity;
    return rows;
}

void mote_elements_release(mote_context *context, mote_elements *rows) {
    if (rows && atomic_fetch_sub(&rows->references, 1) == 1) mote_free(context, rows);
}

static bool is_shared(mote_elements *rows) {
    return atomic_load(&rows->references) > 1;
}

/* Leaves the channel with this table alone, and with room for exactly `capacity` rows. */
static bool refit(const mote_table *table, mote_held_bundle *held, int channel, uint32_t capacity,
                  mote_error *error) {
    const size_t size = mote_channel_size(&held->bundle.channels[channel]);
    mote_elements *old = held->rows[channel], *rows = old;
    if (is_shared(old)) {
        rows = mote_elements_create(table->context, capacity, size, error);
        if (!rows) return false;
        memcpy(rows->bytes, old->bytes, table->count * size);
        mote_elements_release(table->context, old);
    } else if (old->capacity != capacity) {
        rows = mote_resize(table->context, old, block_size(capacity, size), 1, error);
        if (!rows) return false;
        rows->capacity = capacity;
    }
    held->rows[channel] = rows;
    return true;
}

static bool make_room(const mote_table *table, mote_held_bundle *held, int channel, uint32_t count,
                      mote_error *error) {
    mote_elements *rows = held->rows[channel];
    if (count <= rows->capacity && !is_shared(rows)) return true;
    const uint32_t ample = count > table->count ? table->count + table->count / 2 : 0;
    return refit(table, held, channel, MOTE_MAX(count, ample), error);
}

static bool make_room_everywhere(mote_table *table, uint32_t count, mote_error *error) {
    for (int b = 0; b < table->bundle_count; b++) {
        for (int c = 0; c < table->held[b]->bundle.channel_count; c++) {
            if (!make_room(table, table->held[b], c, count, error)) return false;
        }
    }
    return true;
}

void *mote_table_write(mote_table *table, const char *bundle, const char *channel,
                       mote_error *error) {
    if (!mote_table_need(table, bundle, error)) return NULL;
    mote_held_bundle *held = table->held[mote_table_place(table, bundle)];
    const int index = mote_bundle_find_channel(&held->bundle, channel);
    if (index < 0) {
        mote_error_set(error, MOTE_INVALID_ARGUMENT, "bundle \"%s\" has no channel \"%s\"", bundle,
                       channel);
        return NULL;
    }
    return make_room(table, held, index, table->count, error) ? held->rows[index]->bytes : NULL;
}

bool mote_table_own(mote_table *table, const char *bundle, mote_error *error) {
    mote_held_bundle *held = table->held[mote_table_place(table, bundle)];
    for (int c = 0; c < held->bundle.channel_count; c++) {
        if (!make_room(table, held, c, table->count, error)) return false;
    }
    return true;
}

bool mote_table_set_capacity(mote_table *table, uint32_t capacity, mote_error *error) {
    for (int b = 0; b < table->bundle_count; b++) {
        for (int c = 0; c < table->held[b]->bundle.channel_count; c++) {
            if (!refit(table, table->held[b], c, capacity, error)) return false;
        }
    }
    return true;
}

bool mote_table_extend(mote_table *table, uint32_t extra, mote_error *error) {
    if (extra > MOTE_MAX_ROWS - table->count) {
        return MOTE_FAIL(error, MOTE_LIMIT, "a table holds at most %u rows", MOTE_MAX_ROWS);
    }
    if (!make_room_everywhere(table, table->count + extra, error)) return false;
    table->count += extra;
    return true;
}

bool mote_table_resize(mote_table *table, uint32_t count, mote_error *error) {
    const uint32_t kept = table->count;
    if (count <= kept) {
        table->count = count;
        return true;
    }
    if (!mote_table_extend(table, count - kept, error)) return false;
    for (int b = 0; b < table->bundle_count; b++) {
        const mote_held_bundle *held = table->held[b];
        for (int c = 0; c < held->bundle.channel_count; c++) {
            const size_t size = mote_channel_size(&held->bundle.channels[c]);
            memset(held->rows[c]->bytes + kept * size, 0, (count - kept) * size);
        }
    }
    return true;
}

static bool have_same_channels(const mote_bundle *a, const mote_bundle *b) {
    bool same = a->channel_count == b->channel_count;
    for (int c = 0; same && c < a->channel_count; c++) {
        const mote_channel *left = &a->channels[c], *right = &b->channels[c];
        same = strcmp(left->name, right->name) == 0 && left->scalar == right->scalar &&
               left->components == right->components;
    }
    return same;
}

static bool check_source(const mote_table *to, const mote_table *from, mote_error *error) {
    for (int b = 0; b < to->bundle_count; b++) {
        const mote_bundle *bundle = &to->held[b]->bundle;
        const mote_bundle *source = mote_table_need(from, bundle->name, error);
        if (!source) return false;
        if (have_same_channels(bundle, source)) continue;
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT,
                         "the two bundles \"%s\" have different channels", bundle->name);
    }
    return true;
}

bool mote_check_range(uint32_t first, uint32_t count, uint32_t size, mote_error *error) {
    if (first <= size && count <= size - first) return true;
    return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "%u rows from row %u do not lie within %u",
                     count, first, size);
}

static void move_rows(mote_table *to, uint32_t to_first, const mote_table *from,
                      uint32_t from_first, uint32_t count) {
    for (int b = 0; b < to->bundle_count; b++) {
        const mote_held_bundle *held = to->held[b];
        const mote_held_bundle *source =
            from->held[to == from ? b : mote_table_place(from, held->bundle.name)];
        for (int c = 0; c < held->bundle.channel_count; c++) {
            const size_t size = mote_channel_size(&held->bundle.channels[c]);
            memmove(held->rows[c]->bytes + to_first * size,
                    source->rows[c]->bytes + from_first * size, count * size);
        }
    }
}

bool mote_table_copy_rows(mote_table *to, uint32_t to_first, const mote_table *from,
                          uint32_t from_first, uint32_t count, mote_error *error) {
    if (!mote_check_range(to_first, count, to->count, error) ||
        !mote_check_range(from_first, count, from->count, error) ||
        !check_source(to, from, error) || !make_room_everywhere(to, to->count, error)) {
        return false;
    }
    move_rows(to, to_first, from, from_first, count);
    return true;
}

bool mote_table_append(mote_table *to, const mote_table *from, mote_error *error) {
    const uint32_t first = to->count, count = from->count;
    if (!check_source(to, from, error) || !mote_table_extend(to, count, error)) return false;
    move_rows(to, first, from, 0, count);
    return true;
}

bool mote_table_keep(mote_table *table, const bool *keep, mote_error *error) {
    if (!make_room_everywhere(table, table->count, error)) return false;
    uint32_t kept = 0;
    for (uint32_t first = 0, end = 0; first < table->count; first = ++end) {
        while (end < table->count && keep[end]) {
            end++;
        }
        if (first != kept && end > first) move_rows(table, kept, table, first, end - first);
        kept += end - first;
    }
    table->count = kept;
    return true;
}
