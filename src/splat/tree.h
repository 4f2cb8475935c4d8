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

#endif
