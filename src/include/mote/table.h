/* Tables: rows of typed columns. A column is a channel, and channels come in named bundles.
 *
 *     const mote_channel wind = {"wind", MOTE_FLOAT32, 3};
 *     const mote_bundle weather = {.name = "weather", .channels = &wind, .channel_count = 1};
 *     mote_table *table = mote_table_create(context, 1000, &error);
 *     mote_table_add(table, &weather, &error);
 *     float *xyz = mote_table_write(table, "weather", "wind", &error);
 *
 * Tables behave as values. Their rows are counted by reference, so to copy a table or share a
 * bundle moves no rows; a channel is duplicated only when one of its holders writes to it or grows.
 *
 * Any number of threads may read a table, or one may change it. Tables that share rows may be on
 * different threads, so a worker is handed data without a copy: give it the table, or a copy of
 * the table to go on using your own, and swap its result in.
 *
 * Tables that meet in a call must have one context. A call that fails leaves the contents alone. */
#ifndef MOTE_TABLE_H
#define MOTE_TABLE_H

#include <mote/context.h>

MOTE_BEGIN_C

#define MOTE_MAX_ROWS 0x7FFFFFFFu
#define MOTE_MAX_BUNDLES 64
#define MOTE_MAX_BUNDLE_CHANNELS 256
#define MOTE_MAX_COMPONENTS 16

typedef struct mote_table mote_table;

typedef enum mote_scalar {
    MOTE_UINT8,
    MOTE_SINT8,
    MOTE_UNORM8, /* 0 to 255 stands for 0 to 1 */
    MOTE_SNORM8, /* -127 to 127 stands for -1 to 1 */
    MOTE_UINT16,
    MOTE_SINT16,
    MOTE_FLOAT16,
    MOTE_UINT32,
    MOTE_SINT32,
    MOTE_FLOAT32,
} mote_scalar;

/* Each row has one element in a channel: `components` scalars, with no padding. */
typedef struct mote_channel {
    const char *name;
    mote_scalar scalar;
    int components;
} mote_channel;

/* The bytes of one element. */
size_t mote_channel_size(const mote_channel *channel);

typedef struct mote_bundle {
    const char *name;
    const mote_channel *channels;
    int channel_count;
    const char *meta; /* a JSON object, which the table only carries; default: "{}" */
    int packing;      /* how many elements a GPU should put in a texel: 1 (the default), 2 or 4 */
    bool transient;   /* left out of files */
} mote_bundle;

/* `count` rows, and no bundles yet. */
mote_table *mote_table_create(mote_context *context, uint32_t count, mote_error *error);
mote_table *mote_table_copy(const mote_table *table, mote_error *error);

/* Ignores NULL. */
void mote_table_destroy(mote_table *table);

/* Exchanges all that the two hold. */
void mote_table_swap(mote_table *a, mote_table *b);

uint32_t mote_table_count(const mote_table *table);

/* New rows are zeros. Growing a row at a time takes linear time in all. */
bool mote_table_resize(mote_table *table, uint32_t count, mote_error *error);

/* A JSON object about the whole table; at first "{}". The text is copied. */
const char *mote_table_meta(const mote_table *table);
bool mote_table_set_meta(mote_table *table, const char *json, mote_error *error);

/* Adds a bundle of zeros. Its description is copied, and its name must be new. */
bool mote_table_add(mote_table *table, const mote_bundle *bundle, mote_error *error);

/* Adds a bundle of another table that has as many rows. */
bool mote_table_share(mote_table *table, const mote_table *from, const char *bundle,
                      mote_error *error);

/* Ignores a name that is not there. */
void mote_table_remove(mote_table *table, const char *bundle);

/* By name, or in the order of adding; NULL if there is none. Valid until the bundle is removed. */
const mote_bundle *mote_table_bundle(const mote_table *table, const char *name);
const mote_bundle *mote_table_bundle_at(const mote_table *table, int index);

/* A channel's elements, or NULL if there is no such channel. Valid until the table changes. */
const void *mote_table_read(const mote_table *table, const char *bundle, const char *channel);

/* The same, for this table alone to write to. Valid until it is resized, copied or shared from. */
void *mote_table_write(mote_table *table, const char *bundle, const char *channel,
                       mote_error *error);

/* Fills rows of every bundle of `to` from the bundle of that name in `from`, which must have the
 * same channels. The two may be one table, and the ranges may overlap. */
bool mote_table_copy_rows(mote_table *to, uint32_t to_first, const mote_table *from,
                          uint32_t from_first, uint32_t count, mote_error *error);

/* Grows `to` by all the rows of `from`, under the same rule. */
bool mote_table_append(mote_table *to, const mote_table *from, mote_error *error);

MOTE_END_C

#endif
