/* The six columns of an SPZ file, whichever container they came in, as batches. */
#ifndef MOTE_FORMAT_SPZ_COLUMNS_H
#define MOTE_FORMAT_SPZ_COLUMNS_H

#include "base/memory.h"
#include "format/decoder.h"

enum { SPZ_POSITION, SPZ_ALPHA, SPZ_COLOR, SPZ_SCALE, SPZ_ROTATION, SPZ_SH, SPZ_COLUMNS };

typedef struct spz_columns {
    int version, fraction_bits;
    uint32_t count, emitted;
    size_t width[SPZ_COLUMNS]; /* bytes a splat */
    /* Each column holds all splats, so the first five wait here while the last streams by. */
    mote_buffer held;
    uint64_t held_size;
    mote_buffer sh; /* of the next batch */
    float logit[256];
} spz_columns;

void mote_spz_columns_init(spz_columns *columns, const mote_info *info, int fraction_bits);
void mote_spz_columns_release(spz_columns *columns, mote_context *context);

/* Takes the input up to the end of the last column, and emits each batch that is complete. */
bool mote_spz_columns_read(spz_columns *columns, mote_decoding *decoding, mote_span *input,
                           mote_error *error);

#endif
