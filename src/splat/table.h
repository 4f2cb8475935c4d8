/* The inside of a table. */
#ifndef MOTE_SPLAT_TABLE_H
#define MOTE_SPLAT_TABLE_H

#include "base/json.h"

#include <mote/table.h>

#include <stdatomic.h>

/* The elements of one channel, which any number of tables may hold. */
typedef struct mote_elements {
    atomic_int references;
    uint32_t capacity;
    uint64_t padding; /* keeps the allocator's alignment */
    uint8_t bytes[];
} mote_elements;

/* With one reference, and bytes that are not set. */
mote_elements *mote_elements_create(mote_context *context, uint32_t capacity, size_t element_size,
                                    mote_error *error);
void mote_elements_release(mote_context *context, mote_elements *rows);

/* A bundle as one table holds it: one block, with the channels and the texts behind. */
typedef struct mote_held_bundle {
    mote_bundle bundle;
    mote_elements *rows[];
} mote_held_bundle;

struct mote_table {
    mote_context *context;
    uint32_t count;
    int bundle_count;
    char *meta; /* NULL for an empty object */
    mote_held_bundle *held[MOTE_MAX_BUNDLES];
};

/* As in "float32". */
const char *mote_scalar_name(mote_scalar scalar);

/* Sets the scalar and the components from a format such as "uint8" or "float32x3". Leaves the
 * channel alone if there is no such format. */
bool mote_channel_parse_format(const char *format, mote_channel *channel);

/* These give -1 if there is none. */
int mote_table_place(const mote_table *table, const char *bundle);
int mote_bundle_find_channel(const mote_bundle *bundle, const char *name);

/* In all its bundles. */
uint32_t mote_table_channels(const mote_table *table);

/* Fails if the bundle is not there. */
const mote_bundle *mote_table_need(const mote_table *table, const char *name, mote_error *error);

bool mote_check_range(uint32_t first, uint32_t count, uint32_t size, mote_error *error);

/* For a table's own bundle. Write to the elements only after mote_table_own. */
static inline void *mote_bundle_elements(const mote_bundle *bundle, int channel) {
    return ((const mote_held_bundle *)bundle)->rows[channel]->bytes;
}

/* Gives the table its own copy of each shared channel of a bundle, which must be there. */
bool mote_table_own(mote_table *table, const char *bundle, mote_error *error);

/* Gives every channel room for exactly so many rows, which must not be less than the count. */
bool mote_table_set_capacity(mote_table *table, uint32_t capacity, mote_error *error);

/* Adds rows for the caller to fill. Afterwards the table shares nothing. */
bool mote_table_extend(mote_table *table, uint32_t extra, mote_error *error);

/* Keeps the rows whose flag is set, in order. */
bool mote_table_keep(mote_table *table, const bool *keep, mote_error *error);

/* Moves the bundle that was added last to a place in the order. */
void mote_table_move_last(mote_table *table, int place);

/* Checks a description, and copies it into a block whose `rows` are NULL. */
mote_held_bundle *mote_held_bundle_create(mote_context *context, const mote_bundle *bundle,
                                          mote_error *error);

/* For the end of a function that makes a table. */
static inline mote_table *mote_table_unless_failed(mote_table *table, bool succeeded) {
    if (succeeded) return table;
    mote_table_destroy(table);
    return NULL;
}

static inline mote_json *mote_parse_meta(mote_context *context, const char *meta,
                                         mote_error *error) {
    return mote_json_parse(context, (mote_span){(const uint8_t *)meta, strlen(meta)}, error);
}

/* A copy of a value's text. */
char *mote_copy_json_source(mote_context *context, const mote_json *value, mote_error *error);

/* A copy of a JSON object's text, without the space around it. */
char *mote_copy_json_object(mote_context *context, const char *json, mote_error *error);

#endif
