/* Which blocks of a collection's slots an order draws from, so that the rest need no projecting.
 * Most files keep neighbours together, so a view from inside a scene touches few. */
#ifndef MOTE_RENDER_BLOCKS_H
#define MOTE_RENDER_BLOCKS_H

#include "base/memory.h"
#include "gpu/array.h"

/* A flag for each block. Without any, it stands for all. */
typedef mote_buffer mote_blocks;

bool mote_blocks_reset(mote_blocks *blocks, mote_context *context, uint32_t slots,
                       mote_error *error);

/* After a reset. An order of most of the slots gets all, since marking would not pay. */
void mote_blocks_mark(mote_blocks *blocks, const uint32_t *slots, uint32_t count);
void mote_blocks_swap(mote_blocks *a, mote_blocks *b);
bool mote_blocks_cover(const mote_blocks *these, const mote_blocks *those);

/* Takes slots off the front of *left, and gives the first run of them that is marked, or an empty
 * one. */
mote_range mote_blocks_take_run(const mote_blocks *blocks, mote_range *left);

#endif
