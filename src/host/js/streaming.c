#include "host/js/streaming.h"

static bool fetch(void *user, uint32_t ticket, uint32_t source, const mote_request *request) {
    (void)user;
    mote_js_on_request(ticket, source, request->path, (double)request->offset,
                       (double)request->size);
    return true;
}

static bool take_page(void *user, const mote_page_label *label, mote_cloud *cloud,
                      mote_error *error) {
    (void)user;
    return mote_js_on_page(label, cloud) ||
           MOTE_FAIL(error, MOTE_OUT_OF_MEMORY, "out of memory for the splats");
}

mote_stream *mote_js_stream(void) {
    const mote_stream_host host = {fetch,          mote_js_on_cancel, take_page,
                                   mote_js_on_cut, mote_js_on_news,   NULL};
    return mote_stream_create(mote_js_context, &host, &mote_js_failure);
}
