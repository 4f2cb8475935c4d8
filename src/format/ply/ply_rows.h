/* The rows of a PLY element, in any encoding, into the columns that its properties point at. */
#ifndef MOTE_FORMAT_PLY_ROWS_H
#define MOTE_FORMAT_PLY_ROWS_H

#include "format/ply/ply_header.h"

/* Where the reading stands in an element. Starts as zeros. */
typedef struct ply_cursor {
    uint64_t row;
    size_t property;
    uint64_t list_items_left;
} ply_cursor;

/* Reads until the element, the input or the columns' `capacity` runs out. *filled counts the rows
 * in the columns; a row that is cut short is finished by the next call. */
bool mote_ply_read_rows(const ply_element *element, ply_encoding encoding, ply_cursor *cursor,
                        mote_span *input, bool ended, uint32_t *filled, uint32_t capacity,
                        mote_error *error);

#endif
