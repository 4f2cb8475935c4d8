/* What every WebAssembly module of the JavaScript API has. web/wasm/ declares the exports, and
 * src/host/js/imports.js the calls that go the other way. */
#ifndef MOTE_HOST_JS_SHARED_H
#define MOTE_HOST_JS_SHARED_H

#include "splat/parcel.h"

/* A module is one program, with one context and one place for errors. */
extern mote_context *mote_js_context;
extern mote_error mote_js_failure;

/* Returns the place for errors, or NULL. */
mote_error *mote_js_start(int threads);

/* The result lasts until the next call. Beyond the last part, it has no bytes. Part 0 of a cloud is
 * its manifest; a parcel has only the others. */
const mote_span *mote_js_cloud_part(const mote_cloud *cloud, int index);
const mote_span *mote_js_parcel_part(const mote_parcel *parcel, int index);

mote_parcel *mote_js_parcel_open(const uint8_t *bytes, size_t size);
mote_cloud *mote_js_parcel_close(mote_parcel *parcel, bool complete);

#endif
