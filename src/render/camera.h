/* What the passes and the sort read off a camera. */
#ifndef MOTE_RENDER_CAMERA_H
#define MOTE_RENDER_CAMERA_H

#include "base/vector.h"

#include <mote/render.h>

bool mote_camera_check(const mote_camera *camera, mote_error *error);
bool mote_camera_equal(const mote_camera *a, const mote_camera *b);
mote_vec3 mote_camera_eye(const mote_camera *camera);
mote_vec3 mote_camera_forward(const mote_camera *camera);

#endif
