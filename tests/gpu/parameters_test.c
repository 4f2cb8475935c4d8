/* What each setting does to the picture, with every method that it applies to. */
#include "base/memory.h"
#include "reference.h"
#include "support/test.h"

enum { METHODS = MOTE_METHOD_RAYGS + 1, EVERY_METHOD = METHODS, EWA_ALONE = 1 };

typedef struct trial {
    int methods;
    setting first, second;
} trial;

#define NO_OTHER                                                                                   \
    { MOTE_SETTING_METHOD, INFINITY }

/* The picture must match the reference, and be far from that of the defaults. */
static void check_trial(const model *source, const mote_camera *camera, const trial *tried) {
    /* Where corners snap to sixteenths of a pixel, some pixels on a hard edge change sides. */
    const bool is_hard = tried->first.name == MOTE_SETTING_FALLOFF && tried->first.value == 0;
    const double least = is_hard && mote_gl_integer(GL_SUBPIXEL_BITS) < 8 ? 35 : 40;
    for (int method = 0; method < tried->methods; method++) {
        mote_cloud *cloud = model_to_layout(source, MOTE_LAYOUT_EXT);
        const model scene = model_of_cloud(cloud);
        const setting *settings =
            SETTINGS({MOTE_SETTING_METHOD, method}, tried->first, tried->second);
        const picture image = picture_of_clouds(&cloud, 1, camera, settings);
        const double near =
            picture_psnr(image, reference_picture_with(&scene, camera, 0, settings));
        const double far =
            picture_psnr(image, reference_picture_with(&scene, camera, 0,
                                                       SETTINGS({MOTE_SETTING_METHOD, method})));
        CHECK_THAT(near >= least && near > far + 6,
                   "%.1f dB, and %.1f from the defaults: setting %d at %g, method %d", near, far,
                   (int)tried->first.name, tried->first.value, method);
    }
}

TEST(parameters_each_change_the_picture_as_the_reference_does) {
    static const trial trials[] = {
        {EVERY_METHOD, {MOTE_SETTING_MAX_STD_DEV, 1.5}, NO_OTHER},
        {EVERY_METHOD, {MOTE_SETTING_MIN_ALPHA, 0.2}, NO_OTHER},
        {EVERY_METHOD, {MOTE_SETTING_FALLOFF, 0}, {MOTE_SETTING_MAX_STD_DEV, 1}},
        {EVERY_METHOD, {MOTE_SETTING_FALLOFF, 0.7}, NO_OTHER},
        {EVERY_METHOD, {MOTE_SETTING_BLUR, 2}, NO_OTHER},
        {EVERY_METHOD, {MOTE_SETTING_PRE_BLUR, 2}, NO_OTHER},
        {EVERY_METHOD, {MOTE_SETTING_BLUR, 1}, {MOTE_SETTING_PRE_BLUR, 1}},
        {EVERY_METHOD, {MOTE_SETTING_BLUR, 0}, {MOTE_SETTING_MIN_ALPHA, 0}},
        {EVERY_METHOD, {MOTE_SETTING_FOCAL_DISTANCE, 2.5}, {MOTE_SETTING_APERTURE_TAN, 0.2}},
        {EWA_ALONE, {MOTE_SETTING_CLIP_XY, 0.5}, NO_OTHER},
        {EWA_ALONE, {MOTE_SETTING_MIN_PIXEL_RADIUS, 4}, NO_OTHER},
        {EWA_ALONE, {MOTE_SETTING_MAX_PIXEL_RADIUS, 3}, NO_OTHER},
        {EWA_ALONE, {MOTE_SETTING_MIN_CONTRIBUTION, 4}, NO_OTHER},
    };
    const model scene = model_at_random(120, 0);
    const mote_camera camera = camera_at(1, 1.5, 2.5, 64, 48);
    for (size_t i = 0; i < MOTE_COUNT_OF(trials); i++) {
        check_trial(&scene, &camera, &trials[i]);
    }
    mote_camera flat = camera;
    camera_flatten(&flat, 1.3, 0.1, 10);
    check_trial(
        &scene, &flat,
        &(trial){EWA_ALONE, {MOTE_SETTING_FOCAL_DISTANCE, 3}, {MOTE_SETTING_APERTURE_TAN, 0.2}});
}

