/* The four methods, against the reference and against each other. */
#include "reference.h"
#include "support/test.h"

#include <mote/view.h>

enum { METHODS = MOTE_METHOD_RAYGS + 1 };
typedef enum lens_kind { CENTRED, OFF_CENTRE, FLAT, FLAT_OFF_CENTRE, LENS_KINDS } lens_kind;

static mote_camera camera_with_lens(lens_kind kind, bool stereo) {
    mote_camera camera = camera_at(1, 1.5, 2.5, 64, 48);
    if (kind >= FLAT) camera_flatten(&camera, 1.3, kind == FLAT ? 0.1 : -5, 10);
    if (kind == OFF_CENTRE || kind == FLAT_OFF_CENTRE) {
        const int shift = kind == OFF_CENTRE ? 8 : 12;
        camera.projection[shift] = 0.4;
        camera.projection[shift + 1] = -0.3;
        camera.projection[0] *= 1.2;
    }
    if (stereo) {
        camera_give_eyes(&camera, -0.1, 0.15);
        camera.eyes[1].width = 56;
        camera.eyes[1].height = 52;
    }
    return camera;
}

/* Gives the least PSNR among the eyes. */
static double against_reference(mote_renderer *renderer, const model *scene,
                                const mote_camera *camera, int method) {
    CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, method, &test_error));
    CHECK_OK(mote_renderer_settle(renderer, camera, &test_error));
    double least = INFINITY;
    for (int eye = 0; eye <= camera->stereo; eye++) {
        const picture expected =
            reference_picture_with(scene, camera, eye, SETTINGS({MOTE_SETTING_METHOD, method}));
        CHECK(picture_mean(expected, 1) > 5);
        least = fmin(least, picture_psnr(picture_of_eye(renderer, camera, eye), expected));
    }
    return least;
}

TEST(methods_match_the_reference_on_every_layout_lens_and_eye) {
    const model source = model_at_random(150, 0);
    double least = INFINITY;
    for (mote_layout layout = MOTE_LAYOUT_EXT; layout <= MOTE_LAYOUT_PACKED; layout++) {
        mote_cloud *cloud = model_to_layout(&source, layout);
        const model scene = model_of_cloud(cloud);
        mote_renderer *renderer = renderer_showing(cloud, NULL);
        for (int i = 0; i < METHODS * LENS_KINDS * 2; i++) {
            const int method = i % METHODS, kind = i / METHODS % LENS_KINDS;
            const mote_camera camera = camera_with_lens((lens_kind)kind, i >= METHODS * LENS_KINDS);
            const double psnr = against_reference(renderer, &scene, &camera, method);
            CHECK_THAT(psnr >= 50, "%.1f dB: method %d, layout %d, lens %d, stereo %d", psnr,
                       method, (int)layout, kind, camera.stereo);
            least = fmin(least, psnr);
        }
        mote_renderer_destroy(renderer);
    }
    test_note("at least %.1f dB", least);
}

TEST(methods_that_follow_rays_stay_true_at_110_degrees_and_ewa_does_not) {
    const model scene = model_at_random(200, 0);
    for (uint32_t i = 0; i < 3 * scene.count; i++) {
        scene.splats[i / 3].scale[i % 3] = test_uniform(0.01, 0.12);
    }
    mote_camera camera = camera_at(0.2, 0.1, 1.3, 96, 64);
    camera_set_fov(&camera, 110);
    const picture truth = reference_picture_with(&scene, &camera, 0,
                                                 SETTINGS({MOTE_SETTING_METHOD, MOTE_METHOD_HTGS}));
    mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
    for (int method = 0; method < METHODS; method++) {
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, method, &test_error));
        const double psnr = picture_psnr(picture_when_settled(renderer, &camera), truth);
        test_note("method %d: %.1f dB", method, psnr);
        CHECK(method == MOTE_METHOD_EWA ? psnr < 35 : psnr >= 40);
    }
    mote_renderer_destroy(renderer);
}

