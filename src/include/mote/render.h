/* Drawing with OpenGL ES 3.0 or WebGL2.
 *
 *     mote_device *device = mote_device_create(context, NULL, &error);
 *     mote_renderer *renderer = mote_renderer_create(device, NULL, &error);
 *     mote_renderer_set_clouds(renderer, &cloud, 1, &error);
 *     for (;;) {
 *         clear the framebuffer, draw opaque things;
 *         mote_renderer_prepare(renderer, &camera, &frame, &error);
 *         mote_renderer_draw(renderer);
 *     }
 *
 * A frame never waits: uploads go in slices and sorting runs on worker threads, so a frame may show
 * part of the splats, in the order of an earlier camera. For a picture that must be exact, call
 * mote_renderer_settle in place of prepare. Every call leaves GL's state as it found it, unless
 * the device owns the context. */
#ifndef MOTE_RENDER_H
#define MOTE_RENDER_H

#include <mote/camera.h>
#include <mote/scene.h>

MOTE_BEGIN_C

typedef struct mote_renderer mote_renderer;

typedef struct mote_renderer_desc {
    size_t upload_budget;  /* bytes sent to the GPU in one frame; default 16 MiB */
    mote_context *workers; /* whose threads sort; default: up to four that the device keeps */
    /* Says that another frame has something new to do. It may be called on a worker thread, and
     * must not call Mote. */
    void (*on_redraw)(void *user);
    void *user;
} mote_renderer_desc;

mote_renderer *mote_renderer_create(mote_device *device, const mote_renderer_desc *desc,
                                    mote_error *error);

/* Fails the sorts in flight, and lets go of all that the renderer and its views hold. They can
 * still be called: they draw nothing, and what can fail does. */
void mote_renderer_dispose(mote_renderer *renderer);

/* Disposes and frees it. Ignores NULL. */
void mote_renderer_destroy(mote_renderer *renderer);

/* These replace what is drawn, from the next order on. NULL is nothing. */
bool mote_renderer_set_collection(mote_renderer *renderer, mote_collection *collection,
                                  mote_error *error);
bool mote_renderer_set_clouds(mote_renderer *renderer, mote_cloud *const *clouds, size_t count,
                              mote_error *error);

bool mote_renderer_set(mote_renderer *renderer, mote_setting setting, double value,
                       mote_error *error);

/* They run in turn on every splat. */
bool mote_renderer_set_modifiers(mote_renderer *renderer, mote_shader *const *modifiers,
                                 size_t count, mote_error *error);

typedef struct mote_frame {
    bool changed; /* drawing now gives another picture than the last draw did */
    bool settled; /* all is uploaded and sorted for this camera; if not, prepare again soon */
    bool sorted_on_gpu;
    uint32_t ordered; /* splats in the order that is shown; from the GPU, all that it was given */
    size_t uploaded_bytes; /* by this call */
} mote_frame;

/* Moves uploads and sorting along and projects the splats for the camera. frame may be NULL. */
bool mote_renderer_prepare(mote_renderer *renderer, const mote_camera *camera, mote_frame *frame,
                           mote_error *error);

/* Prepares until the frame is settled. It blocks, so keep it off a browser's main thread. */
bool mote_renderer_settle(mote_renderer *renderer, const mote_camera *camera, mote_error *error);

/* Blends what was last prepared into the bound framebuffer and viewport, as premultiplied,
 * sRGB-encoded colour. Depth is tested and not written. In stereo, draw each eye, 0 and 1. */
void mote_renderer_draw(mote_renderer *renderer);
void mote_renderer_draw_eye(mote_renderer *renderer, int eye);

/* The GPU's time for the latest pass of each kind whose result has arrived, or else 0. */
typedef struct mote_timings {
    double keys_ms; /* or the whole sort, if that is on the GPU */
    double projection_ms, draw_ms;
} mote_timings;

/* Needs MOTE_SETTING_TIMINGS. Fails where the context has no timer queries. */
bool mote_renderer_timings(mote_renderer *renderer, mote_timings *timings, mote_error *error);

MOTE_END_C

#endif
