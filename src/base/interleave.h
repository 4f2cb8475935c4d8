/* Between rows, as files keep splats, and columns, as batches do. */
#ifndef MOTE_BASE_INTERLEAVE_H
#define MOTE_BASE_INTERLEAVE_H

#include "base/memory.h"

enum {
    MOTE_ROWS_SLACK = 16,   /* bytes after the last row that a join may overwrite */
    MOTE_MAX_ROW_BYTES = 80 /* of rows of single bytes */
};

/* Each column holds one 32-bit word of every row. A row may end inside its last word. */
void mote_join_words(const void *const *columns, size_t row_bytes, size_t count, uint8_t *rows);

/* Makes the buffer longer, with the slack behind it, and returns the new bytes. */
uint8_t *mote_extend_rows(mote_context *context, mote_buffer *buffer, size_t size,
                          mote_error *error);

/* Joins at the end of the buffer. */
bool mote_append_words(mote_context *context, mote_buffer *buffer, const void *const *columns,
                       size_t row_bytes, size_t count, mote_error *error);

/* A NULL column is passed over. What a last word has beyond its row is of no meaning. */
void mote_split_words(const uint8_t *rows, size_t row_bytes, size_t count, void *const *columns);

/* A byte is value * scale + bias, rounded down to a multiple of step and held within 0 to 255. */
typedef struct mote_byte_column {
    const float *values; /* none is NaN, and they may be read up to a multiple of four */
    float scale, bias;
    int step; /* a power of two */
} mote_byte_column;

void mote_join_bytes(const mote_byte_column *columns, size_t row_bytes, size_t count,
                     uint8_t *rows);

/* A value is (byte - zero) * step. */
void mote_split_bytes(const uint8_t *rows, size_t row_bytes, size_t count, float zero, float step,
                      float *const *columns);

#endif
