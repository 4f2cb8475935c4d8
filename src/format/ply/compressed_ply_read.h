/* The part of the PLY decoder that turns the elements of a compressed PLY into splats. */
#ifndef MOTE_FORMAT_COMPRESSED_PLY_READ_H
#define MOTE_FORMAT_COMPRESSED_PLY_READ_H

#include "format/decoder.h"
#include "format/ply/compressed_ply.h"
#include "format/ply/ply_header.h"

/* Starts as zeros. */
typedef struct compressed_ply {
    const ply_element *chunks, *vertices;
    const ply_element *last; /* that is needed: the SH, or else the vertices */
    bool has_color_bounds;
    mote_buffer bounds, words; /* the rows of the first two elements; words wait for their SH */
    uint32_t emitted;
    uint32_t packed[PLY_PACKED_WORDS][MOTE_BATCH_ROWS];
} compressed_ply;

/* Checks the elements, points their properties at columns, and sets the info's SH degree. */
bool mote_compressed_ply_bind(compressed_ply *ply, ply_header *header, mote_decoding *decoding,
                              mote_error *error);

/* Takes rows of any element from their columns: a full batch, or the element's last. */
bool mote_compressed_ply_take(compressed_ply *ply, const ply_element *element, uint32_t rows,
                              mote_decoding *decoding, mote_error *error);

void mote_compressed_ply_release(compressed_ply *ply, mote_context *context);

#endif
