/* Gathers splats for one RAD chunk, and packs them into its bytes. */
#ifndef MOTE_FORMAT_RAD_PACK_H
#define MOTE_FORMAT_RAD_PACK_H

#include "base/builder.h"
#include "format/rad/rad.h"
#include "splat/batch.h"

enum { RAD_CHUNK_SPLATS = 1 << 16 }; /* Spark's streaming assumes it */

typedef struct rad_draft {
    uint32_t base, count, capacity;
    int sh_degree;
    bool has_tree;
    /* Each has `capacity` cells. Columns are a batch's, but with base colours and stored opacity.
     */
    float *columns;
    uint32_t *child_count, *child_start;
    uint8_t *detail;
} rad_draft;

static inline float *rad_draft_column(const rad_draft *draft, int column) {
    return draft->columns + (size_t)column * draft->capacity;
}

typedef struct rad_quantised {
    rad_encoding encoding;
    float min, max; /* equal if the encoding has no range */
    mote_buffer data;
} rad_quantised;

/* In rad_quantise.c. Takes Spark's usual encoding if its steps can span the chunk's values, so that
 * nothing is clipped, and half floats otherwise. */
bool mote_rad_quantise(mote_context *context, const rad_draft *draft, rad_property property,
                       rad_quantised *result, mote_error *error);

/* The members that the JSON of a file and of its chunks share, each with a comma behind it. */
void mote_rad_put_parts(mote_builder *json, int sh_degree, bool has_tree);

/* Appends the magic, the length, the JSON and its padding, and frees the JSON. */
void mote_rad_put_json(mote_builder *out, const char *magic, mote_builder *json);

/* Builds the whole chunk. Any thread may call it. A failure is left in the builder.
 * Returns how many of its bytes come before the SH. */
size_t mote_rad_pack(const rad_draft *draft, mote_builder *out);

#endif
