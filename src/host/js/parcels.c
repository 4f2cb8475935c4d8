#include "host/js/parcels.h"

static mote_builder manifest;
static mote_span part;

const mote_span *mote_js_cloud_part(const mote_cloud *cloud, int index) {
    if (index > 0) {
        part = mote_parcel_rows(cloud->table, cloud->palette, index - 1);
        return &part;
    }
    if (manifest.context) mote_builder_free(&manifest);
    manifest = mote_builder_make(mote_js_context);
    mote_parcel_put_manifest(&manifest, cloud);
    part = (mote_span){manifest.buffer.bytes, manifest.buffer.size};
    return mote_builder_check(&manifest, &mote_js_failure) ? &part : NULL;
}

const mote_span *mote_js_parcel_part(const mote_parcel *parcel, int index) {
    part = mote_parcel_rows(parcel->table, parcel->palette, index - 1);
    return &part;
}

mote_parcel *mote_js_parcel_open(const uint8_t *bytes, size_t size) {
    mote_parcel *parcel = MOTE_NEW(mote_js_context, mote_parcel, &mote_js_failure);
    if (!parcel ||
        mote_parcel_open(parcel, mote_js_context, (mote_span){bytes, size}, &mote_js_failure)) {
        return parcel;
    }
    mote_js_parcel_close(parcel, false);
    return NULL;
}

mote_cloud *mote_js_parcel_close(mote_parcel *parcel, bool complete) {
    mote_cloud *cloud = mote_parcel_close(parcel, complete, &mote_js_failure);
    mote_free(mote_js_context, parcel);
    return cloud;
}
