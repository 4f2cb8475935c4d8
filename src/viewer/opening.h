/* Files on their way into a viewer, read one after another on a worker thread. The scene that was
 * there stays until the first piece arrives. A file that has levels of detail streams, and one over
 * the budget gets a tree first. A browser has workers of its own for this. */
#ifndef MOTE_VIEWER_OPENING_H
#define MOTE_VIEWER_OPENING_H

#include "splat/batch.h"
#include "viewer/streamer.h"

typedef struct mote_opening mote_opening;

typedef struct mote_opening_desc {
    char *const *names; /* copied */
    size_t count;
    /* Runs on the worker, and stops when desc->progress says so. */
    bool (*read)(mote_context *context, const char *name, const mote_load_desc *desc,
                 mote_sink *sink, mote_error *error);
    /* Without a streamer every file is shown whole. Without `locate` none streams as it is. */
    mote_streamer *streamer;
    mote_origin *(*locate)(mote_context *context, const char *name, mote_error *error);
    uint32_t budget;
} mote_opening_desc;

/* A `read` that makes the valley, whatever the name. */
bool mote_read_valley(mote_context *context, const char *name, const mote_load_desc *desc,
                      mote_sink *sink, mote_error *error);

mote_opening *mote_opening_start(mote_context *context, const mote_opening_desc *desc,
                                 mote_error *error);

typedef struct mote_opening_state {
    bool has_ended;
    bool has_shown; /* it has replaced the scene */
    float progress;
    mote_info info; /* of the first file to show, but for the count */
} mote_opening_state;

/* Gives the viewer what has arrived. `notify` hears of failures, and with MOTE_OK of warnings. */
mote_opening_state mote_opening_deliver(mote_opening *opening, mote_viewer *viewer,
                                        void (*notify)(void *user, const mote_error *news),
                                        void *user);

/* Cancels it. Without `wait` it gives false while the worker is busy, and must be called again. */
bool mote_opening_end(mote_opening *opening, bool wait);

#endif
