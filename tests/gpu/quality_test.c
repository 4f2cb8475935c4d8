/* The presets, and what their guard leaves out of the order and the projection. */
#include "render/view.h"
#include "stage.h"

#include <mote/valley.h>

static mote_camera looking(double x, double z) {
    return mote_camera_from_look(&(mote_look){{x / 100, -2, 0}, {x, 0, z}, {0, -1, 0}, 50}, 64, 48);
}

TEST(a_preset_orders_and_projects_only_what_is_near_the_view_for_the_same_picture) {
    enum { COUNT = 270000 };
    const mote_valley_desc desc = {.splats = COUNT, .seed = 1};
    mote_cloud *valley = mote_valley_create(test_context(), &desc, &test_error);
    CHECK_OK(valley);
    mote_renderer *plain = renderer_showing(mote_cloud_retain(valley), NULL);
    mote_renderer *guarded =
        renderer_showing(valley, SETTINGS({MOTE_SETTING_QUALITY, MOTE_QUALITY_EXACT}));
    /* A start, a slow turn, one so fast that no margin would do, and a slow one again. */
    static const double targets[][3] = {{0, 3, 0.2}, {0.3, 3, 0.4}, {0, -3, 1}, {0.1, -3, 0.6}};
    for (size_t i = 0; i < MOTE_COUNT_OF(targets); i++) {
        const mote_camera camera = looking(targets[i][0], targets[i][1]);
        CHECK_ALIKE(picture_when_settled(guarded, &camera), picture_when_settled(plain, &camera),
                    60);
        const mote_view *view = guarded->last_prepared;
        const bool is_whole = targets[i][2] == 1;
        CHECK(is_whole ? view->shown.count == plain->last_prepared->shown.count
                       : view->shown.count < targets[i][2] * COUNT);
        const mote_blocks *blocks = &view->projected_blocks;
        CHECK(i > 0 || (blocks->size > 0 && memchr(blocks->bytes, 0, blocks->size)));
    }
    mote_renderer_destroy(plain);
    mote_renderer_destroy(guarded);
}

TEST(a_preset_gives_way_to_a_setting) {
    const model scene = model_at_random(300, 0);
    const mote_camera camera = camera_at(0, 0, 3, 48, 48);
    mote_renderer *renderer = stage_renderer(stage_object(&scene, (mote_object_desc){0}), NULL);
    const picture exact = stage_picture(renderer, &camera);
    CHECK_OK(mote_renderer_set(renderer, MOTE_SETTING_QUALITY, MOTE_QUALITY_FAST, &test_error));
    CHECK(picture_psnr(stage_picture(renderer, &camera), exact) < 55);
    static const mote_setting changed[] = {MOTE_SETTING_MAX_STD_DEV, MOTE_SETTING_MIN_ALPHA,
                                           MOTE_SETTING_MIN_CONTRIBUTION};
    for (size_t i = 0; i < MOTE_COUNT_OF(changed); i++) {
        CHECK_OK(mote_renderer_set(renderer, changed[i], mote_settings_defaults().value[changed[i]],
                                   &test_error));
    }
    CHECK_SAME(stage_picture(renderer, &camera), exact);
    mote_renderer_destroy(renderer);
}

TEST(a_preset_has_no_guard_where_the_order_may_grow_old_or_splats_reach_far) {
    enum { COUNT = 270000 };
    const mote_valley_desc desc = {.splats = COUNT, .seed = 1};
    mote_renderer *renderer =
        renderer_with(SETTINGS({MOTE_SETTING_QUALITY, MOTE_QUALITY_EXACT}), NULL);
    mote_object *object = renderer_show_object(
        renderer, &(mote_object_desc){.cloud = mote_valley_create(test_context(), &desc, NULL)});
    const mote_camera camera = looking(0, 3);
    static const setting cases[] = {{MOTE_SETTING_SORT_TURN, 0.3}, {MOTE_SETTING_SORT_TRAVEL, 1},
                                    {MOTE_SETTING_AUTO_SORT, 0},   {MOTE_SETTING_APERTURE_TAN, 0.1},
                                    {MOTE_SETTING_BLUR, 50},       {MOTE_SETTING_FALLOFF, 1}};
    for (size_t i = 0; i < MOTE_COUNT_OF(cases); i++) {
        CHECK_OK(mote_renderer_set(renderer, cases[i].name, cases[i].value, &test_error));
        mote_view_request_sort(mote_renderer_view(renderer, 0, NULL));
        CHECK_OK(mote_renderer_settle(renderer, &camera, &test_error));
        CHECK_EQUAL(stage_prepare(renderer, &camera).ordered == COUNT,
                    cases[i].name != MOTE_SETTING_FALLOFF);
        CHECK_OK(mote_renderer_set(renderer, cases[i].name, MOTE_INHERIT, &test_error));
    }
    const double moved[16] = {[0] = 1, [5] = 1, [10] = 1, [12] = 0.1, [15] = 1};
    CHECK_OK(mote_object_set_matrix(object, moved, &test_error));
    CHECK_OK(mote_renderer_settle(renderer, &camera, &test_error));
    CHECK_EQUAL(stage_prepare(renderer, &camera).ordered, COUNT);
    mote_renderer_destroy(renderer);
}
