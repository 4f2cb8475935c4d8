/* The viewer that every host runs: events in, frames out. It knows no platform.
 *
 * A host makes a GL context current, opens something, passes events on, and calls update once per
 * display frame for as long as the last update said `busy`, and after each event. */
#ifndef MOTE_VIEWER_VIEWER_H
#define MOTE_VIEWER_VIEWER_H

#include "viewer/framing.h"
#include "viewer/painter.h"

typedef struct mote_viewer mote_viewer;

typedef struct mote_viewer_desc {
    mote_style style;
    mote_look_choice camera;
} mote_viewer_desc;

typedef struct mote_viewer_state {
    bool drew; /* the framebuffer has a new picture; if not, it was left alone */
    bool busy; /* loading, uploading or sorting: update again soon */
    bool loading;
    float progress; /* of the loading, 0 to 1 */
    uint32_t splats;
} mote_viewer_state;

typedef struct mote_notice {
    bool is_error; /* otherwise a warning */
    char message[sizeof((mote_error *)0)->message];
} mote_notice;

mote_viewer *mote_viewer_create(mote_context *context, const mote_viewer_desc *desc,
                                mote_error *error);
void mote_viewer_destroy(mote_viewer *viewer);

/* Opening is two steps: begin a scene, which cancels one that is still loading, then add its parts
 * before the next update. The old scene stays on show until all parts have loaded, and for good if
 * one fails. A failure arrives as a notice. */
void mote_viewer_begin_scene(mote_viewer *viewer);
void mote_viewer_add_valley(mote_viewer *viewer);
void mote_viewer_add_file(mote_viewer *viewer, const char *path);

/* A part whose bytes the host pushes. Returns its number. size may be 0 if it is not known. */
uint32_t mote_viewer_add_stream(mote_viewer *viewer, const char *name, uint64_t size);

typedef enum mote_stream_state {
    MOTE_STREAM_OPEN,
    MOTE_STREAM_FULL,   /* the decoder is behind: hold the next piece back for a moment */
    MOTE_STREAM_CLOSED, /* loaded, failed or cancelled: nothing more is wanted */
} mote_stream_state;

mote_stream_state mote_viewer_stream_state(mote_viewer *viewer, uint32_t stream);
/* Copies the bytes and returns at once. */
void mote_viewer_stream_push(mote_viewer *viewer, uint32_t stream, const void *bytes, size_t size);
void mote_viewer_stream_end(mote_viewer *viewer, uint32_t stream);

/* Until a stream is closed, its decoder may ask for a file that lies beside it. This gives the path
 * or NULL. The host pushes that file, and ends it with NULL or the reason why it could not. */
const char *mote_viewer_wanted_path(mote_viewer *viewer, uint32_t stream);
void mote_viewer_wanted_push(mote_viewer *viewer, uint32_t stream, const void *bytes, size_t size);
void mote_viewer_wanted_end(mote_viewer *viewer, uint32_t stream, const char *failure);

/* A drag, in heights of the view, with y down. */
void mote_viewer_orbit(mote_viewer *viewer, double dx, double dy);
void mote_viewer_pan(mote_viewer *viewer, double dx, double dy);
/* Multiplies the distance to the target. */
void mote_viewer_zoom(mote_viewer *viewer, double factor);
mote_look mote_viewer_look(const mote_viewer *viewer);

/* Draws into the bound framebuffer if the picture has changed, or if `force` is set. */
mote_viewer_state mote_viewer_update(mote_viewer *viewer, int width, int height, bool force);

/* Takes the oldest notice, if there is one. */
bool mote_viewer_next_notice(mote_viewer *viewer, mote_notice *notice);

#endif
