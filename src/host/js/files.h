#ifndef MOTE_HOST_JS_FILES_H
#define MOTE_HOST_JS_FILES_H

#include "host/js/shared.h"

enum { MOTE_JS_SKIP_SH = 1, MOTE_JS_KEEP_PALETTE = 2, MOTE_JS_KEEP_TREE = 4 };

mote_loader *mote_js_loader_create(const char *name, double size, mote_layout layout,
                                   mote_sh_codec codec, unsigned flags);
void mote_js_deliver(mote_output *output, const void *bytes, size_t size);
bool mote_js_write(const mote_cloud *cloud, const char *format, int version, bool keep_order);

#endif
