/* One chunk of a RAD, decoded by itself: chunks can be opened in any order, on any thread. Labels
 * and children are numbered across the whole file, and are the caller's to check. */
#ifndef MOTE_FORMAT_RAD_CHUNK_H
#define MOTE_FORMAT_RAD_CHUNK_H

#include "base/memory.h"
#include "format/rad/rad_header.h"
#include "splat/batch.h"

/* One property's values, decompressed and with their deltas summed. */
typedef struct rad_field {
    bool is_present;
    rad_encoding encoding;
    float min, max;
    uint32_t rows;
    mote_buffer data;
} rad_field;

typedef struct rad_chunk {
    uint32_t base, count;
    int sh_degree;      /* of the splats' own SH */
    int palette_degree; /* of the palette, which only a file's first chunk has */
    bool has_labels, has_tree, has_unknown_property;
    rad_field fields[RAD_PROPERTIES];
    uint8_t *details; /* for each splat, or NULL */
} rad_chunk;

typedef struct rad_chunk_desc {
    uint32_t palette_size; /* the header's; 0 means as many entries as the chunk has splats */
    bool skip_sh;          /* leaves SH, the palette and the labels without data */
    bool is_preview;       /* the bytes end where the SH would start, and the chunk has none */
} rad_chunk_desc;

/* `bytes` is the whole chunk, and is not needed afterwards. Release it even after a failure. */
bool mote_rad_chunk_open(mote_context *context, mote_span bytes, rad_chunk_desc desc,
                         rad_chunk *chunk, mote_error *error);
void mote_rad_chunk_release(mote_context *context, rad_chunk *chunk);

/* In rad_rows.c. Fills the batch with the splats from `first` on. It may ask for no more SH, and no
 * more of a tree, than the chunk has data for. */
void mote_rad_chunk_read(const rad_chunk *chunk, uint32_t first, mote_batch *batch);

/* For a chunk that has a palette. The values are the caller's to free. */
bool mote_rad_chunk_palette(mote_context *context, const rad_chunk *chunk,
                            mote_float_palette *palette, mote_error *error);

#endif
