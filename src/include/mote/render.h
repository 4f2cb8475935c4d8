/* Drawing clouds with OpenGL ES 3.0 or WebGL2.
 *
 *     mote_renderer *renderer = mote_renderer_create(context, NULL, &error);
 *     mote_renderer_set_clouds(renderer, &cloud, 1, &error);
 *     for (;;) {
 *         clear the framebuffer, draw opaque things;
 *         mote_renderer_prepare(renderer, &camera, &frame, &error);
 *         mote_renderer_draw(renderer);
 *     }
 *
 * A frame never waits: uploads go in slices and sorting runs on worker threads, so a frame may show
 * part of the splats, in the order of an earlier camera. For a picture that must be exact, call
 * mote_renderer_settle in place of prepare.
 *
 * Call these on one thread, with the same GL context current. They leave GL's state as found. */
#ifndef MOTE_RENDER_H
#define MOTE_RENDER_H

#include <mote/cloud.h>

typedef struct mote_renderer mote_renderer;

typedef enum mote_sort_metric {
    MOTE_SORT_DISTANCE, /* from the eye: stays valid when the camera turns */
    MOTE_SORT_DEPTH,    /* along the view direction, as trainers sort */
} mote_sort_metric;

typedef struct mote_renderer_desc {
    mote_sort_metric sort;
    int sort_bits;        /* 16, 24 (the default) or 32 */
    size_t upload_budget; /* bytes sent to the GPU in one frame; default 16 MiB */
} mote_renderer_desc;

/* Column-major matrices, as in OpenGL. The view is a turn and a shift, and looks down -z. */
typedef struct mote_camera {
    double view[16];
    double projection[16];
    int width, height; /* of the viewport, in pixels */
} mote_camera;

typedef struct mote_look {
    double eye[3], target[3], up[3];
    double fov; /* vertical, in degrees */
} mote_look;

/* A perspective camera with no far plane, and a near plane in scale with the target's distance. */
mote_camera mote_camera_from_look(const mote_look *look, int width, int height);

typedef struct mote_frame {
    bool changed;     /* drawing now gives another picture than the last draw did */
    bool settled;     /* all is uploaded and sorted for this camera; if not, prepare again soon */
    uint32_t ordered; /* splats in the order that is shown */
    size_t uploaded_bytes; /* by this call */
} mote_frame;

mote_renderer *mote_renderer_create(mote_context *context, const mote_renderer_desc *desc,
                                    mote_error *error);

/* Waits for a sort in flight. Ignores NULL. */
void mote_renderer_destroy(mote_renderer *renderer);

/* Replaces what is drawn. The clouds are retained and sorted as one. On failure nothing changes. */
bool mote_renderer_set_clouds(mote_renderer *renderer, mote_cloud *const *clouds, size_t count,
                              mote_error *error);

/* Moves uploads and sorting along and projects the splats for the camera. frame may be NULL. */
bool mote_renderer_prepare(mote_renderer *renderer, const mote_camera *camera, mote_frame *frame,
                           mote_error *error);

/* Prepares until the frame is settled. It blocks, so keep it off a browser's main thread. */
bool mote_renderer_settle(mote_renderer *renderer, const mote_camera *camera, mote_error *error);

/* Blends what was last prepared into the bound framebuffer and viewport, as premultiplied,
 * sRGB-encoded colour. Depth is tested and not written. */
void mote_renderer_draw(mote_renderer *renderer);

#endif
