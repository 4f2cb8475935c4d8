#include "picture.h"
#include "support/test.h"

#include <mote/view.h>

enum { WIDTH = 96, HEIGHT = 64 };

static mote_view *settled_view(mote_renderer *renderer, const mote_camera *camera) {
    CHECK_OK(mote_renderer_settle(renderer, camera, &test_error));
    return mote_renderer_view(renderer, 0, &test_error);
}

static mote_pick_state pick_at(mote_view *view, int eye, double x, double y, mote_pick *pick) {
    CHECK_OK(mote_view_pick(view, eye, x, y, &test_error));
    return mote_view_picked(view, true, pick);
}

static void pixel_of(const mote_camera *camera, const double point[3], double pixel[2]) {
    double in_view[4] = {0}, clip[4] = {0};
    for (int i = 0; i < 16; i++) {
        in_view[i % 4] += camera->view[i] * (i < 12 ? point[i / 4] : 1);
    }
    for (int i = 0; i < 16; i++) {
        clip[i % 4] += camera->projection[i] * in_view[i / 4];
    }
    pixel[0] = camera->width * (1 + clip[0] / clip[3]) / 2;
    pixel[1] = camera->height * (1 - clip[1] / clip[3]) / 2;
}

static model ring_of_balls(void) {
    const model scene = model_of_balls(6, 0.06, 1);
    for (uint32_t i = 0; i < scene.count; i++) {
        memcpy(scene.splats[i].center, (double[]){0.5 * cos(i), 0.5 * sin(i), 0.1 * i},
               sizeof scene.splats->center);
    }
    return scene;
}

/* The first object draws the whole ring, and the second two of it, moved aside. */
static void show_two_rings(mote_renderer *renderer, const model *ring, const uint32_t indices[2],
                           mote_object *objects[2]) {
    mote_cloud *cloud = model_to_cloud(ring);
    for (int i = 0; i < 2; i++) {
        const mote_object_desc desc = {
            .cloud = cloud, .indices = i ? indices : NULL, .count = i ? 2 : 0};
        const double shift[16] = {[0] = 1, [5] = 1, [10] = 1, [12] = i ? 0.8 : -0.8, [15] = 1};
        CHECK_OK(objects[i] = mote_object_create(test_device(), &desc, &test_error));
        CHECK_OK(mote_object_set_matrix(objects[i], shift, &test_error));
    }
    mote_collection *both = mote_collection_create(test_device(), objects, 2, &test_error);
    CHECK_OK(both && mote_renderer_set_collection(renderer, both, &test_error));
    mote_collection_release(both);
    mote_object_release(objects[0]);
    mote_object_release(objects[1]);
    mote_cloud_release(cloud);
}

TEST(pick_gives_the_point_the_object_and_the_index_with_every_method_and_lens) {
    static const uint32_t indices[] = {4, 1};
    const model ring = ring_of_balls();
    mote_renderer *renderer = renderer_with(NULL, NULL);
    mote_object *objects[2];
    show_two_rings(renderer, &ring, indices, objects);
    for (int variant = 0; variant < 7; variant++) {
        mote_camera camera = camera_at(0.5, 0.4, 3, WIDTH, HEIGHT);
        camera.projection[9] = 0.1;
        if (variant == 4) camera_flatten(&camera, 1.2, -3, 20);
        if (variant >= 5) camera_give_eyes(&camera, -0.2, 0.2);
        const int eye = variant == 6;
        const mote_camera own = camera_of_eye(&camera, eye);
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, variant % 4, &test_error));
        mote_view *view = settled_view(renderer, &camera);
        for (uint32_t slot = 0; slot < ring.count + 2; slot++) {
            const size_t place = slot >= ring.count;
            const uint32_t index = place ? indices[slot - ring.count] : slot;
            const double *c = ring.splats[index].center;
            const double point[3] = {c[0] + (place ? 0.8 : -0.8), c[1], c[2]};
            double pixel[2];
            pixel_of(&own, point, pixel);
            mote_pick pick;
            CHECK_EQUAL(pick_at(view, eye, pixel[0], pixel[1], &pick), MOTE_PICK_HIT);
            CHECK(pick.object == objects[place] && pick.place == place);
            CHECK_EQUAL(pick.index, index);
            for (int axis = 0; axis < 3; axis++) {
                CHECK_NEAR(pick.point[axis], point[axis], 2e-4);
            }
        }
    }
    mote_renderer_destroy(renderer);
}

