#include "render/blocks.h"

#include <string.h>

enum { BLOCK = 4 * MOTE_ROW_TEXELS };

bool mote_blocks_reset(mote_blocks *blocks, mote_context *context, uint32_t slots,
                       mote_error *error) {
    blocks->size = 0;
    if (slots <= BLOCK) return true;
    if (!mote_buffer_reserve(context, blocks, slots / BLOCK + 1, error)) return false;
    memset(blocks->bytes, 0, blocks->size = slots / BLOCK + 1);
    return true;
}

void mote_blocks_mark(mote_blocks *blocks, const uint32_t *slots, uint32_t count) {
    if (count / BLOCK > blocks->size / 4 * 3) blocks->size = 0;
    uint8_t *flags = blocks->bytes;
    for (uint32_t i = blocks->size > 0 ? count : 0; i-- > 0;) {
        flags[slots[i] / BLOCK] = true;
    }
}

void mote_blocks_swap(mote_blocks *a, mote_blocks *b) {
    const mote_blocks old = *a;
    *a = *b;
    *b = old;
}

bool mote_blocks_cover(const mote_blocks *these, const mote_blocks *those) {
    if (these->size == 0) return true;
    bool covers = these->size == those->size;
    for (size_t i = 0; covers && i < those->size; i++) {
        covers = these->bytes[i] >= those->bytes[i];
    }
    return covers;
}

mote_range mote_blocks_take_run(const mote_blocks *blocks, mote_range *left) {
    const uint32_t end = left->first + left->count;
    uint32_t first = left->first;
    while (blocks->size > 0 && first < end && !blocks->bytes[first / BLOCK]) {
        first = MOTE_MIN((first / BLOCK + 1) * BLOCK, end);
    }
    uint32_t last = blocks->size > 0 ? first : end;
    while (last < end && blocks->bytes[last / BLOCK]) {
        last = MOTE_MIN((last / BLOCK + 1) * BLOCK, end);
    }
    *left = (mote_range){last, end - last};
    return (mote_range){first, last - first};
}
