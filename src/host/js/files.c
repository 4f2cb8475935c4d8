/* The module that reads and writes files, on a worker. */
#include "host/js/files.h"

#include <mote/write.h>

/* In imports.js. A fetch gives what it finds to mote_js_deliver, and returns NULL or its reason. */
void mote_js_on_warning(void *user, const char *message);
void mote_js_on_progress(float fraction);
void mote_js_on_output(const void *bytes, size_t size, bool rewrites_start);
char *mote_js_on_fetch(const char *path, mote_output *output);

static bool report_progress(void *user, float fraction) {
    (void)user;
    mote_js_on_progress(fraction);
    return true;
}

static bool fetch(void *user, const mote_request *request, mote_output *output, mote_error *error) {
    (void)user;
    mote_builder file = mote_builder_make(mote_js_context);
    char *reason = mote_js_on_fetch(request->path, &file.output);
    if (reason) mote_error_set(&file.failure, MOTE_IO, "%s", reason);
    mote_free(mote_js_context, reason);
    const size_t start = (size_t)MOTE_MIN(request->offset, file.buffer.size);
    const size_t rest = file.buffer.size - start;
    const size_t size = request->size ? (size_t)MOTE_MIN(request->size, rest) : rest;
    const bool fetched =
        mote_builder_check(&file, error) &&
        (size == 0 || output->write(output, file.buffer.bytes + start, size, error));
    mote_builder_free(&file);
    return fetched;
}

void mote_js_deliver(mote_output *output, const void *bytes, size_t size) {
    output->write(output, bytes, size, &mote_js_failure);
}

mote_loader *mote_js_loader_create(const char *name, double size, mote_layout layout,
                                   mote_sh_codec codec, unsigned flags) {
    const mote_load_desc desc = {
        .name = name,
        .size = (uint64_t)size,
        .skip_sh = flags & MOTE_JS_SKIP_SH,
        .storage = {.layout = layout,
                    .sh_codec = codec,
                    .keep_palette = flags & MOTE_JS_KEEP_PALETTE,
                    .keep_tree = flags & MOTE_JS_KEEP_TREE},
        .warn = mote_js_on_warning,
        .progress = report_progress,
        .fetch = fetch,
    };
    return mote_loader_create(mote_js_context, &desc, &mote_js_failure);
}

static bool append(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    (void)output;
    (void)error;
    mote_js_on_output(bytes, size, false);
    return true;
}

static bool rewrite_start(mote_output *output, const void *bytes, size_t size, mote_error *error) {
    (void)output;
    (void)error;
    mote_js_on_output(bytes, size, true);
    return true;
}

bool mote_js_write(const mote_cloud *cloud, const char *format, int version, bool keep_order) {
    const mote_write_desc desc = {
        .format = format, .version = version, .keep_order = keep_order, .warn = mote_js_on_warning};
    return mote_cloud_write(cloud, &desc, &(mote_output){append, rewrite_start}, &mote_js_failure);
}
