/* From centres to a drawing order: keys, then a stable radix sort, both split across the context's
 * threads. The result does not depend on how many there are. */
#ifndef MOTE_SORT_SORT_H
#define MOTE_SORT_SORT_H

#include "sort/keys.h"

#include <mote/cloud.h>

/* Room for the centres of the clouds, one after another. */
bool mote_centers_create(mote_centers *centers, mote_context *context, uint32_t count,
                         mote_error *error);
void mote_centers_destroy(mote_centers *centers, mote_context *context);

/* Copies a cloud's centres in, from index `first` on. Splats with no opacity get NaN. */
void mote_centers_gather(mote_centers *centers, uint32_t first, const mote_cloud *cloud);

/* All the memory for sorts of one size, so that a sort itself cannot fail. */
typedef struct mote_sorter {
    mote_context *context;
    uint32_t count, slices;
    int bits;
    uint32_t *items; /* the keys before a sort, and the order after it */
    void *scratch;
    uint32_t *counters;
} mote_sorter;

bool mote_sorter_create(mote_sorter *sorter, mote_context *context, uint32_t count, int bits,
                        mote_error *error);
/* Also takes a sorter that is all zeros. */
void mote_sorter_destroy(mote_sorter *sorter);

void mote_sorter_make_keys(mote_sorter *sorter, const mote_key_recipe *recipe,
                           const mote_centers *centers);

/* Replaces the keys by their indices in rising order of key. Returns how many keys were valid. */
uint32_t mote_sorter_sort(mote_sorter *sorter);

#endif
