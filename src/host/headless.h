/* An OpenGL ES 3 context with no window and no display, through EGL. */
#ifndef MOTE_HOST_HEADLESS_H
#define MOTE_HOST_HEADLESS_H

#include <mote/context.h>

typedef struct mote_headless {
    void *display, *context;
} mote_headless;

/* Leaves the context current on this thread. It has no default framebuffer. */
bool mote_headless_open(mote_headless *headless, mote_error *error);
void mote_headless_close(mote_headless *headless);

#endif
