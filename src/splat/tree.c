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

float mote_batch_log_size(const mote_batch *batch, uint32_t row) {
    const float(*scale)[MOTE_BATCH_STRIDE] = &batch->column[MOTE_LOG_SCALE];
    return MOTE_MAX(MOTE_MAX(scale[0][row], scale[1][row]), scale[2][row]);
}

enum { CODE_OF_SIZE = 48, USUAL_CODE = 39 };
static const float LOG_STEP = 0.23104906F;

uint8_t mote_detail_encode(const mote_batch *batch, uint32_t row, float detail) {
    const float code = (logf(detail) - mote_batch_log_size(batch, row)) / LOG_STEP + CODE_OF_SIZE;
    return (uint8_t)(code > 1 ? MOTE_MIN(code + 0.5F, MOTE_DETAIL_CODES - 1) : 1);
}

float mote_detail_decode(uint8_t code, float size) {
    return size *
           expf((float)((code ? code % MOTE_DETAIL_CODES : USUAL_CODE) - CODE_OF_SIZE) * LOG_STEP);
}
