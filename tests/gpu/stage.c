#include "stage.h"

#include "base/jobs.h"

#include <time.h>

void stage_check_alike(const char *file, int line, picture a, picture b, double decibels) {
    const double psnr = picture_psnr(a, b);
    if (psnr < decibels) test_fail(file, line, "%.1f dB, not %.1f", psnr, decibels);
    if (picture_mean(a, 3) < 0.5) test_fail(file, line, "the pictures are blank");
}

model stage_copy(const model *scene) {
    model copy = *scene;
    copy.splats = test_alloc(scene->count * sizeof *copy.splats);
    memcpy(copy.splats, scene->splats, scene->count * sizeof *copy.splats);
    return copy;
}

mote_object *stage_object(const model *scene, mote_object_desc desc) {
    if (scene) desc.cloud = model_to_cloud(scene);
    mote_object *object = mote_object_create(test_device(), &desc, &test_error);
    if (scene) mote_cloud_release(desc.cloud);
    CHECK_OK(object);
    return object;
}

mote_shader *stage_shader(mote_shader_desc desc, mote_space space) {
    mote_shader *shader = mote_shader_create(test_device(), &desc, &test_error);
    CHECK_OK(shader && mote_shader_set_space(shader, space, NULL, &test_error));
    return shader;
}

mote_collection *stage_collection(mote_object *const *objects, size_t count) {
    mote_collection *collection =
        mote_collection_create(test_device(), objects, count, &test_error);
    CHECK_OK(collection);
    for (size_t i = 0; i < count; i++) {
        mote_object_release(objects[i]);
    }
    return collection;
}

void stage_show(mote_renderer *renderer, mote_object *const *objects, size_t count) {
    mote_collection *collection = stage_collection(objects, count);
    CHECK_OK(mote_renderer_set_collection(renderer, collection, &test_error));
    mote_collection_release(collection);
}

mote_renderer *stage_renderer(mote_object *object, const mote_renderer_desc *desc) {
    mote_renderer *renderer = renderer_with(NULL, desc);
    stage_show(renderer, &object, 1);
    return renderer;
}

void stage_modify(mote_renderer *renderer, mote_shader *shader) {
    CHECK_OK(shader && mote_renderer_set_modifiers(renderer, &shader, 1, &test_error));
    mote_shader_release(shader);
}

mote_frame stage_prepare(mote_renderer *renderer, const mote_camera *camera) {
    mote_frame frame;
    CHECK_OK(mote_renderer_prepare(renderer, camera, &frame, &test_error));
    return frame;
}

picture stage_picture(mote_renderer *renderer, const mote_camera *camera) {
    CHECK_OK(mote_renderer_settle(renderer, camera, &test_error));
    return picture_of_frame(renderer, camera);
}

enum { WORKERS = 3, LONGEST_HOLD_MS = 20000 };
static mote_job blockers[WORKERS];
static atomic_bool are_free;

/* The hold is bounded, so that a test that fails meanwhile still ends. */
static void hold(void *user) {
    (void)user;
    for (int ms = 0; ms < LONGEST_HOLD_MS && !are_free; ms++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

void stage_hold_workers(mote_context *context) {
    are_free = false;
    for (int i = 0; i < WORKERS; i++) {
        mote_job_start(context, &blockers[i], hold, NULL);
    }
}

void stage_free_workers(mote_context *context) {
    are_free = true;
    for (int i = 0; i < WORKERS; i++) {
        mote_job_wait(context, &blockers[i]);
    }
}