TEST(parameters_draw_opacity_above_one_larger_or_harder) {
    const model scene = model_at_random(40, 0);
    for (uint32_t i = 0; i < scene.count; i++) {
        scene.splats[i].opacity = i % 4 == 0 ? 0.5 : test_uniform(1, i % 4 == 1 ? 1.9 : 1.4);
        for (int axis = 0; axis < 3; axis++) {
            scene.splats[i].scale[axis] = test_uniform(0.004, 0.02);
        }
    }
    const mote_camera camera = camera_at(1, 1.5, 2.5, 96, 64);
    check_trial(&scene, &camera, &(trial){EVERY_METHOD, {MOTE_SETTING_LOD_INFLATE, 0}, NO_OTHER});
    check_trial(&scene, &camera,
                &(trial){EVERY_METHOD, {MOTE_SETTING_LOD_INFLATE, 0}, {MOTE_SETTING_BLUR, 0.3}});
    check_trial(&scene, &camera,
                &(trial){EVERY_METHOD, {MOTE_SETTING_LOD_INFLATE, 1}, {MOTE_SETTING_BLUR, 4}});
}

/* How far the lit pixels reach from the middle along x or y, or -1 if there are none. */
static int lit_reach(const model *scene, const setting *settings) {
    const mote_camera camera = camera_at(0, 0, 4, 65, 65);
    const picture image =
        picture_of_clouds((mote_cloud *[]){model_to_cloud(scene)}, 1, &camera, settings);
    int reach = -1;
    for (int i = 0; i < 65 * 65; i++) {
        const int x = i % 65, y = i / 65;
        const int away = MOTE_MAX(MOTE_MAX(x, 64 - x), MOTE_MAX(y, 64 - y)) - 32;
        if (picture_at(image, x, y)[3] > 0) reach = MOTE_MAX(reach, away);
    }
    return reach;
}

TEST(parameters_limit_pixel_radii_for_all_but_raygs) {
    const model small = model_of_balls(1, 0.4, 1), around_eye = model_of_balls(1, 3, 1);
    small.splats[0].scale[1] = 0.3;
    around_eye.splats[0].scale[1] = 2;
    for (int method = 0; method < METHODS; method++) {
        const setting chosen = {MOTE_SETTING_METHOD, method};
        const int whole = lit_reach(&small, SETTINGS(chosen));
        CHECK_NEAR(whole, 20, 1);
        CHECK_EQUAL(lit_reach(&small, SETTINGS(chosen, {MOTE_SETTING_MIN_PIXEL_RADIUS, 18})),
                    whole);
        CHECK_EQUAL(lit_reach(&small, SETTINGS(chosen, {MOTE_SETTING_MIN_PIXEL_RADIUS, 22})),
                    method == MOTE_METHOD_RAYGS ? whole : -1);
        for (int cap = 4; cap <= 12; cap += 8) {
            const setting *capped = SETTINGS(chosen, {MOTE_SETTING_MAX_PIXEL_RADIUS, cap + 0.5});
            CHECK_EQUAL(lit_reach(&small, capped), method == MOTE_METHOD_RAYGS ? whole : cap);
            CHECK_EQUAL(lit_reach(&around_eye, capped), method == MOTE_METHOD_RAYGS ? -1 : cap);
        }
    }
}

TEST(parameters_of_an_object_win_over_the_renderers) {
    const model scene = model_at_random(120, 0);
    const mote_camera camera = camera_at(1, 1.5, 2.5, 64, 48);
    const picture expected =
        reference_picture_with(&scene, &camera, 0, SETTINGS({MOTE_SETTING_BLUR, 3}));
    mote_renderer *renderer = renderer_with(SETTINGS({MOTE_SETTING_BLUR, 0.1}), NULL);
    mote_object *object =
        renderer_show_object(renderer, &(mote_object_desc){.cloud = model_to_cloud(&scene)});
    const picture inherited = picture_when_settled(renderer, &camera);
    CHECK(picture_psnr(inherited, expected) < 40);
    CHECK_OK(mote_object_set(object, MOTE_SETTING_BLUR, 3, &test_error));
    CHECK(picture_psnr(picture_when_settled(renderer, &camera), expected) >= 48);
    CHECK_OK(mote_object_set(object, MOTE_SETTING_BLUR, MOTE_INHERIT, &test_error));
    CHECK(isinf(picture_psnr(picture_when_settled(renderer, &camera), inherited)));
    mote_renderer_destroy(renderer);
}

TEST(parameters_give_linear_light_on_request) {
    const model scene = model_of_balls(1, 1, 1);
    model_paint(scene.splats, 0.5, 0.02, 1);
    const mote_camera camera = camera_at(0, 0, 2, 33, 33);
    mote_cloud *cloud = model_to_cloud(&scene);
    const uint8_t *pixel = picture_middle(
        picture_of_clouds(&cloud, 1, &camera, SETTINGS({MOTE_SETTING_LINEAR_OUTPUT, 1})));
    CHECK_NEAR(pixel[0], 255 * pow((0.5 + 0.055) / 1.055, 2.4), 1);
    CHECK_NEAR(pixel[1], 255 * 0.02 / 12.92, 1);
    CHECK_EQUAL(pixel[2], 255);
}
