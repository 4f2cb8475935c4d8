#include "splat/tree.h"

#include "base/error.h"

#include <string.h>

typedef struct family {
    uint32_t start, count;
} family;

bool mote_tree_check_batch(mote_context *context, mote_tree_check *check, const mote_batch *batch,
                           mote_error *error) {
    for (uint32_t row = 0; row < batch->count; row++, check->seen++) {
        const family children = {batch->child_start[row], batch->child_count[row]};
        if (children.count == 0) continue;
        if (children.start <= check->seen) {
            return MOTE_FAIL(error, MOTE_CORRUPT, "tree node %u does not come before its children",
                             check->seen);
        }
        if (!mote_buffer_append(context, &check->families, &children, sizeof children, error)) {
            return false;
        }
    }
    return true;
}

static bool claim(family children, bool *claimed, uint32_t nodes, mote_error *error) {
    if ((uint64_t)children.start + children.count > nodes) {
        return MOTE_FAIL(error, MOTE_CORRUPT, "the tree names nodes beyond the last of %u", nodes);
    }
    for (uint32_t node = children.start; node < children.start + children.count; node++) {
        if (claimed[node])
            return MOTE_FAIL(error, MOTE_CORRUPT, "tree node %u has two parents", node);
        claimed[node] = true;
    }
    return true;
}

bool mote_tree_check_end(mote_context *context, const mote_tree_check *check, mote_error *error) {
    bool *claimed = mote_alloc_zeroed(context, check->seen, sizeof *claimed, error);
    bool sound = claimed;
    for (size_t at = 0; sound && at < check->families.size; at += sizeof(family)) {
        family children;
        memcpy(&children, check->families.bytes + at, sizeof children);
        sound = claim(children, claimed, check->seen, error);
    }
    mote_free(context, claimed);
    return sound;
}

void mote_batch_keep_leaves(mote_batch *batch) {
    bool keep[MOTE_BATCH_ROWS];
    for (uint32_t row = 0; row < batch->count; row++) {
        keep[row] = batch->child_count[row] == 0;
    }
    batch->has_tree = false;
    mote_batch_keep(batch, keep);
}
