#include "base/rows.h"

static uint64_t capacity(const mote_rows *rows) {
    return (uint64_t)(rows->pages.size / sizeof(void *)) * MOTE_PAGE_ROWS;
}

bool mote_rows_grow(mote_context *context, mote_rows *rows, uint32_t extra, mote_error *error) {
    while (capacity(rows) < (uint64_t)rows->count + extra) {
        void *page = mote_alloc(context, rows->row_size, MOTE_PAGE_ROWS, error);
        if (!page || !mote_buffer_append(context, &rows->pages, &page, sizeof page, error)) {
            mote_free(context, page);
            return false;
        }
    }
    rows->count += extra;
    return true;
}

void mote_rows_free(mote_context *context, mote_rows *rows) {
    for (uint64_t first = 0; first < capacity(rows); first += MOTE_PAGE_ROWS) {
        mote_free(context, mote_rows_at(rows, (uint32_t)first));
    }
    mote_buffer_free(context, &rows->pages);
    rows->count = 0;
}
