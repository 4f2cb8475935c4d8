/* The module of the worker that sorts for a page with no threads: see sorting.h. */
#include "host/js/module.h"
#include "sort/remote.h"

/* Nobody reads this module's messages, and to format them would double its size. */
void mote_error_set(mote_error *error, mote_status status, const char *format, ...) {
    (void)format;
    if (error) error->status = status;
}

/* Gives the order that the messages ended on, or NULL for a failure. */
const mote_span *mote_js_serve(const uint8_t *messages, size_t size);

const mote_span *mote_js_serve(const uint8_t *messages, size_t size) {
    static mote_sort_server server;
    static mote_span order;
    server.context = mote_js_context;
    if (!mote_sort_server_take(&server, (mote_span){messages, size}, &mote_js_failure)) return NULL;
    order = (mote_span){(const uint8_t *)server.sorter.items, server.visible * sizeof(uint32_t)};
    return &order;
}
