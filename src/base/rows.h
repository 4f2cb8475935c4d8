/* Rows of one size, kept in pages, so that growing copies nothing and wastes little. */
#ifndef MOTE_BASE_ROWS_H
#define MOTE_BASE_ROWS_H

#include "base/memory.h"

enum { MOTE_PAGE_ROWS = 4096 }; /* the rows of a page are adjacent */

/* Starts as {.row_size = N}. */
typedef struct mote_rows {
    size_t row_size;
    uint32_t count;
    mote_buffer pages; /* of pointers */
} mote_rows;

/* Adds rows, whose bytes are not set. */
bool mote_rows_grow(mote_context *context, mote_rows *rows, uint32_t extra, mote_error *error);
void mote_rows_free(mote_context *context, mote_rows *rows);

static inline void *mote_rows_at(const mote_rows *rows, uint32_t index) {
    uint8_t *const *pages = (uint8_t *const *)(void *)rows->pages.bytes;
    return pages[index / MOTE_PAGE_ROWS] + index % MOTE_PAGE_ROWS * rows->row_size;
}

#endif