TEST(pick_looks_through_haze_and_stops_where_half_the_opacity_is) {
    static const struct {
        double front, back;
        int index;
    } cases[] = {{0.3, 1, 1}, {0.7, 1, 0}, {0.4, 0.1, 0}, {0.06, 0.06, -1}};
    const mote_camera camera = camera_at(0, 0, 3, WIDTH, HEIGHT);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const model scene = model_of_balls(2, 0.5, cases[i].back);
        scene.splats[0].center[2] = 1;
        scene.splats[0].opacity = cases[i].front;
        mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
        mote_pick pick;
        const mote_pick_state state =
            pick_at(settled_view(renderer, &camera), 0, WIDTH / 2.0, HEIGHT / 2.0, &pick);
        CHECK_EQUAL(state == MOTE_PICK_HIT ? (int)pick.index : -1, cases[i].index);
        mote_renderer_destroy(renderer);
    }
}

TEST(pick_misses_the_background_the_outside_and_a_view_with_no_frame) {
    const model scene = model_of_balls(1, 0.1, 1);
    const mote_camera camera = camera_at(0, 0, 3, WIDTH, HEIGHT);
    mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
    mote_view *view = mote_renderer_view(renderer, 0, &test_error);
    mote_pick pick;
    CHECK_EQUAL(pick_at(view, 0, 48, 32, &pick), MOTE_PICK_MISS);
    const picture before = picture_when_settled(renderer, &camera);
    CHECK_EQUAL(pick_at(view, 0, 48, 32, &pick), MOTE_PICK_HIT);
    CHECK_EQUAL(pick_at(view, 0, 5, 5, &pick), MOTE_PICK_MISS);
    CHECK_EQUAL(pick_at(view, 0, -1, 32, &pick), MOTE_PICK_MISS);
    CHECK_EQUAL(pick_at(view, 0, NAN, 32, &pick), MOTE_PICK_MISS);
    CHECK_EQUAL(pick_at(view, 1, 48, 32, &pick), MOTE_PICK_MISS);
    CHECK(isinf(picture_psnr(picture_of_frame(renderer, &camera), before)));
    mote_renderer_destroy(renderer);
}

TEST(pick_answers_for_its_own_frame_while_later_ones_are_drawn) {
    const model scene = model_of_balls(1, 0.1, 1);
    const mote_camera camera = camera_at(0, 0, 3, WIDTH, HEIGHT);
    const mote_camera later = camera_at(5, 1, 0, WIDTH, HEIGHT);
    mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
    mote_view *view = settled_view(renderer, &camera);
    mote_pick pick;
    CHECK_OK(mote_view_pick(view, 0, 5, 5, &test_error));
    CHECK_OK(mote_view_pick(view, 0, 48, 32, &test_error));
    CHECK(mote_view_picked(view, false, &pick) != MOTE_PICK_MISS);
    CHECK_OK(mote_renderer_set_collection(renderer, NULL, &test_error));
    CHECK(picture_mean(picture_when_settled(renderer, &later), 3) == 0);
    CHECK_EQUAL(mote_view_picked(view, true, &pick), MOTE_PICK_HIT);
    CHECK_NEAR(hypot(pick.point[0], pick.point[2]), 0, 1e-4);
    CHECK_OK(mote_object_set(pick.object, MOTE_SETTING_BLUR, 1, &test_error));
    mote_renderer_destroy(renderer);
}
