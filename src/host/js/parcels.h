/* Clouds on their way between modules. */
#ifndef MOTE_HOST_JS_PARCELS_H
#define MOTE_HOST_JS_PARCELS_H

#include "host/js/module.h"
#include "splat/parcel.h"

/* The result lasts until the next call. Beyond the last part, it has no bytes. Part 0 of a cloud is
 * its manifest; a parcel has only the others. */
const mote_span *mote_js_cloud_part(const mote_cloud *cloud, int index);
const mote_span *mote_js_parcel_part(const mote_parcel *parcel, int index);

mote_parcel *mote_js_parcel_open(const uint8_t *bytes, size_t size);
mote_cloud *mote_js_parcel_close(mote_parcel *parcel, bool complete);

#endif
