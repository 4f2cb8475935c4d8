/* When objects are released, and what is left of a disposed renderer. */
#include "stage.h"

typedef struct watch {
    int releases;
    mote_renderer *renderer; /* for the callback to change */
    mote_collection *next;   /* what it then shows; with none, it destroys the renderer */
} watch;

static void on_release(void *user, mote_object *object) {
    watch *self = user;
    (void)object;
    self->releases++;
    if (!self->renderer) return;
    if (self->next) {
        CHECK_OK(mote_renderer_set_collection(self->renderer, self->next, &test_error));
    } else {
        mote_renderer_destroy(self->renderer);
    }
}

static mote_object *watched(watch *self) {
    const model scene = model_of_balls(1, 1, 0.5);
    return stage_object(&scene, (mote_object_desc){.on_release = on_release, .user = self});
}

static void settle(mote_renderer *renderer, uintptr_t key) {
    mote_camera camera = camera_at(0, 0, 3, 17, 17);
    camera.key = key;
    CHECK_OK(mote_renderer_settle(renderer, &camera, &test_error));
}

static void show_nothing(mote_renderer *renderer) {
    CHECK_OK(mote_renderer_set_collection(renderer, NULL, &test_error));
}

TEST(objects_are_released_once_when_no_renderer_or_view_shows_them) {
    watch seen = {0};
    mote_object *object = watched(&seen);
    mote_renderer *one = stage_renderer(mote_object_retain(object), NULL);
    mote_renderer *two = renderer_with(NULL, NULL);
    stage_show(two, (mote_object *[]){mote_object_retain(object), object}, 2);
    settle(one, 0);
    settle(one, 1);
    show_nothing(one);
    show_nothing(two);
    settle(one, 0);
    CHECK_EQUAL(seen.releases, 0);
    settle(one, 1);
    CHECK_EQUAL(seen.releases, 1);
    mote_renderer_destroy(one);
    mote_renderer_destroy(two);
    CHECK_EQUAL(seen.releases, 1);
}

TEST(objects_are_held_by_orders_that_are_on_threads_or_have_landed) {
    const mote_camera camera = camera_at(0, 0, 3, 17, 17);
    watch seen = {0};
    mote_renderer *renderer =
        stage_renderer(watched(&seen), &(mote_renderer_desc){.workers = test_context()});
    stage_hold_workers(test_context());
    mote_order *order =
        mote_view_sort(mote_renderer_view(renderer, 0, &test_error), &camera, &test_error);
    show_nothing(renderer);
    CHECK(mote_order_poll(order, false) == MOTE_ORDER_SORTING && seen.releases == 0);
    stage_free_workers(test_context());
    CHECK(mote_order_poll(order, true) == MOTE_ORDER_SORTED && seen.releases == 0);
    mote_order_release(order);
    CHECK_EQUAL(seen.releases, 1);
    mote_renderer_destroy(renderer);
}

TEST(a_release_callback_may_set_a_collection_or_destroy_the_renderer) {
    const mote_camera camera = camera_at(0, 0, 3, 17, 17);
    watch first = {0}, skipped = {0}, last = {0};
    mote_renderer *renderer = stage_renderer(watched(&first), NULL);
    settle(renderer, 0);
    first.renderer = last.renderer = renderer;
    first.next = stage_collection((mote_object *[]){watched(&last)}, 1);
    stage_show(renderer, (mote_object *[]){watched(&skipped)}, 1);
    while (!stage_prepare(renderer, &camera).settled) {
    }
    CHECK(skipped.releases == 1 && last.releases == 0);
    CHECK_NEAR(picture_middle(picture_of_frame(renderer, &camera))[3], 127.5, 1);
    mote_collection_release(first.next);
    show_nothing(renderer);
    settle(renderer, 0);
    CHECK(first.releases == 1 && skipped.releases == 1 && last.releases == 1);
}

static void check_all_calls_fail(mote_renderer *renderer, mote_view *view, mote_order *order) {
    const mote_camera camera = camera_at(0, 0, 3, 17, 17);
    mote_error errors[15] = {0}, *e = errors;
    mote_timings timings;
    test_fail_allocation_after(0);
    int successes = mote_renderer_set_collection(renderer, NULL, e++);
    successes += mote_renderer_set_clouds(renderer, NULL, 0, e++);
    successes += mote_renderer_set(renderer, MOTE_SETTING_BLUR, 1, e++);
    successes += mote_renderer_set_modifiers(renderer, NULL, 0, e++);
    successes += mote_renderer_prepare(renderer, &camera, NULL, e++);
    successes += mote_renderer_settle(renderer, &camera, e++);
    successes += mote_renderer_timings(renderer, &timings, e++);
    successes += mote_renderer_view(renderer, 5, e++) != NULL;
    successes += mote_view_create(renderer, NULL, e++) != NULL;
    successes += mote_view_set(view, MOTE_SETTING_BLUR, 1, e++);
    successes += mote_view_set_collection(view, NULL, e++);
    successes += mote_view_set_modifiers(view, NULL, 0, e++);
    successes += mote_view_sort(view, &camera, e++) != NULL;
    successes += mote_view_apply(view, order, e++);
    successes += mote_view_pick(view, 0, 8, 8, e++);
    mote_view_request_sort(view);
    mote_view_draw(view, 0);
    mote_renderer_dispose(renderer);
    CHECK(successes == 0 && !test_allocation_has_failed() && mote_view_version(view) == 0);
    test_fail_allocation_after(-1);
    for (const mote_error *each = errors; each < e; each++) {
        CHECK_THAT(strstr(each->message, "disposed"), "%td: %s", each - errors, each->message);
    }
    CHECK_EQUAL(mote_view_picked(view, true, &(mote_pick){0}), MOTE_PICK_MISS);
    CHECK(picture_mean(picture_of_frame(renderer, &camera), 3) == 0);
}

TEST(disposal_fails_the_sorts_on_threads_and_leaves_harmless_handles_and_a_working_pool) {
    const mote_camera camera = camera_at(0, 0, 3, 17, 17);
    const mote_renderer_desc desc = {.workers = test_context()};
    watch seen = {0};
    mote_renderer *renderer = stage_renderer(watched(&seen), &desc);
    mote_view *view = mote_view_create(renderer, NULL, &test_error);
    settle(renderer, 0);
    stage_hold_workers(test_context());
    mote_order *order = mote_view_sort(view, &camera, &test_error);
    mote_renderer_dispose(renderer);
    stage_free_workers(test_context());
    CHECK(mote_order_poll(order, true) == MOTE_ORDER_FAILED && seen.releases == 1);
    check_all_calls_fail(renderer, view, order);
    mote_renderer_destroy(renderer);
    CHECK_FAILS(mote_view_sort(view, &camera, &test_error), MOTE_INVALID_ARGUMENT, "disposed");
    mote_view_destroy(view);
    mote_order_release(order);

    renderer = stage_renderer(watched(&seen), &desc);
    CHECK_NEAR(picture_middle(stage_picture(renderer, &camera))[3], 127.5, 1);
    mote_renderer_destroy(renderer);
}
