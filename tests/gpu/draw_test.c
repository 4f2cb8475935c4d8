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
                                  SETTINGS({MOTE_SETTING_SORT_BY_DEPTH, by_depth})));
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
    CHECK(picture_middle(picture_of_clouds(&cloud, 1, &camera,
                                           SETTINGS({MOTE_SETTING_SORT_BY_DEPTH, 1})))[1] > 250);
}

/* The grid's step, 1/128, is one that a float still holds at 70,000. The splats are stored
 * `stored` from the origin, and their matrix takes them the rest of the way. */
static picture grid_at(double offset, double stored, int method) {
    const model scene = model_of_balls(400, 0.002, 0.9);
    for (int i = 0; i < 400; i++) {
        const int column = i % 20, row = i / 20;
        scene.splats[i].center[0] = stored + column / 128.0;
        scene.splats[i].center[1] = stored + row / 128.0;
        scene.splats[i].center[2] = stored;
    }
    const mote_look look = {.eye = {offset + 0.013, offset + 0.021, offset + 0.2003},
                            .target = {offset + 0.07, offset + 0.07, offset},
                            .up = {0, 1, 0},
                            .fov = 50};
    const mote_camera camera = mote_camera_from_look(&look, 128, 128);
    mote_renderer *renderer = renderer_with(SETTINGS({MOTE_SETTING_METHOD, method}), NULL);
    mote_object *object =
        renderer_show_object(renderer, &(mote_object_desc){.cloud = model_to_cloud(&scene)});
    const double rest = offset - stored;
    const double matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, rest, rest, rest, 1};
    CHECK_OK(mote_object_set_matrix(object, matrix, &test_error));
    const picture image = picture_when_settled(renderer, &camera);
    mote_renderer_destroy(renderer);
    return image;
}

TEST(a_scene_far_from_the_origin_gives_the_same_picture) {
    for (int method = MOTE_METHOD_EWA; method <= MOTE_METHOD_RAYGS; method++) {
        const picture near = grid_at(0, 0, method);
        CHECK(picture_mean(near, 0) > 20);
        CHECK(picture_psnr(grid_at(500, 500, method), near) > 55);
        CHECK(picture_psnr(grid_at(70000, 70000, method), near) > 55);
        CHECK(picture_psnr(grid_at(6.4e6, 0, method), near) > 55);
    }
}

TEST(equal_splats_at_any_depth_have_one_size_and_the_right_order_under_an_orthographic_lens) {
    /* Nearer ones lie farther to the side, and the last two overlap. */
    static const double places[][2] = {{-16, -1}, {0, -10}, {16, -100}, {200, -1}, {199, -1.5}};
    const model scene = model_of_balls(5, 2, 1);
    for (int i = 0; i < 5; i++) {
        scene.splats[i].center[0] = places[i][0];
        scene.splats[i].center[2] = places[i][1] + 1;
        model_paint(&scene.splats[i], 1, i < 4, 0);
    }
    mote_camera camera = camera_at(0, 0, 1, 401, 17);
    camera_flatten(&camera, 8.5, 0.1, 1000);
    const picture image = picture_of_model(&scene, &camera);
    for (int x = 200 - 7; x <= 200 + 7; x++) {
        const int alpha = picture_at(image, x, 8)[3];
        CHECK_NEAR(picture_at(image, x - 16, 8)[3], alpha, 1);
        CHECK_NEAR(picture_at(image, x + 16, 8)[3], alpha, 1);
    }
    CHECK_NEAR(picture_at(image, 202, 8)[3], 255 * exp(-0.5 * 4 / 4.3), 2);
    CHECK(picture_at(image, 400, 8)[1] > 250);
}

TEST(a_scan_trained_with_antialiasing_keeps_its_brightness_at_smaller_sizes) {
    mote_cloud *cloud =
        mote_cloud_load_file(test_context(), test_data_path("antialiased.spz"), NULL, &test_error);
    CHECK_OK(cloud);
    const mote_sphere bulk = mote_cloud_bulk(cloud);
    mote_look look = {.up = {0, 1, 0}, .fov = 50};
    memcpy(look.target, bulk.center, sizeof look.target);
    memcpy(look.eye, bulk.center, sizeof look.eye);
    look.eye[2] += 2.5 * bulk.radius;
    mote_renderer *renderer = renderer_showing(cloud, NULL);
    double ratios[2];
    for (int as_trained = 1; as_trained >= 0; as_trained--) {
        const mote_camera full = mote_camera_from_look(&look, 640, 640);
        const double brightness = picture_mean(picture_when_settled(renderer, &full), 1);
        ratios[as_trained] = 1;
        for (int side = 320; side >= 160; side /= 2) {
            const mote_camera camera = mote_camera_from_look(&look, side, side);
            const double ratio =
                picture_mean(picture_when_settled(renderer, &camera), 1) / brightness;
            ratios[as_trained] = fmax(ratios[as_trained], fmax(ratio, 1 / ratio));
        }
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_PRE_BLUR, 0.3, &test_error));
    }
    mote_renderer_destroy(renderer);
    test_note("changes by a factor of %.3f, and %.3f uncompensated", ratios[1], ratios[0]);
    CHECK(ratios[1] < 1.1 && ratios[0] - 1 > 3 * (ratios[1] - 1));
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
