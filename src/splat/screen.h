/* Screening: takes out of a batch the rows that no renderer could draw. */
#ifndef MOTE_SPLAT_SCREEN_H
#define MOTE_SPLAT_SCREEN_H

#include "splat/batch.h"

typedef struct mote_dropped {
    uint32_t not_finite; /* an infinite opacity logit and a scale of zero are sound, and stay */
    uint32_t blank;      /* all zeros: room that a trainer reserved and never filled */
} mote_dropped;

/* Finds scales that were stored without their logarithm: they are all positive and mostly small,
 * which read as logarithms makes every splat a unit or more across. Starts as {0}. */
typedef struct mote_scale_census {
    uint32_t rows, suspects;
} mote_scale_census;

void mote_scale_census_add(mote_scale_census *census, const mote_batch *batch);
bool mote_scales_look_linear(const mote_scale_census *census);

/* A tree's rows must keep their places, so they are made invisible instead. */
void mote_batch_screen(mote_batch *batch, mote_dropped *dropped);

#endif