/* Large splats, many of which reach behind the eye or hold it. */
TEST(methods_that_follow_rays_stay_true_among_large_splats) {
    double least[METHODS] = {0, INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < 12; round++) {
        const model source = model_at_random(16, 0);
        for (uint32_t i = 0; i < 3 * source.count; i++) {
            source.splats[i / 3].scale[i % 3] = exp(test_uniform(-4, 0));
        }
        mote_cloud *cloud = model_to_cloud(&source);
        const model scene = model_of_cloud(cloud);
        mote_renderer *renderer = renderer_showing(cloud, NULL);
        mote_camera camera = camera_at(0.3, 0.2, 0.5, 64, 48);
        camera_set_fov(&camera, round % 2 ? 120 : 70);
        camera.projection[8] = round % 3 * 0.3;
        for (int method = MOTE_METHOD_3DGUT; method < METHODS; method++) {
            least[method] =
                fmin(least[method], against_reference(renderer, &scene, &camera, method));
        }
        mote_renderer_destroy(renderer);
    }
    test_note("3dgut %.1f, htgs %.1f and raygs %.1f dB", least[1], least[2], least[3]);
    CHECK(least[MOTE_METHOD_3DGUT] >= 40 && least[MOTE_METHOD_HTGS] >= 48 &&
          least[MOTE_METHOD_RAYGS] >= 48);
}

TEST(methods_agree_on_small_distant_splats) {
    const model scene = model_at_random(300, 0);
    mote_camera camera = camera_at(10, 20, 40, 96, 96);
    camera_set_fov(&camera, 3);
    mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
    const picture flat = picture_when_settled(renderer, &camera);
    CHECK(picture_mean(flat, 1) > 10);
    for (int method = MOTE_METHOD_3DGUT; method < METHODS; method++) {
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, method, &test_error));
        const double psnr = picture_psnr(picture_when_settled(renderer, &camera), flat);
        CHECK_THAT(psnr >= 52, "%.1f dB with method %d", psnr, method);
    }
    mote_renderer_destroy(renderer);
}

static int alpha_at(picture image, int x, int y) {
    return picture_at(image, image.width / 2 + x, image.height / 2 + y)[3];
}

TEST(methods_give_one_splat_a_centred_and_symmetric_falloff) {
    const model scene = model_of_balls(1, 0.25, 0.75);
    const mote_camera camera = camera_at(0, 0, 2, 65, 65);
    for (int method = 0; method < METHODS; method++) {
        mote_cloud *cloud = model_to_cloud(&scene);
        const picture image =
            picture_of_clouds(&cloud, 1, &camera, SETTINGS({MOTE_SETTING_METHOD, method}));
        CHECK_NEAR(alpha_at(image, 0, 0), 0.75 * 255, 1);
        CHECK_EQUAL(alpha_at(image, 32, 0), 0);
        for (int i = 0; i < 16 * 16; i++) {
            const int x = i % 16, y = i / 16, alpha = alpha_at(image, x, y);
            CHECK_NEAR(alpha_at(image, -x, y), alpha, 1);
            CHECK_NEAR(alpha_at(image, x, -y), alpha, 1);
            CHECK_NEAR(alpha_at(image, y, x), alpha, 1);
            CHECK(alpha_at(image, x + 1, y) <= alpha);
        }
    }
}

/* A hundred thousand of its deviations away, where a ray's distance cancels unless care is taken.
 */
TEST(methods_give_a_small_far_splat_its_exact_falloff) {
    const double distance = 1e5, deviation = 4; /* in pixels */
    const model scene = model_of_balls(1, 1, 1);
    mote_camera camera = camera_at(0, 0, distance, 33, 33);
    camera.projection[0] = camera.projection[5] = deviation * distance / 16.5;
    for (int method = 0; method < METHODS; method++) {
        mote_cloud *cloud = model_to_cloud(&scene);
        const picture image = picture_of_clouds(
            &cloud, 1, &camera, SETTINGS({MOTE_SETTING_METHOD, method}, {MOTE_SETTING_BLUR, 0}));
        for (int y = -7; y <= 7; y++) {
            for (int x = -7; x <= 7; x++) {
                CHECK_NEAR(alpha_at(image, x, y),
                           255 * exp(-(x * x + y * y) / (2 * deviation * deviation)), 1.5);
            }
        }
    }
}

