/* Keeps a collection's drawing order in step with the camera, without ever waiting.
 *
 * A sort runs on the workers; its result is uploaded in slices into the array that is not shown;
 * then the two arrays change places. Meanwhile the old order goes on being drawn. */
#ifndef MOTE_RENDER_ORDER_H
#define MOTE_RENDER_ORDER_H

#include "base/jobs.h"
#include "render/collection.h"
#include "sort/sort.h"

typedef struct mote_order {
    const mote_collection *collection;
    mote_gpu_array shown, next;
    uint32_t shown_count;
    uint32_t version; /* how many orders have been shown */

    bool in_flight; /* being sorted or uploaded */
    mote_key_recipe recipe;
    uint32_t next_uploaded;

    /* The job's, while it is busy. */
    mote_job job;
    mote_centers centers;
    bool has_centers;
    mote_sorter sorter;
    uint32_t next_count;
} mote_order;

/* Starts as zeros. Destroy it after a failure too. */
bool mote_order_create(mote_order *order, const mote_collection *collection, int bits,
                       mote_error *error);
/* Waits for the job. */
void mote_order_destroy(mote_order *order);

/* Uploads what has been sorted, and starts a sort if none is in flight and the last one had another
 * recipe. Returns the bytes uploaded. Afterwards, an order that is not in flight is the wanted one.
 */
size_t mote_order_update(mote_order *order, const mote_key_recipe *wanted, size_t budget);

#endif
