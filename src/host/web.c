#include "host/web.h"

#include "base/error.h"

#include <emscripten/html5_webgl.h>
#include <stdlib.h>
#include <string.h>

struct mote_web {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE gl;
    mote_context *context;
    mote_viewer *viewer;
    mote_viewer_desc desc;
    mote_viewer_state state;
    mote_notice notice;
};

mote_web *mote_web_create(void) {
    mote_web *web = calloc(1, sizeof *web);
    if (web) web->desc.style.background[3] = 1;
    return web;
}

void mote_web_choose(mote_web *web, mote_web_choice choice, double x, double y, double z) {
    mote_look_choice *camera = &web->desc.camera;
    const double vector[3] = {x, y, z};
    switch (choice) {
    case MOTE_WEB_EYE:
        memcpy(camera->look.eye, vector, sizeof vector);
        camera->has_eye = true;
        break;
    case MOTE_WEB_TARGET:
        memcpy(camera->look.target, vector, sizeof vector);
        camera->has_target = true;
        break;
    case MOTE_WEB_UP:
        memcpy(camera->look.up, vector, sizeof vector);
        camera->has_up = true;
        break;
    case MOTE_WEB_FOV: camera->look.fov = x; break;
    }
}

static bool open_gl(mote_web *web, const char *canvas, mote_error *error) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = attributes.depth = false;
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_HIGH_PERFORMANCE;
    web->gl = emscripten_webgl_create_context(canvas, &attributes);
    if (web->gl && emscripten_webgl_make_context_current(web->gl) == EMSCRIPTEN_RESULT_SUCCESS) {
        return true;
    }
    mote_error_set(error, MOTE_GPU, "This browser has no WebGL2, or has it turned off.");
    return false;
}

mote_viewer *mote_web_start(mote_web *web, const char *canvas, int threads) {
    mote_error error = {0};
    if (open_gl(web, canvas, &error)) {
        web->context = mote_context_create(&(mote_context_desc){.threads = threads}, &error);
    }
    if (web->context) web->viewer = mote_viewer_create(web->context, &web->desc, &error);
    memcpy(web->notice.message, error.message, sizeof error.message);
    return web->viewer;
}

unsigned mote_web_update(mote_web *web, int width, int height, bool force) {
    emscripten_webgl_make_context_current(web->gl);
    web->state = mote_viewer_update(web->viewer, width, height, force);
    return (web->state.busy ? MOTE_WEB_BUSY : 0U) | (web->state.loading ? MOTE_WEB_LOADING : 0U);
}

float mote_web_progress(const mote_web *web) {
    return web->state.progress;
}

uint32_t mote_web_splats(const mote_web *web) {
    return web->state.splats;
}

mote_web_notice mote_web_next_notice(mote_web *web) {
    if (!mote_viewer_next_notice(web->viewer, &web->notice)) return MOTE_WEB_NO_NOTICE;
    return web->notice.is_error ? MOTE_WEB_ERROR : MOTE_WEB_WARNING;
}

const char *mote_web_message(const mote_web *web) {
    return web->notice.message;
}
