/* The chunks of a streamed part that are on the GPU, and which of their splats are drawn. A frame
 * that is still on show keeps the pages that it uses, so evicting one never leaves a hole. */
#ifndef MOTE_VIEWER_PAGES_H
#define MOTE_VIEWER_PAGES_H

#include "base/bytes.h"
#include "base/memory.h"
#include "stream/messages.h"

#include <mote/scene.h>

typedef struct mote_gpu_page {
    struct mote_gpu_page *next;
    uint32_t chunk, first;
    struct mote_store *store;
    mote_object *drawn; /* or NULL */
    bool is_stale;      /* `drawn` is not yet what `chosen` says */
    uint32_t chosen[];  /* a bit for each splat */
} mote_gpu_page;

/* Uploads the cloud, which is in no other store, and does not hold it. Pages stay in the order of
 * their chunks. */
bool mote_pages_add(mote_gpu_page **pages, mote_device *device, const mote_page_label *label,
                    mote_cloud *cloud, mote_error *error);
void mote_pages_change(mote_gpu_page **pages, uint32_t chunk, mote_span chosen);
void mote_pages_clear(mote_gpu_page **pages);

/* Brings a page's `drawn` up to date. */
bool mote_page_refresh(mote_gpu_page *page, mote_error *error);

#endif
