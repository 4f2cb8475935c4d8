/* A .splat file is a run of these rows, and nothing else. */
#ifndef MOTE_FORMAT_SPLAT_ROW_H
#define MOTE_FORMAT_SPLAT_ROW_H

#include <stdint.h>

typedef struct mote_splat_row {
    float center[3], scale[3];
    uint8_t color[3], alpha;
    uint8_t rotation[4]; /* w, x, y, z, as 128 + 128 q */
} mote_splat_row;

enum { MOTE_SPLAT_ROW_BYTES = 32 };
_Static_assert(sizeof(mote_splat_row) == MOTE_SPLAT_ROW_BYTES, "a row has no padding");

#endif