static void show_order_of(mote_renderer *renderer, const mote_camera *camera) {
    mote_view *view = mote_renderer_view(renderer, 0, &test_error);
    mote_order *order = mote_view_sort(view, camera, &test_error);
    CHECK_OK(order && mote_order_poll(order, true) == MOTE_ORDER_SORTED);
    CHECK_OK(mote_view_apply(view, order, &test_error));
    mote_order_release(order);
}

TEST(methods_blend_back_to_front_and_the_other_way_under_a_reversed_order) {
    const model scene = model_of_balls(2, 0.2, 0.75);
    for (int i = 0; i < 2; i++) {
        scene.splats[i].center[2] = 0.5 - i;
        model_paint(&scene.splats[i], i == 0, i == 1, 0);
    }
    const mote_camera cameras[] = {camera_at(0, 0, 3, 33, 33), camera_at(0, 0, -3, 33, 33)};
    mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
    CHECK_OK(mote_renderer_settle(renderer, cameras, &test_error));
    CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_AUTO_SORT, 0, &test_error));
    for (int i = 0; i < 2 * METHODS; i++) {
        const int method = i / 2, last = i % 2;
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, method, &test_error));
        show_order_of(renderer, &cameras[last]);
        const uint8_t *pixel = picture_middle(picture_when_settled(renderer, cameras));
        CHECK_NEAR(pixel[last], 255 * 0.75, 1);
        CHECK_NEAR(pixel[1 - last], 255 * 0.75 * 0.25, 1);
    }
    mote_renderer_destroy(renderer);
}

TEST(methods_draw_splats_that_arrive_after_an_empty_frame) {
    const model scene = model_at_random(150, 0);
    const mote_camera camera = camera_with_lens(CENTRED, false);
    for (int method = 0; method < METHODS; method++) {
        mote_renderer *renderer = renderer_with(SETTINGS({MOTE_SETTING_METHOD, method}), NULL);
        CHECK(picture_mean(picture_when_settled(renderer, &camera), 3) == 0);
        mote_cloud *cloud = model_to_cloud(&scene);
        CHECK_OK(mote_renderer_set_clouds(renderer, &cloud, 1, &test_error));
        mote_cloud_release(cloud);
        CHECK(against_reference(renderer, &scene, &camera, method) >= 48);
        mote_renderer_destroy(renderer);
    }
}

/* The order and the colours are the head's, so these splats are of one colour. */
TEST(methods_give_each_eye_its_mono_picture) {
    const model scene = model_at_random(200, 0);
    for (uint32_t i = 0; i < scene.count; i++) {
        model_paint(&scene.splats[i], 1, 0.8, 0.6);
    }
    mote_camera camera = camera_with_lens(OFF_CENTRE, true);
    const mote_camera canted = camera_at(1.4, 1.4, 2.3, 1, 1);
    memcpy(camera.eyes[1].view, canted.view, sizeof canted.view);
    mote_renderer *renderer = renderer_showing(model_to_cloud(&scene), NULL);
    for (int method = 0; method < METHODS; method++) {
        CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_METHOD, method, &test_error));
        const picture eyes[] = {picture_when_settled(renderer, &camera),
                                picture_of_eye(renderer, &camera, 1)};
        for (int eye = 0; eye < 2; eye++) {
            const mote_camera mono = camera_of_eye(&camera, eye);
            CHECK(picture_mean(eyes[eye], 1) > 10);
            CHECK(picture_psnr(eyes[eye], picture_when_settled(renderer, &mono)) >= 54);
        }
    }
    mote_renderer_destroy(renderer);
}

TEST(methods_refuse_a_flat_eye_beside_a_perspective_one) {
    mote_camera camera = camera_with_lens(CENTRED, true);
    camera.eyes[1] = camera_with_lens(FLAT, true).eyes[1];
    mote_renderer *renderer = renderer_with(NULL, NULL);
    CHECK_FAILS(mote_renderer_prepare(renderer, &camera, NULL, &test_error), MOTE_INVALID_ARGUMENT,
                "orthographic");
    mote_renderer_destroy(renderer);
}
