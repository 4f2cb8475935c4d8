/* Cameras. Matrices are column-major, as in OpenGL. A view matrix takes the world to the eye's
 * space by a turn and a shift, and the eye looks down -z. */
#ifndef MOTE_CAMERA_H
#define MOTE_CAMERA_H

#include <mote/context.h>

MOTE_BEGIN_C

typedef struct mote_view mote_view;

typedef struct mote_eye {
    double view[16];
    double projection[16];
    int width, height;
} mote_eye;

/* A depth buffer that holds log((d + offset) / (near + offset)) / log((far + offset) / (near +
 * offset)) for the view depth d. three.js has offset 1 and near 0, and in node materials offset 0.
 */
typedef struct mote_log_depth {
    double offset, near, far; /* all zero for ordinary depth */
} mote_log_depth;

typedef struct mote_camera {
    double view[16];
    double projection[16]; /* perspective or orthographic, and it may be off-centre */
    int width, height;     /* of the viewport, in pixels */

    /* In stereo `view` is the head's, which SH and the sort follow, and the eyes give the rest. */
    bool stereo;
    mote_eye eyes[2];

    bool zero_to_one; /* the projections map depth to 0..1, as for Vulkan, and not to -1..1 */
    mote_log_depth log_depth;

    /* Cameras that take turns need a view each: one that is given, or the renderer's for a key. */
    mote_view *through;
    uintptr_t key;
} mote_camera;

typedef struct mote_look {
    double eye[3], target[3], up[3];
    double fov; /* vertical, in degrees */
} mote_look;

/* A perspective camera with no far plane, and a near plane in scale with the target's distance. */
mote_camera mote_camera_from_look(const mote_look *look, int width, int height);

MOTE_END_C

#endif
