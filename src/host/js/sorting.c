#include "host/js/sorting.h"

#include "host/js/shared.h"
#include "sort/remote.h"

/* In imports.js. `order` is NULL if the messages ask for none. */
void mote_js_on_sort_messages(const void *messages, size_t size, mote_order *order);
void mote_js_on_sort_cancelled(mote_order *order);

static bool send(mote_builder *messages, mote_order *order) {
    const bool is_whole = mote_builder_check(messages, NULL);
    if (is_whole) mote_js_on_sort_messages(messages->buffer.bytes, messages->buffer.size, order);
    mote_builder_free(messages);
    return is_whole;
}

static bool share_points(mote_store *store) {
    enum { MOST_AT_ONCE = 1 << 18 };
    while (store && store->shared < store->filled) {
        const uint32_t count = MOTE_MIN(store->filled - store->shared, MOST_AT_ONCE);
        mote_builder messages = mote_builder_make(mote_js_context);
        mote_remote_put_points(&messages, &store->points, store->count, store->shared, count);
        if (!send(&messages, NULL)) return false;
        store->shared += count;
    }
    return true;
}

static bool start(mote_order *order) {
    const mote_collection *collection = order->collection;
    for (size_t i = 0; i < collection->count; i++) {
        if (order->runs[i].points && !share_points(collection->members[i].object->store))
            return false;
    }
    mote_builder messages = mote_builder_make(mote_js_context);
    mote_remote_put_sort(&messages, order->runs, collection->count, order->sorter.bits,
                         order->sorter.items);
    return send(&messages, order);
}

static void forget(const mote_store *store) {
    mote_builder messages = mote_builder_make(mote_js_context);
    mote_remote_put_forget(&messages, &store->points);
    send(&messages, NULL);
}

const mote_sort_service mote_js_sort_service = {start, mote_js_on_sort_cancelled, forget};

uint32_t *mote_js_order_slots(mote_order *order) {
    return order->sorter.items;
}

void mote_js_order_arrived(mote_order *order, int32_t visible) {
    order->visible = (uint32_t)visible;
    order->service_failed = visible < 0;
    order->sorted = visible >= 0;
    if (order->on_sorted) order->on_sorted(order->user);
}

const mote_span *mote_js_serve(const uint8_t *messages, size_t size) {
    static mote_sort_server server;
    static mote_span order;
    server.context = mote_js_context;
    if (!mote_sort_server_take(&server, (mote_span){messages, size}, &mote_js_failure)) return NULL;
    order = (mote_span){(const uint8_t *)server.sorter.items, server.visible * sizeof(uint32_t)};
    return &order;
}
