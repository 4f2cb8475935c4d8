#include "render/order.h"

#include "base/memory.h"

bool mote_order_create(mote_order *order, const mote_collection *collection, int bits,
                       mote_error *error) {
    order->collection = collection;
    return mote_centers_create(&order->centers, collection->context, collection->count, error) &&
           mote_sorter_create(&order->sorter, collection->context, collection->count, bits,
                              error) &&
           mote_gpu_array_create(&order->shown, collection->count, 1, error) &&
           mote_gpu_array_create(&order->next, collection->count, 1, error);
}

void mote_order_destroy(mote_order *order) {
    if (!order->collection) return;
    mote_job_wait(order->collection->context, &order->job);
    mote_gpu_array_destroy(&order->shown);
    mote_gpu_array_destroy(&order->next);
    mote_sorter_destroy(&order->sorter);
    mote_centers_destroy(&order->centers, order->collection->context);
}

static void sort(void *user) {
    mote_order *order = user;
    for (size_t i = 0; !order->has_centers && i < order->collection->member_count; i++) {
        const mote_member *member = &order->collection->members[i];
        mote_centers_gather(&order->centers, member->first, member->cloud);
    }
    order->has_centers = true;
    mote_sorter_make_keys(&order->sorter, &order->recipe, &order->centers);
    order->next_count = mote_sorter_sort(&order->sorter);
}

static size_t upload(mote_order *order, size_t budget) {
    const size_t affordable = MOTE_MAX(budget / sizeof(uint32_t), 1);
    const uint32_t count = (uint32_t)MOTE_MIN(order->next_count - order->next_uploaded, affordable);
    mote_gpu_array_upload(&order->next, order->next_uploaded, count,
                          order->sorter.items + order->next_uploaded);
    order->next_uploaded += count;
    if (order->next_uploaded == order->next_count) {
        const mote_gpu_array old = order->shown;
        order->shown = order->next;
        order->next = old;
        order->shown_count = order->next_count;
        order->version++;
        order->in_flight = false;
    }
    return count * sizeof(uint32_t);
}

size_t mote_order_update(mote_order *order, const mote_key_recipe *wanted, size_t budget) {
    const size_t spent =
        order->in_flight && !mote_job_is_busy(&order->job) ? upload(order, budget) : 0;
    if (!order->in_flight && !mote_key_recipes_agree(&order->recipe, wanted)) {
        order->recipe = *wanted;
        order->in_flight = true;
        order->next_uploaded = 0;
        mote_job_start(order->collection->context, &order->job, sort, order);
    }
    return spent;
}
