/* A sink that hands a file over as a series of small clouds, so that a viewer can show the first
 * while the rest arrive, and never holds the whole in memory. */
#ifndef MOTE_SPLAT_PIECES_H
#define MOTE_SPLAT_PIECES_H

#include "splat/bulk.h"
#include "splat/cloud.h"

/* Takes over the reference. There is at least one piece. Its bulk is that of all so far. */
typedef bool mote_take_piece(void *user, mote_cloud *piece, mote_error *error);

typedef struct mote_piece_sink {
    mote_sink sink;
    mote_take_piece *take_piece;
    void *user;

    mote_cloud_builder builder; /* of the piece in hand */
    mote_table *palette;        /* that the pieces share */
    mote_info info;
    uint32_t delivered;
    mote_bulk_sample sample;
} mote_piece_sink;

/* The pieces keep a file's palette, and only the leaves of its tree. */
void mote_piece_sink_open(mote_piece_sink *pieces, mote_context *context,
                          mote_take_piece *take_piece, void *user);
void mote_piece_sink_close(mote_piece_sink *pieces);

#endif
