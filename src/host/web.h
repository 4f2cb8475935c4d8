/* The browser host: a WebGL2 context with a viewer on it. Scripts call mote_viewer_* directly where
 * it takes numbers and strings, and these where it takes structs; see web/mote-wasm.d.ts. */
#ifndef MOTE_HOST_WEB_H
#define MOTE_HOST_WEB_H

#include "viewer/viewer.h"

/* Lives as long as its page. */
typedef struct mote_web mote_web;

typedef enum mote_web_choice {
    MOTE_WEB_EYE,
    MOTE_WEB_TARGET,
    MOTE_WEB_UP,
    MOTE_WEB_FOV, /* takes x alone */
} mote_web_choice;

typedef enum mote_web_notice {
    MOTE_WEB_NO_NOTICE,
    MOTE_WEB_WARNING,
    MOTE_WEB_ERROR,
} mote_web_notice;

enum { MOTE_WEB_BUSY = 1, MOTE_WEB_LOADING = 2 };

mote_web *mote_web_create(void);

/* Sets a part of the camera, before the start. */
void mote_web_choose(mote_web *web, mote_web_choice choice, double x, double y, double z);

/* canvas is an Emscripten event target. On failure returns NULL and leaves a message. */
mote_viewer *mote_web_start(mote_web *web, const char *canvas, int threads);

/* Returns MOTE_WEB_BUSY and MOTE_WEB_LOADING as flags, and keeps the rest of the state. */
unsigned mote_web_update(mote_web *web, int width, int height, bool force);
float mote_web_progress(const mote_web *web);
uint32_t mote_web_splats(const mote_web *web);

/* Takes the oldest notice and leaves its message. */
mote_web_notice mote_web_next_notice(mote_web *web);
const char *mote_web_message(const mote_web *web);

#endif
