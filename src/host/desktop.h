/* The viewer in a window, through SDL2. */
#ifndef MOTE_HOST_DESKTOP_H
#define MOTE_HOST_DESKTOP_H

#include "viewer/viewer.h"

typedef struct mote_desktop_desc {
    mote_viewer_desc viewer;
    int width, height;
    char *const *paths; /* none: the valley */
    size_t path_count;
    void (*notify)(const mote_notice *notice);
} mote_desktop_desc;

/* Returns when the window is closed. Fails if there is no window to be had, or if the first scene
 * cannot be opened; later failures are notices. */
bool mote_desktop_run(mote_context *context, const mote_desktop_desc *desc, mote_error *error);

#endif
