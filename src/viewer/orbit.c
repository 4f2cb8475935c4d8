#include "viewer/orbit.h"

#include "base/vector.h"

static const double RADIANS_PER_HEIGHT = MOTE_PI, STEEPEST = MOTE_PI / 2 - 1e-4;
static const double NEAREST_PER_RADIUS = 1e-3, FARTHEST_PER_RADIUS = 1e3;

/* The camera's place around its target. `level` points to the eye along the ground. */
typedef struct bearing {
    mote_vec3 target, up, level, right;
    double distance, elevation;
} bearing;

static bearing bearing_of(const mote_look *look) {
    bearing at = {.target = mote_vec3_load(look->target)};
    const mote_vec3 to_eye = mote_vec3_sub(mote_vec3_load(look->eye), at.target);
    at.up = mote_vec3_unit_or(mote_vec3_load(look->up), (mote_vec3){0, 1, 0});
    at.level = mote_vec3_across(at.up, to_eye);
    at.right = mote_vec3_cross(at.up, at.level);
    at.distance = mote_vec3_length(to_eye);
    at.elevation = atan2(mote_vec3_dot(to_eye, at.up), mote_vec3_dot(to_eye, at.level));
    return at;
}

static void place(mote_look *look, const bearing *at) {
    const mote_vec3 back =
        mote_vec3_blend(at->level, cos(at->elevation), at->up, sin(at->elevation));
    mote_vec3_store(look->target, at->target);
    mote_vec3_store(look->eye, mote_vec3_blend(at->target, 1, back, at->distance));
}

void mote_look_orbit(mote_look *look, double dx, double dy) {
    if (!isfinite(dx + dy)) return;
    bearing at = bearing_of(look);
    const double turn = -dx * RADIANS_PER_HEIGHT;
    at.level = mote_vec3_blend(at.level, cos(turn), at.right, sin(turn));
    at.elevation = fmax(-STEEPEST, fmin(at.elevation + dy * RADIANS_PER_HEIGHT, STEEPEST));
    place(look, &at);
}

void mote_look_pan(mote_look *look, double dx, double dy) {
    if (!isfinite(dx + dy)) return;
    bearing at = bearing_of(look);
    const double height = 2 * at.distance * tan(look->fov * MOTE_PI / 360);
    const mote_vec3 screen_up =
        mote_vec3_blend(at.up, cos(at.elevation), at.level, -sin(at.elevation));
    at.target =
        mote_vec3_add(at.target, mote_vec3_blend(at.right, -dx * height, screen_up, dy * height));
    place(look, &at);
}

void mote_look_zoom(mote_look *look, double factor, double scene_radius) {
    if (!(factor > 0)) return;
    bearing at = bearing_of(look);
    const double nearest = fmin(at.distance, NEAREST_PER_RADIUS * scene_radius);
    const double farthest = fmax(at.distance, FARTHEST_PER_RADIUS * scene_radius);
    at.distance = fmax(nearest, fmin(at.distance * factor, farthest));
    place(look, &at);
}
