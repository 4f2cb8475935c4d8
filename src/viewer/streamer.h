/* Runs a stream on threads, for a host that has them: one chooses and decodes, and others fetch. */
#ifndef MOTE_VIEWER_STREAMER_H
#define MOTE_VIEWER_STREAMER_H

#include "viewer/origin.h"
#include "viewer/viewer.h"

typedef struct mote_streamer mote_streamer;

/* `wake`, which may be NULL, is called on any thread when there is something to deliver. No thread
 * starts until a source is opened. */
mote_streamer *mote_streamer_create(mote_context *context, mote_viewer *viewer,
                                    void (*wake)(void *streamer), mote_error *error);

/* After the viewer has closed, and every opening that uses it has ended. */
void mote_streamer_destroy(mote_streamer *streamer);

typedef struct mote_first_page {
    mote_page_label label;
    mote_cloud *cloud; /* NULL if there is nothing to stream */
} mote_first_page;

/* For a worker: waits for the first page, or until *is_cancelled. It takes over the origin. */
bool mote_streamer_open(mote_streamer *streamer, mote_origin *origin, const char *name,
                        const atomic_bool *is_cancelled, mote_first_page *first, mote_error *error);

/* For a source whose first page has been given out, and is in no part. */
void mote_streamer_forget(void *streamer, uint32_t id);

/* Before and after each update of the viewer. `notify` hears of failures, and with MOTE_OK of
 * warnings. */
void mote_streamer_deliver(mote_streamer *streamer,
                           void (*notify)(void *user, const mote_error *news), void *user);
void mote_streamer_aim(mote_streamer *streamer);

#endif
