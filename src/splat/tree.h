/* Checks a level-of-detail tree as its batches go by. Node 0 is the root, and a node's children
 * are a run of later nodes that no other node claims. */
#ifndef MOTE_SPLAT_TREE_H
#define MOTE_SPLAT_TREE_H

#include "base/memory.h"
#include "splat/batch.h"

/* Starts as {0}. Free `families` when done. */
typedef struct mote_tree_check {
    uint32_t seen;
    mote_buffer families;
} mote_tree_check;

bool mote_tree_check_batch(mote_context *context, mote_tree_check *check, const mote_batch *batch,
                           mote_error *error);
bool mote_tree_check_end(mote_context *context, const mote_tree_check *check, mote_error *error);

void mote_batch_keep_leaves(mote_batch *batch);

/* A node's detail is the square root of what its children are worth: a difference in colour times a
 * length. Its code is relative to the node's size, in thirds of an octave. 0 is not known, and then
 * the size alone decides. */
enum { MOTE_DETAIL_CODES = 64 };
uint8_t mote_detail_encode(const mote_batch *batch, uint32_t row, float detail);
float mote_detail_decode(uint8_t code, float size);

/* The logarithm of the largest scale. */
float mote_batch_log_size(const mote_batch *batch, uint32_t row);

#endif
