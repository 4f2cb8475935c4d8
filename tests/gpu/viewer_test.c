/* The viewer, as a host drives it. */
#include "base/clock.h"
#include "base/vector.h"
#include "picture.h"
#include "support/test.h"
#include "viewer/viewer.h"

#include <sched.h>

enum { SIZE = 64 };

/* Eight points at the corners of a cube around (10, 0, 0). */
static const char CUBE[] =
    "ply\nformat ascii 1.0\nelement vertex 8\n"
    "property float x\nproperty float y\nproperty float z\n"
    "property float opacity\n"
    "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n"
    "property float scale_0\nproperty float scale_1\nproperty float scale_2\n"
    "property float rot_0\nproperty float rot_1\nproperty float rot_2\n"
    "property float rot_3\nend_header\n"
    "9 -1 -1 9 1 1 1 -2 -2 -2 1 0 0 0\n11 -1 -1 9 1 1 1 -2 -2 -2 1 0 0 0\n"
    "9 1 -1 9 1 1 1 -2 -2 -2 1 0 0 0\n11 1 -1 9 1 1 1 -2 -2 -2 1 0 0 0\n"
    "9 -1 1 9 1 1 1 -2 -2 -2 1 0 0 0\n11 -1 1 9 1 1 1 -2 -2 -2 1 0 0 0\n"
    "9 1 1 9 1 1 1 -2 -2 -2 1 0 0 0\n11 1 1 9 1 1 1 -2 -2 -2 1 0 0 0\n";

typedef struct host {
    mote_viewer *viewer;
    mote_gpu_target target;
} host;

static mote_viewer_state run_until_idle(const host *app) {
    for (const double start = mote_clock(); mote_clock() < start + 60; sched_yield()) {
        const mote_viewer_state state = mote_viewer_update(app->viewer, SIZE, SIZE, false);
        if (!state.busy) return state;
    }
    test_fail(__FILE__, __LINE__, "the viewer stays busy");
}

static void stream(const host *app, const char *name, size_t size) {
    mote_viewer_begin_scene(app->viewer);
    const uint32_t id = mote_viewer_add_stream(app->viewer, name, 0);
    for (size_t i = 0; i < size; i++) {
        mote_viewer_stream_push(app->viewer, id, CUBE + i, 1);
    }
    mote_viewer_stream_end(app->viewer, id);
}

static host open_cube(void) {
    host app = {.viewer = mote_viewer_create(test_context(), NULL, &test_error)};
    CHECK_OK(app.viewer);
    CHECK_OK(mote_gpu_target_create(&app.target, SIZE, SIZE, &test_error));
    stream(&app, "cube.ply", strlen(CUBE));
    CHECK_EQUAL(run_until_idle(&app).splats, 8);
    return app;
}

static void close_host(host *app) {
    mote_viewer_destroy(app->viewer);
    mote_gpu_target_destroy(&app->target);
}

static mote_vec3 to_eye(const host *app) {
    const mote_look look = mote_viewer_look(app->viewer);
    return mote_vec3_sub(mote_vec3_load(look.eye), mote_vec3_load(look.target));
}

TEST(the_viewer_frames_a_stream_and_then_draws_no_more) {
    host app = open_cube();
    CHECK_NEAR(mote_viewer_look(app.viewer).target[0], 10, 1e-6);
    CHECK(picture_mean(picture_from_target(&app.target), 3) > 2);
    CHECK(!mote_viewer_update(app.viewer, SIZE, SIZE, false).drew);
    CHECK(mote_viewer_update(app.viewer, SIZE, SIZE, true).drew);
    close_host(&app);
}

TEST(the_viewer_orbits_at_one_distance_and_zooms_by_the_factor) {
    host app = open_cube();
    const mote_vec3 before = to_eye(&app);
    mote_viewer_orbit(app.viewer, 1, 0);
    CHECK(mote_viewer_update(app.viewer, SIZE, SIZE, false).drew);
    CHECK_NEAR(to_eye(&app).y, before.y, 1e-9);
    CHECK_NEAR(to_eye(&app).z, -before.z, 1e-9);
    mote_viewer_zoom(app.viewer, 0.5);
    mote_viewer_orbit(app.viewer, 0, 100);
    CHECK_NEAR(mote_vec3_length(to_eye(&app)), mote_vec3_length(before) / 2, 1e-9);
    CHECK(hypot(to_eye(&app).x, to_eye(&app).z) > 1e-5);
    close_host(&app);
}

TEST(the_viewer_keeps_its_scene_when_the_next_one_fails) {
    host app = open_cube();
    const picture before = picture_from_target(&app.target);
    stream(&app, "cut.ply", strlen(CUBE) - 50);
    CHECK_EQUAL(run_until_idle(&app).splats, 8);
    mote_notice notice;
    CHECK(mote_viewer_next_notice(app.viewer, &notice));
    CHECK(notice.is_error && strstr(notice.message, "cut.ply: "));
    mote_viewer_update(app.viewer, SIZE, SIZE, true);
    CHECK(isinf(picture_psnr(picture_from_target(&app.target), before)));
    close_host(&app);
}

TEST(the_viewer_drops_a_scene_that_is_overtaken) {
    host app = open_cube();
    mote_viewer_begin_scene(app.viewer);
    const uint32_t slow = mote_viewer_add_stream(app.viewer, "slow.ply", 0);
    mote_viewer_stream_push(app.viewer, slow, CUBE, 100);
    stream(&app, "quick.ply", strlen(CUBE));
    CHECK_EQUAL(mote_viewer_stream_state(app.viewer, slow), MOTE_STREAM_CLOSED);
    CHECK_EQUAL(run_until_idle(&app).splats, 8);
    CHECK(!mote_viewer_next_notice(app.viewer, &(mote_notice){0}));
    close_host(&app);
}
