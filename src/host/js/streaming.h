/* The module of the worker that streams for one viewer. The rest is stream/stream.h. */
#ifndef MOTE_HOST_JS_STREAMING_H
#define MOTE_HOST_JS_STREAMING_H

#include "host/js/parcels.h"
#include "stream/stream.h"

mote_stream *mote_js_stream(void);

MOTE_JS_IMPORT(fetch)
void mote_js_on_request(uint32_t ticket, uint32_t source, const char *path, double offset,
                        double size);
MOTE_JS_IMPORT(cancel) void mote_js_on_cancel(void *user, uint32_t ticket);
MOTE_JS_IMPORT(page) bool mote_js_on_page(const mote_page_label *label, const mote_cloud *cloud);
MOTE_JS_IMPORT(cut) void mote_js_on_cut(void *user, const uint8_t *bytes, size_t size);
MOTE_JS_IMPORT(news)
void mote_js_on_news(void *user, uint32_t source, mote_stream_news news, const mote_error *message);

#endif
