/* Keys for a scene of several objects, each a run of the keys. */
#ifndef MOTE_SORT_RUNS_H
#define MOTE_SORT_RUNS_H

#include "sort/keys.h"

typedef struct mote_key_run {
    uint32_t count;
    uint32_t available;        /* the keys after these are invalid */
    const mote_points *points; /* NULL if the available keys are in place already */
    const uint32_t *indices;   /* of the points; NULL for all in turn */
    mote_key_recipe recipe;
} mote_key_run;

/* Fills keys[first] to keys[end - 1], of runs that lie end to end from keys[0]. */
void mote_keys_of_runs(const mote_key_run *runs, uint32_t first, uint32_t end, uint32_t *keys);

#endif
