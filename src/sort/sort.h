/* From points to a drawing order: keys, then a stable radix sort, both split across the context's
 * threads. The result does not depend on how many there are. */
#ifndef MOTE_SORT_SORT_H
#define MOTE_SORT_SORT_H

#include "sort/runs.h"

/* All the memory for a sort, so that a sort itself cannot fail. */
typedef struct mote_sorter {
    mote_context *context;
    uint32_t count, capacity, slices;
    uint32_t valid; /* of the keys, once a sort has counted them */
    int bits;
    uint32_t *items; /* the keys before a sort, and the order after it */
    void *scratch;
    uint32_t *counters;
} mote_sorter;

/* In place of the bits: the sorter only holds the items, for a sort that runs somewhere else. */
enum { MOTE_SORTED_ELSEWHERE };

/* A sorter starts as {0}, and keeps its memory from one sort to the next where that fits. */
bool mote_sorter_prepare(mote_sorter *sorter, mote_context *context, uint32_t count, int bits,
                         mote_error *error);
void mote_sorter_destroy(mote_sorter *sorter);

/* The runs add up to the count. */
void mote_sorter_make_keys(mote_sorter *sorter, const mote_key_run *runs);

/* Replaces the keys by the indices of the valid ones, in rising order of key, and counts those. */
uint32_t mote_sorter_sort(mote_sorter *sorter);

#endif
