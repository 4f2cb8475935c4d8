/* The splat records of a .ksplat section, at each level of compression. */
#ifndef MOTE_FORMAT_KSPLAT_ROWS_H
#define MOTE_FORMAT_KSPLAT_ROWS_H

#include "splat/batch.h"

typedef struct mote_ksplat_coding {
    int level, sh_degree;
    float sh_least, sh_most; /* level 2 */
    /* Levels 1 and 2 count a centre in steps from its bucket's, which is at `middle`. */
    double step, middle;
} mote_ksplat_coding;

size_t mote_ksplat_row_bytes(const mote_ksplat_coding *coding);

/* Adds one record to the batch, with zeros for SH that it lacks. `bucket` is three floats. */
void mote_ksplat_append_row(const mote_ksplat_coding *coding, const uint8_t *record,
                            const uint8_t *bucket, mote_batch *batch);

/* Call once on the appended rows, before they are emitted. */
void mote_ksplat_finish_rows(mote_batch *batch);

#endif
