#include "host/desktop.h"

#include "base/error.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>

enum { BUSY_WAIT_MS = 2, LOADING_WAIT_MS = 15 };
static const double ZOOM_PER_NOTCH = 0.15;

typedef struct desktop {
    const mote_desktop_desc *desc;
    SDL_Window *window;
    mote_viewer *viewer;
    mote_viewer_state state;
    bool has_scene, exposed, closed;
    char scene_name[256];
} desktop;

static void add_file(desktop *self, const char *path) {
    const char *slash = strrchr(path, '/');
    snprintf(self->scene_name, sizeof self->scene_name, "%s", slash ? slash + 1 : path);
    mote_text_make_printable(self->scene_name);
    mote_viewer_add_file(self->viewer, path);
}

static void drag(const desktop *self, const SDL_MouseMotionEvent *motion) {
    int height = 1;
    SDL_GetWindowSize(self->window, NULL, &height);
    const double dx = (double)motion->xrel / height, dy = (double)motion->yrel / height;
    if (motion->state & SDL_BUTTON_LMASK) {
        mote_viewer_orbit(self->viewer, dx, dy);
    } else if (motion->state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) {
        mote_viewer_pan(self->viewer, dx, dy);
    }
}

static void handle(desktop *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: self->closed = true; break;
    case SDL_KEYDOWN: self->closed |= event->key.keysym.sym == SDLK_ESCAPE; break;
    case SDL_WINDOWEVENT: self->exposed |= event->window.event == SDL_WINDOWEVENT_EXPOSED; break;
    case SDL_MOUSEMOTION: drag(self, &event->motion); break;
    case SDL_MOUSEWHEEL:
        mote_viewer_zoom(self->viewer, exp(-ZOOM_PER_NOTCH * event->wheel.y));
        break;
    case SDL_DROPBEGIN: mote_viewer_begin_scene(self->viewer); break;
    case SDL_DROPFILE:
        add_file(self, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT: SDL_free(event->drop.file); break;
    default: break;
    }
}

/* Sleeps until the next event, unless there is work to look after. */
static void handle_events(desktop *self) {
    const int wait_ms = self->state.loading ? LOADING_WAIT_MS
                        : self->state.busy  ? BUSY_WAIT_MS
                                            : -1;
    SDL_Event event;
    for (int got = SDL_WaitEventTimeout(&event, wait_ms); got; got = SDL_PollEvent(&event)) {
        handle(self, &event);
    }
}

static void set_title(const desktop *self, const char *status) {
    char title[1024];
    snprintf(title, sizeof title, "%s - Mote", status);
    if (strcmp(title, SDL_GetWindowTitle(self->window)) != 0)
        SDL_SetWindowTitle(self->window, title);
}

static bool show_news(desktop *self, bool was_loading, mote_error *error) {
    char status[512];
    if (self->state.loading) {
        snprintf(status, sizeof status, "%s (%.0f%%)", self->scene_name,
                 100.0 * self->state.progress);
    } else {
        snprintf(status, sizeof status, "%s (%u splats)", self->scene_name, self->state.splats);
    }
    if (self->state.loading || was_loading) set_title(self, status);
    for (mote_notice notice; mote_viewer_next_notice(self->viewer, &notice);) {
        if (notice.is_error && !self->has_scene)
            return MOTE_FAIL(error, MOTE_IO, "%s", notice.message);
        if (notice.is_error) set_title(self, notice.message);
        self->desc->notify(&notice);
    }
    self->has_scene |= !self->state.loading;
    return true;
}

static bool run_viewer(desktop *self, mote_error *error) {
    mote_viewer_begin_scene(self->viewer);
    if (self->desc->path_count == 0) mote_viewer_add_valley(self->viewer);
    for (size_t i = 0; i < self->desc->path_count; i++) {
        add_file(self, self->desc->paths[i]);
    }
    while (!self->closed) {
        int width, height;
        SDL_GL_GetDrawableSize(self->window, &width, &height);
        const bool was_loading = self->state.loading || !self->has_scene;
        self->state = mote_viewer_update(self->viewer, width, height, self->exposed);
        self->exposed = false;
        if (self->state.drew) SDL_GL_SwapWindow(self->window);
        if (!show_news(self, was_loading, error)) return false;
        handle_events(self);
    }
    return true;
}

/* With no display SDL falls back to a driver whose windows nobody can see or close. */
static bool start_video(mote_error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0) return true;
    return MOTE_FAIL(error, MOTE_GPU,
                     "there is no display to open a window on; mote render needs none");
}

static SDL_GLContext open_window(desktop *self, mote_error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    self->window = SDL_CreateWindow(
        "Mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, self->desc->width,
        self->desc->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_GLContext gl = self->window ? SDL_GL_CreateContext(self->window) : NULL;
    if (gl) {
        SDL_GL_SetSwapInterval(1);
    } else {
        mote_error_set(error, MOTE_GPU, "cannot open an OpenGL ES 3.0 window: %s", SDL_GetError());
    }
    return gl;
}

bool mote_desktop_run(mote_context *context, const mote_desktop_desc *desc, mote_error *error) {
    desktop self = {.desc = desc, .scene_name = "The valley"};
    SDL_GLContext gl = start_video(error) ? open_window(&self, error) : NULL;
    if (gl) self.viewer = mote_viewer_create(context, &desc->viewer, error);
    const bool ran = self.viewer && run_viewer(&self, error);
    mote_viewer_destroy(self.viewer);
    if (gl) SDL_GL_DeleteContext(gl);
    if (self.window) SDL_DestroyWindow(self.window);
    SDL_Quit();
    return ran;
}
