#include "render/camera.h"

#include "base/error.h"

static const double NEAR_PER_TARGET_DISTANCE = 1e-3;

static mote_vec3 view_row(const mote_camera *camera, int row) {
    return (mote_vec3){camera->view[row], camera->view[4 + row], camera->view[8 + row]};
}

mote_camera mote_camera_from_look(const mote_look *look, int width, int height) {
    const mote_vec3 eye = mote_vec3_load(look->eye);
    const mote_vec3 from_target = mote_vec3_sub(eye, mote_vec3_load(look->target));
    const mote_vec3 back = mote_vec3_unit_or(from_target, (mote_vec3){0, 0, 1});
    const mote_vec3 up = mote_vec3_across(back, mote_vec3_load(look->up));
    const mote_vec3 rows[3] = {mote_vec3_cross(up, back), up, back};

    mote_camera camera = {.width = width, .height = height, .view[15] = 1};
    for (int row = 0; row < 3; row++) {
        camera.view[row] = rows[row].x;
        camera.view[4 + row] = rows[row].y;
        camera.view[8 + row] = rows[row].z;
        camera.view[12 + row] = -mote_vec3_dot(rows[row], eye);
    }
    const double focal = 1 / tan(look->fov * MOTE_PI / 360);
    camera.projection[0] = focal * height / width;
    camera.projection[5] = focal;
    camera.projection[10] = camera.projection[11] = -1;
    camera.projection[14] = -2 * NEAR_PER_TARGET_DISTANCE * mote_vec3_length(from_target);
    return camera;
}

bool mote_camera_check(const mote_camera *camera, mote_error *error) {
    if (camera->width < 1 || camera->height < 1) {
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "the camera's viewport is %dx%d pixels",
                         camera->width, camera->height);
    }
    for (int i = 0; i < 16; i++) {
        if (isfinite(camera->view[i]) && isfinite(camera->projection[i])) continue;
        return MOTE_FAIL(error, MOTE_INVALID_ARGUMENT, "the camera's matrices are not finite");
    }
    return true;
}

bool mote_camera_equal(const mote_camera *a, const mote_camera *b) {
    for (int i = 0; i < 16; i++) {
        if (a->view[i] != b->view[i] || a->projection[i] != b->projection[i]) return false;
    }
    return a->width == b->width && a->height == b->height;
}

/* By the true inverse: far from the origin, a view that was rounded to floats is not a pure turn.
 */
mote_vec3 mote_camera_eye(const mote_camera *camera) {
    mote_vec3 eye = {0};
    for (int row = 0; row < 3; row++) {
        const mote_vec3 dual =
            mote_vec3_cross(view_row(camera, (row + 1) % 3), view_row(camera, (row + 2) % 3));
        const double determinant = mote_vec3_dot(view_row(camera, row), dual);
        eye = mote_vec3_blend(eye, 1, dual, -camera->view[12 + row] / determinant);
    }
    return eye;
}

mote_vec3 mote_camera_forward(const mote_camera *camera) {
    return mote_vec3_scale(view_row(camera, 2), -1);
}
