/* Screening: takes out of a batch the rows that no renderer could draw. */
#ifndef MOTE_SPLAT_SCREEN_H
#define MOTE_SPLAT_SCREEN_H

#include "splat/batch.h"

typedef struct mote_dropped {
    uint32_t not_finite; /* an infinite opacity logit and a scale of zero are sound, and stay */
    uint32_t blank;      /* all zeros: room that a trainer reserved and never filled */
} mote_dropped;

/* A tree's rows must keep their places, so they are made invisible instead. */
void mote_batch_screen(mote_batch *batch, mote_dropped *dropped);

#endif
