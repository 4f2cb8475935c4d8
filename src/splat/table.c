/* Tables and the bundles that they hold. */
#include "splat/table.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

mote_table *mote_table_create(mote_context *context, uint32_t count, mote_error *error) {
    mote_table *table = MOTE_NEW(context, mote_table, error);
    if (!table) return NULL;
    table->context = context;
    return mote_table_unless_failed(table, mote_table_resize(table, count, error));
}

mote_table *mote_table_copy(const mote_table *table, mote_error *error) {
    mote_table *copy = mote_table_create(table->context, table->count, error);
    bool whole = copy;
    if (whole && table->meta) {
        copy->meta = mote_copy_text(table->context, table->meta, error);
        whole = copy->meta;
    }
    for (int i = 0; whole && i < table->bundle_count; i++) {
        whole = mote_table_share(copy, table, table->held[i]->bundle.name, error);
    }
    return mote_table_unless_failed(copy, whole);
}

static void remove_at(mote_table *table, int index) {
    mote_held_bundle *held = table->held[index];
    for (int i = 0; i < held->bundle.channel_count; i++) {
        mote_elements_release(table->context, held->rows[i]);
    }
    mote_free(table->context, held);
    for (table->bundle_count--; index < table->bundle_count; index++) {
        table->held[index] = table->held[index + 1];
    }
}

void mote_table_destroy(mote_table *table) {
    if (!table) return;
    while (table->bundle_count > 0) {
        remove_at(table, table->bundle_count - 1);
    }
    mote_free(table->context, table->meta);
    mote_free(table->context, table);
}

void mote_table_swap(mote_table *a, mote_table *b) {
    const mote_table former = *a;
    *a = *b;
    *b = former;
}

uint32_t mote_table_count(const mote_table *table) {
    return table->count;
}

uint32_t mote_table_channels(const mote_table *table) {
    int count = 0;
    for (int i = 0; i < table->bundle_count; i++) {
        count += table->held[i]->bundle.channel_count;
    }
    return (uint32_t)count;
}

const char *mote_table_meta(const mote_table *table) {
    return table->meta ? table->meta : "{}";
}

bool mote_table_set_meta(mote_table *table, const char *json, mote_error *error) {
    char *meta = mote_copy_json_object(table->context, json ? json : "{}", error);
    if (!meta) return false;
    mote_free(table->context, table->meta);
    table->meta = meta;
    return true;
}

int mote_table_place(const mote_table *table, const char *bundle) {
    for (int i = 0; bundle && i < table->bundle_count; i++) {
        if (strcmp(table->held[i]->bundle.name, bundle) == 0) return i;
    }
    return -1;
}

const mote_bundle *mote_table_bundle_at(const mote_table *table, int index) {
    return index >= 0 && index < table->bundle_count ? &table->held[index]->bundle : NULL;
}

const mote_bundle *mote_table_bundle(const mote_table *table, const char *name) {
    return mote_table_bundle_at(table, mote_table_place(table, name));
}

const mote_bundle *mote_table_need(const mote_table *table, const char *name, mote_error *error) {
    const mote_bundle *bundle = mote_table_bundle(table, name);
    if (bundle) return bundle;
    mote_error_set(error, MOTE_INVALID_ARGUMENT, "there is no bundle \"%s\"", name ? name : "");
    return NULL;
}

/* The caller gives each channel its rows. */
static mote_held_bundle *hold(mote_table *table, const mote_bundle *bundle, mote_error *error) {
    if (mote_table_bundle(table, bundle->name)) {
        mote_error_set(error, MOTE_INVALID_ARGUMENT, "there is already a bundle \"%s\"",
                       bundle->name);
        return NULL;
    }
    if (table->bundle_count == MOTE_MAX_BUNDLES) {
        mote_error_set(error, MOTE_LIMIT, "a table holds at most %d bundles", MOTE_MAX_BUNDLES);
        return NULL;
    }
    mote_held_bundle *held = mote_held_bundle_create(table->context, bundle, error);
    if (held) table->held[table->bundle_count++] = held;
    return held;
}

bool mote_table_add(mote_table *table, const mote_bundle *bundle, mote_error *error) {
    mote_held_bundle *held = hold(table, bundle, error);
    for (int i = 0; held && i < bundle->channel_count; i++) {
        const size_t size = mote_channel_size(&bundle->channels[i]);
        held->rows[i] = mote_elements_create(table->context, table->count, size, error);
        if (!held->rows[i]) {
            remove_at(table, table->bundle_count - 1);
            return false;
        }
        memset(held->rows[i]->bytes, 0, table->count * size);
    }
    return held;
}

bool mote_table_share(mote_table *table, const mote_table *from, const char *bundle,
                      mote_error *error) {
    if (table->context != from->context || table->count != from->count) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT,
                         "tables that share a bundle need one context and as many rows");
    }
    const mote_bundle *source = mote_table_need(from, bundle, error);
    mote_held_bundle *held = source ? hold(table, source, error) : NULL;
    for (int i = 0; held && i < source->channel_count; i++) {
        held->rows[i] = ((const mote_held_bundle *)source)->rows[i];
        atomic_fetch_add(&held->rows[i]->references, 1);
    }
    return held;
}

void mote_table_remove(mote_table *table, const char *bundle) {
    const int place = mote_table_place(table, bundle);
    if (place >= 0) remove_at(table, place);
}

void mote_table_move_last(mote_table *table, int place) {
    for (int i = table->bundle_count - 1; i > place; i--) {
        mote_held_bundle *moved = table->held[i];
        table->held[i] = table->held[i - 1];
        table->held[i - 1] = moved;
    }
}

const void *mote_table_read(const mote_table *table, const char *bundle, const char *channel) {
    const mote_bundle *found = mote_table_bundle(table, bundle);
    const int index = found ? mote_bundle_find_channel(found, channel) : -1;
    return index < 0 ? NULL : mote_bundle_elements(found, index);
}
