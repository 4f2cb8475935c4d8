/* What the picture shows, against the reference and against figures worked out by hand. */
#include "reference.h"
#include "support/test.h"

static void check_against_reference(const model *scene, const mote_camera *camera) {
    const picture expected = reference_picture(scene, camera);
    CHECK(picture_mean(expected, 1) > 5);
    const double psnr = picture_psnr(picture_of_model(scene, camera), expected);
    CHECK_THAT(psnr >= 48, "%.1f dB at SH degree %d", psnr, scene->sh_degree);
}

TEST(every_sh_degree_matches_the_reference) {
    const mote_camera camera = camera_at(1, 1.5, 2.5, 128, 96);
    for (int degree = 0; degree <= MOTE_MAX_SH_DEGREE; degree++) {
        const model scene = model_at_random(300, degree);
        check_against_reference(&scene, &camera);
    }
}

TEST(an_antialiased_cloud_is_compensated_and_a_plain_one_is_not) {
    const mote_camera camera = camera_at(0, 0, 4, 64, 48);
    model scene = model_at_random(500, 0);
    const double plain = picture_mean(picture_of_model(&scene, &camera), 3);
    scene.antialiased = true;
    CHECK(picture_mean(picture_of_model(&scene, &camera), 3) < 0.8 * plain);
    check_against_reference(&scene, &camera);
}

TEST(a_camera_among_the_splats_matches_the_reference) {
    const model scene = model_at_random(300, 1);
    const mote_camera camera = camera_at(0.3, 0.1, 0.6, 128, 96);
    check_against_reference(&scene, &camera);
}

TEST(an_orthographic_camera_matches_the_reference) {
    const model scene = model_at_random(300, 0);
    mote_camera camera = camera_at(2, 1, 3, 128, 96);
    camera_flatten(&camera, 1.2, 0.1, 10);
    check_against_reference(&scene, &camera);
}

TEST(colours_blend_srgb_encoded_and_premultiplied) {
    const mote_camera camera = camera_at(0, 0, 2, 33, 33);
    const model scene = model_of_balls(1, 1, 0.5);
    const uint8_t *pixel = picture_middle(picture_of_model(&scene, &camera));
    CHECK_NEAR(pixel[0], 127.5, 0.5);
    CHECK_NEAR(pixel[3], 127.5, 0.5);
}

TEST(a_colour_above_one_is_not_clamped_before_blending) {
    const mote_camera camera = camera_at(0, 0, 2, 33, 33);
    const model scene = model_of_balls(1, 1, 0.4);
    model_paint(scene.splats, 2, -1, 0.5);
    const uint8_t *pixel = picture_middle(picture_of_model(&scene, &camera));
    CHECK_NEAR(pixel[0], 204, 1);
    CHECK_EQUAL(pixel[1], 0);
    CHECK_NEAR(pixel[2], 51, 1);
}

TEST(sheets_a_millimetre_apart_keep_their_order_beside_a_splat_100_km_away) {
    const model scene = model_of_balls(3, 0.3, 1);
    for (int i = 0; i < 2; i++) {
        scene.splats[i].scale[2] = 0;
        scene.splats[i].center[2] = i == 0 ? 0.0005 : -0.0005;
        model_paint(&scene.splats[i], i == 0, i == 1, 0);
    }
    scene.splats[2].center[0] = 1e5;
    for (int front = 0; front < 2; front++) {
        const mote_camera camera = camera_at(0, 0, front == 0 ? 1 : -1, 33, 33);
        for (int by_depth = 0; by_depth < 2; by_depth++) {
            const uint8_t *pixel = picture_middle(
                picture_of_clouds((mote_cloud *[]){model_to_cloud(&scene)}, 1, &camera,
                                  SETTINGS({MOTE_SORT_BY_DEPTH, by_depth})));
            CHECK_EQUAL(pixel[front], 255);
            CHECK_EQUAL(pixel[1 - front], 0);
        }
    }
}

TEST(distance_and_depth_disagree_about_a_splat_off_to_the_side) {
    const mote_camera camera = camera_at(0, 0, 2, 33, 33);
    const model scene = model_of_balls(2, 10, 1);
    model_paint(&scene.splats[0], 1, 0, 0);
    model_paint(&scene.splats[1], 0, 1, 0);
    scene.splats[1].center[0] = 0.8;
    scene.splats[1].center[2] = 0.05;
    CHECK(picture_middle(picture_of_model(&scene, &camera))[0] > 250);
    mote_cloud *cloud = model_to_cloud(&scene);
    CHECK(picture_middle(
              picture_of_clouds(&cloud, 1, &camera, SETTINGS({MOTE_SORT_BY_DEPTH, 1})))[1] > 250);
}

/* The grid's step, 1/128, is one that a float still holds at 70,000. */
static picture grid_at(double offset) {
    const model scene = model_of_balls(400, 0.002, 0.9);
    for (int i = 0; i < 400; i++) {
        const int column = i % 20, row = i / 20;
        scene.splats[i].center[0] = offset + column / 128.0;
        scene.splats[i].center[1] = offset + row / 128.0;
        scene.splats[i].center[2] = offset;
    }
    const mote_look look = {.eye = {offset + 0.013, offset + 0.021, offset + 0.2003},
                            .target = {offset + 0.07, offset + 0.07, offset},
                            .up = {0, 1, 0},
                            .fov = 50};
    const mote_camera camera = mote_camera_from_look(&look, 128, 128);
    return picture_of_model(&scene, &camera);
}

TEST(a_scene_far_from_the_origin_gives_the_same_picture) {
    const picture near = grid_at(0);
    CHECK(picture_mean(near, 0) > 20);
    CHECK(picture_psnr(grid_at(500), near) > 55);
    CHECK(picture_psnr(grid_at(70000), near) > 55);
}

TEST(two_clouds_are_sorted_as_one) {
    const mote_camera camera = camera_at(1, 1, 3, 96, 96);
    const model whole = model_at_random(3000, 2);
    model front = whole, back = whole;
    front.count = 1234;
    back.splats += front.count;
    back.count -= front.count;
    mote_cloud *parts[] = {model_to_cloud(&front), model_to_cloud(&back)};
    CHECK(isinf(picture_psnr(picture_of_clouds(parts, 2, &camera, NULL),
                             picture_of_model(&whole, &camera))));
}

TEST(splats_behind_the_eye_and_an_empty_cloud_draw_nothing) {
    const mote_camera camera = camera_at(0, 0, 2, 32, 32);
    model scene = model_of_balls(1, 1, 1);
    scene.splats[0].center[2] = 2.1;
    CHECK(picture_mean(picture_of_model(&scene, &camera), 3) == 0);
    scene.count = 0;
    CHECK(picture_mean(picture_of_model(&scene, &camera), 3) == 0);
}
